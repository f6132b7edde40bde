//! Plays the games that a run is missing.
//!
//! **The time-out rule.** Against one opponent and in one seat, an entry that runs out of time in
//! both of its first two games concedes its other games; one that does so in its first two on a
//! size concedes the others on that size. The games that decide this are played first, so it cannot
//! depend on the number of jobs, on shards or on interruptions.

use super::results::Index;
use super::{Results, Schedule, Slot};
use crate::arena::{Arena, Entry, Next, Pairing, Sequence};
use crate::games::Game;
use crate::model::{CallName, FaultKind, Forfeit, HostError, Outcome, Participant, Record, Seat};
use crate::store::LogWriter;
use crate::support::files::FileError;
use crate::support::text::Label;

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

/// Plays and stores every missing game, and calls `on_game` after each.
/// `entries` are the roster's, in its order.
pub fn play_missing<G: Game>(
    results: &mut Results<G>,
    entries: &[Entry<G>],
    arena: &Arena,
    mut log: Option<&mut LogWriter>,
    on_game: impl Fn() + Sync,
) -> Result<(), RunError> {
    let Results { schedule, games } = results;
    let strides = strides(schedule);
    let [by_seat, by_size] = strides.map(|stride| schedule.games_per_pair().min(2 * stride));
    let mut store = |games: &mut Index, slot, record| {
        let game = schedule.stored(slot, record);
        let offset = log.as_mut().map_or(Ok(0), |log| log.append(&game))?;
        games.insert(slot, offset, &game);
        on_game();
        Ok::<_, RunError>(Next::Continue)
    };

    for numbers in [0..by_seat, by_seat..by_size, by_size..schedule.games_per_pair()] {
        let mut slots = Vec::new();
        for pair in schedule.pairs() {
            for slot in numbers.clone().map(|number| Slot { pair, number }) {
                if games.get(slot).is_some() {
                    continue;
                }
                match conceder(games, slot, strides) {
                    Some(seat) => _ = store(games, slot, concession(schedule, slot, seat))?,
                    None => slots.push(slot),
                }
            }
        }
        let pairing = |game: usize| {
            let entries = slots[game].seated().map(|index| &entries[index]);
            Ok(Pairing { start: schedule.start(slots[game]).clone(), entries })
        };
        arena.play_all(Sequence::AsFinished, slots.len(), pairing, |game, record| {
            store(games, slots[game], record)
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
    let fault = Forfeit {
        seat,
        kind: FaultKind::Timeout,
        message,
        call: CallName::Load,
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
