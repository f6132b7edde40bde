//! The one way in which a command plays many games.

use std::sync::Mutex;

use super::parallel::{self, Next};
use super::{Arena, Entry};
use crate::games::Game;
use crate::model::{HostError, Record};
use crate::referee::{self, Player};
use crate::support::lock;

/// A game that is to be played.
pub struct Pairing<'a, G: Game> {
    /// Its seed and its board.
    pub start: G::Start,
    /// The entry in each seat.
    pub entries: [&'a Entry<G>; 2],
}

/// How a series of games is played and handed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequence {
    /// Side by side, and handed over in their order, which makes a stop fall on the same game
    /// for any number of jobs.
    InOrder,
    /// Side by side, and handed over as each ends.
    AsFinished,
    /// One after another, by the two players of the first, who keep their state.
    KeepingState,
}

impl Arena {
    /// Plays the games that `pairing` gives for `0..count`, and hands each with its number to
    /// `take`, until that says to stop.
    pub fn play_all<'a, G: Game, E: Send + From<HostError>>(
        &self,
        sequence: Sequence,
        count: usize,
        pairing: impl Fn(usize) -> Result<Pairing<'a, G>, HostError> + Sync,
        mut take: impl FnMut(usize, Record<G>) -> Result<Next, E> + Send,
    ) -> Result<(), E> {
        let play = |number| {
            let Pairing { start, entries } = pairing(number)?;
            let [mut first, mut second] = self.players(entries);
            referee::play(&start, [&mut *first, &mut *second], false)
        };
        match sequence {
            Sequence::InOrder => parallel::in_order(self.jobs, count, play, take),
            Sequence::AsFinished => {
                let take = Mutex::new(take);
                parallel::for_each(self.jobs, count, |number| {
                    let record = play(number)?;
                    lock(&take)(number, record)
                })
            }
            Sequence::KeepingState => {
                let [mut first, mut second] = self.players(pairing(0)?.entries);
                for number in 0..count {
                    let (start, plays_again) = (pairing(number)?.start, number + 1 < count);
                    let record = referee::play(&start, [&mut *first, &mut *second], plays_again)?;
                    if take(number, record)? == Next::Stop {
                        break;
                    }
                }
                Ok(())
            }
        }
    }

    fn players<'a, G: Game>(&self, entries: [&'a Entry<G>; 2]) -> [Box<dyn Player<G> + 'a>; 2] {
        entries.map(|entry| entry.player(self.limits))
    }
}
