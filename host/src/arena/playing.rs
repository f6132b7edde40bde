//! The one way in which a command plays many games. It cuts them into bouts.

use std::ops::Range;
use std::sync::Mutex;

use super::agenda::{Agenda, Claim, Share};
use super::parallel::{self, HandIn, Next};
use super::{Arena, Entry};
use crate::model::{HostError, Record, Start};
use crate::support::lock;

/// A game that is to be played.
pub struct Pairing<'a> {
    /// Its seed and its board.
    pub start: Start,
    /// The entry in each seat.
    pub entries: [&'a Entry; 2],
}

impl Pairing<'_> {
    fn seats(&self, entries: [&Entry; 2]) -> bool {
        std::ptr::eq(self.entries[0], entries[0]) && std::ptr::eq(self.entries[1], entries[1])
    }
}

/// How a series of games is played and handed over.
#[derive(Clone, Copy)]
pub enum Sequence<'a> {
    /// Side by side, and handed over in their order, which makes a stop fall on the same game
    /// for any number of jobs.
    InOrder,
    /// Side by side, and handed over as they end.
    AsFinished,
    /// The same, but each stretch of games with the same entries in the same seats is handed over
    /// in its order. A game is left out if, once those before it are in, it is no longer wanted.
    InStretches(&'a (dyn Fn(usize) -> bool + Sync)),
    /// One after another, by the two players of the first, who keep their state.
    KeepingState,
}

type Pairings<'f, 'a> = &'f (dyn Fn(usize) -> Result<Pairing<'a>, HostError> + Sync);

/// Takes a game with its number, and says whether more are wanted.
pub(super) type Take<'f> = &'f mut (dyn FnMut(usize, Record) -> Next + Send);

impl Arena {
    /// Plays the games that `pairing` gives for `0..count`, and hands each with its number to
    /// `take`, until that says to stop.
    pub fn play_all<'a, E: Send + From<HostError>>(
        &self,
        sequence: Sequence,
        count: usize,
        pairing: impl Fn(usize) -> Result<Pairing<'a>, HostError> + Sync,
        mut take: impl FnMut(usize, Record) -> Result<Next, E> + Send,
    ) -> Result<(), E> {
        // The caller's types end here, so that all below is compiled once.
        let mut failure = None;
        let played = self.play_sequence(sequence, count, &pairing, &mut |number, record| {
            take(number, record).unwrap_or_else(|error| {
                failure.get_or_insert(error);
                Next::Stop
            })
        });
        match failure {
            Some(error) => Err(error),
            None => Ok(played?),
        }
    }

    fn play_sequence(
        &self,
        sequence: Sequence,
        count: usize,
        pairing: Pairings,
        take: Take,
    ) -> Result<(), HostError> {
        let one_bout = |first| self.games_for_a_bout(first, count, pairing);
        let (length, is_wanted): (&(dyn Fn(usize) -> usize + Sync), _) = match sequence {
            Sequence::KeepingState => {
                // As a job, it stays on one core with its workers.
                let take = Mutex::new(take);
                return parallel::for_each_share(1, count, &|_| count, &|numbers| {
                    let starts = numbers.map(|number| Ok((number, pairing(number)?.start)));
                    let is_followed = |number| number + 1 < count;
                    self.play_series(pairing(0)?.entries, starts, is_followed, *lock(&take))
                });
            }
            Sequence::InOrder => {
                let play = |numbers, hand_in: HandIn<_>| {
                    self.play_share(numbers, pairing, &|_| true, &mut &*hand_in)
                };
                return parallel::shares_in_order(self.jobs, count, &one_bout, play, take);
            }
            Sequence::AsFinished => (&one_bout, None),
            Sequence::InStretches(is_wanted) => {
                (&|first| stretch(first..count, pairing), Some(is_wanted))
            }
        };
        let cut = |first: usize| Share {
            numbers: first..count.min(first + length(first)),
            warm: pairing(first).map_or([None; 2], |game| game.entries.map(warm_identity)),
        };
        // Each job may be a whole block ahead of the last, in both seats.
        let lookahead = 2 * self.block_size() * self.jobs;
        let (agenda, take) = (Agenda::new(count, &cut, self.jobs, lookahead), Mutex::new(take));
        parallel::for_each_claim(self.jobs.min(count), &|| agenda.claim(), &|claim: Claim| {
            let numbers = claim.1.numbers.clone();
            let is_wanted = |number| is_wanted.is_none_or(|is_wanted| is_wanted(number));
            self.play_share(numbers, pairing, &is_wanted, &mut |number, record| {
                lock(&take)(number, record)
            })
        })
    }

    /// How many games a job takes on from `first`: a bout, or two where the seats alternate.
    fn games_for_a_bout(&self, first: usize, count: usize, pairing: Pairings) -> usize {
        let largest = pairing(first).map_or(1, |pairing| self.largest_bout(pairing.entries));
        if largest == 1 {
            return 1;
        }
        let games = match stretch(first..count.min(first + largest), pairing) {
            1 => 2 * largest,
            games => games,
        };
        games.min(count.div_ceil(self.jobs))
    }

    /// Plays one job's games, in as few bouts as they allow.
    fn play_share(
        &self,
        numbers: Range<usize>,
        pairing: Pairings,
        is_wanted: &dyn Fn(usize) -> bool,
        take: Take,
    ) -> Result<Next, HostError> {
        let waiting = numbers.map(|number| Ok((number, pairing(number)?)));
        let mut waiting: Vec<_> = waiting.collect::<Result<_, HostError>>()?;
        while let Some(entries) = waiting.first().map(|(_, first)| first.entries) {
            let largest = self.largest_bout(entries);
            let mut starts: Vec<(usize, Start)> = Vec::new();
            waiting.retain(|(number, game)| {
                // With one seed twice, an entry could learn in one game what comes in the other.
                let joins = starts.len() < largest
                    && game.seats(entries)
                    && starts.iter().all(|(_, start)| start.seed() != game.start.seed());
                if joins {
                    starts.push((*number, game.start.clone()));
                }
                !joins
            });
            if self.play_bout(entries, &starts, is_wanted, take)? == Next::Stop {
                return Ok(Next::Stop);
            }
        }
        Ok(Next::Continue)
    }
}

/// What tells an entry from the others, if it has warm workers.
fn warm_identity(entry: &Entry) -> Option<usize> {
    entry.reuse()?.stays_warm.then(|| std::ptr::from_ref(entry).addr())
}

/// How many of the games, from the first on, have the same entries in the same seats.
fn stretch(numbers: Range<usize>, pairing: Pairings) -> usize {
    let Ok(Pairing { entries, .. }) = pairing(numbers.start) else { return 1 };
    numbers.take_while(|&number| pairing(number).is_ok_and(|game| game.seats(entries))).count()
}
