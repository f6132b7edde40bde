//! Plays the games that a run is missing.
//!
//! **The time-out rule.** An entry that runs out of time in both of its first two games in one seat
//! against one opponent concedes its other games in that seat against that opponent. Only those
//! four games of the pair decide it, and they are played first, so it cannot depend on the number
//! of jobs, on shards or on interruptions.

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

/// The games of a pair that are always played: two in each seating.
const DECIDING_GAMES: usize = 4;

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
    let deciding = DECIDING_GAMES.min(schedule.games_per_pair());
    let shared = Mutex::new((games, log));

    for numbers in [0..deciding, deciding..schedule.games_per_pair()] {
        parallel::for_each(jobs, pairs.len() * numbers.len(), |task| {
            let slot = Slot {
                pair: pairs[task / numbers.len()],
                number: numbers.start + task % numbers.len(),
            };
            let conceder = match &lock(&shared).0 {
                games if games.get(slot).is_some() => return Ok(Next::Continue),
                games => conceder(games, slot),
            };
            let record = match conceder {
                Some(seat) => concession(schedule, slot, seat),
                None => {
                    arena.play(schedule.start(slot), slot.seated().map(|index| &entries[index]))?
                }
            };
            let game = schedule.stored(slot, record, conceder.is_some());
            let (games, log) = &mut *lock(&shared);
            let offset = log.as_mut().map_or(Ok(0), |log| log.append(&game))?;
            games.insert(slot, offset, &game);
            on_game();
            Ok::<_, RunError>(Next::Continue)
        })?;
    }
    Ok(())
}

fn conceder(games: &Index, slot: Slot) -> Option<Seat> {
    let timed_out = |number| match games.get(Slot { number, ..slot })?.fault? {
        (seat, FaultKind::Timeout) => Some(seat),
        _ => None,
    };
    let seating = slot.number % 2;
    timed_out(seating)
        .filter(|&seat| slot.number >= DECIDING_GAMES && timed_out(seating + 2) == Some(seat))
}

fn concession<G: Game>(schedule: &Schedule<G>, slot: Slot, seat: Seat) -> Record<G> {
    let start = schedule.start(slot).clone();
    let message = Label::new(
        "not played: it ran out of time in its first two games in this seat against this opponent",
    );
    let fault = Fault {
        seat,
        kind: FaultKind::Timeout,
        message,
        call: Label::new(G::CALLS.of(Call::Load)),
        turn: 0,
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
