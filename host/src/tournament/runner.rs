//! Plays the games that a run is missing.
//!
//! **The time-out rule.** Against one opponent and in one seat, an entry that runs out of time in
//! both of its first two games concedes its other games; one that does so in its first two on a
//! size concedes the others on that size. The games that decide this are played first, so it cannot
//! depend on the number of jobs, on shards or on interruptions.

use std::sync::Mutex;

use super::results::Index;
use super::{LogWriter, Results, Schedule, Slot};
use crate::arena::Arena;
use crate::entry::Entry;
use crate::fault::{Call, Fault, FaultKind};
use crate::files::FileError;
use crate::games::Game;
use crate::parallel::{self, Next, lock};
use crate::record::{Outcome, Participant, Record};
use crate::seat::Seat;
use crate::text::Label;
use crate::worker::HostError;

/// What stops a run. The games so far are kept.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    /// A game could not be played.
    #[error(transparent)]
    Host(#[from] HostError),
    /// A game could not be stored.
    #[error(transparent)]
    Store(#[from] FileError),
}

/// Plays and stores every missing game on `jobs` threads, and calls `on_game` after each.
/// `entries` are the roster's, in its order.
pub fn play_missing<G: Game>(
    results: &mut Results<G>,
    entries: &[Entry<G>],
    arena: &Arena,
    jobs: usize,
    log: Option<&mut LogWriter>,
    on_game: impl Fn() + Sync,
) -> Result<(), RunError> {
    let Results { schedule, games } = results;
    let pairs: Vec<_> = schedule.pairs().collect();
    let strides = strides(schedule);
    let [by_seat, by_size] = strides.map(|stride| schedule.games_per_pair().min(2 * stride));
    let shared = Mutex::new((games, log));

    for numbers in [0..by_seat, by_seat..by_size, by_size..schedule.games_per_pair()] {
        parallel::for_each(jobs, pairs.len() * numbers.len(), |task| {
            let slot = Slot {
                pair: pairs[task / numbers.len()],
                number: numbers.start + task % numbers.len(),
            };
            let conceder = match &lock(&shared).0 {
                games if games.get(slot).is_some() => return Ok(Next::Continue),
                games => conceder(games, slot, strides),
            };
            let record = match conceder {
                Some(seat) => concession(schedule, slot, seat),
                None => {
                    arena.play(schedule.start(slot), slot.seated().map(|index| &entries[index]))?
                }
            };
            let game = schedule.stored(slot, record);
            let (games, log) = &mut *lock(&shared);
            let offset = log.as_mut().map_or(Ok(0), |log| log.append(&game))?;
            games.insert(slot, offset, &game);
            on_game();
            Ok::<_, RunError>(Next::Continue)
        })?;
    }
    Ok(())
}

/// How far apart a pair's games are that have the same seating, and the same seating and size.
fn strides<G: Game>(schedule: &Schedule<G>) -> [usize; 2] {
    [2, schedule.games_per_pair() / schedule.roster.rounds as usize]
}

fn conceder(games: &Index, slot: Slot, strides: [usize; 2]) -> Option<Seat> {
    let timed_out = |number| match games.get(Slot { number, ..slot })?.fault? {
        (seat, FaultKind::Timeout) => Some(seat),
        _ => None,
    };
    strides.into_iter().filter(|stride| slot.number >= 2 * stride).find_map(|stride| {
        let first = slot.number % stride;
        timed_out(first).filter(|&seat| timed_out(first + stride) == Some(seat))
    })
}

fn concession<G: Game>(schedule: &Schedule<G>, slot: Slot, seat: Seat) -> Record<G> {
    let start = schedule.start(slot).clone();
    let message = Label::new(
        "conceded unplayed, after it ran out of time in its first two such games against this opponent",
    );
    let fault = Fault {
        seat,
        kind: FaultKind::Timeout,
        message,
        call: Label::new(G::CALLS.of(Call::Load)),
        turn: 0,
        conceded: true,
    };
    Record {
        players: schedule.profiles(slot).map(|profile| Participant {
            name: profile.name.clone(),
            ..Participant::named(&profile.entry)
        }),
        outcome: Outcome::of(&mut G::new(&start), Some(fault)),
        actions: Vec::new().into(),
        start,
    }
}
