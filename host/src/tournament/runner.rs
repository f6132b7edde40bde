//! Plays the games that a run is missing.

use std::ops::Range;
use std::sync::Mutex;

use super::results::Index;
use super::timeouts::TimeoutRule;
use super::{Results, RunError, Schedule, Slot};
use crate::arena::{Arena, Entry, Isolation, Next, Pairing, Sequence};
use crate::model::{CallName, FaultKind, Forfeit, Outcome, Participant, Record, Seat, Trace};
use crate::store::{LogWriter, StoredGame};
use crate::support::lock;
use crate::support::text::Label;

/// At least so many of a pair's games are played in order, seating by seating, so that each can be
/// conceded because of those before it. They are all the games of a default run.
const PLAYED_IN_ORDER: usize = 40;

/// Plays and stores every missing game, and calls `on_game` after each.
/// `entries` are the roster's, in its order.
pub(super) fn play_missing(
    results: &mut Results,
    entries: &[Entry],
    arena: &Arena,
    log: Option<&mut LogWriter>,
    on_game: impl Fn() + Sync,
) -> Result<(), RunError> {
    let Results { schedule, games } = results;
    let rule = TimeoutRule { games_per_round: schedule.games_per_round() };
    let unconfined = arena.isolation_asked_for() != Isolation::Confined;
    let stored = Mutex::new((games, log));
    let store = |slot, record| {
        let game = StoredGame { unconfined, ..schedule.stored(slot, record) };
        let (games, log) = &mut *lock(&stored);
        let offset = match log {
            Some(log) => log.append(&game)?,
            None => 0,
        };
        games.insert(slot, offset, &game);
        on_game();
        Ok::<_, RunError>(Next::Continue)
    };
    let conceder = |slot: Slot| {
        let (games, _) = &*lock(&stored);
        rule.conceder(slot.number, |number| timed_out(games, Slot { number, ..slot }))
    };
    let pairs = schedule.pairs_in_blocks(arena.block_size());
    let missing = |numbers: Range<usize>| {
        let (games, _) = &*lock(&stored);
        let slots = pairs.iter().flat_map(|&pair| by_seat(pair, numbers.clone()));
        slots.filter(|&slot| games.get(slot).is_none()).collect::<Vec<_>>()
    };

    let first_games = schedule.games_per_pair().min(rule.deciding_games().max(PLAYED_IN_ORDER));
    for numbers in [0..first_games, first_games..schedule.games_per_pair()] {
        let mut slots = missing(numbers.clone());
        slots.retain(|&slot| conceder(slot).is_none());
        let is_wanted = |game: usize| conceder(slots[game]).is_none();
        let sequence = if numbers.start == 0 {
            Sequence::InStretches(&is_wanted)
        } else {
            Sequence::AsFinished
        };
        let pairing = |game: usize| {
            let entries = slots[game].seated().map(|index| &entries[index]);
            Ok(Pairing { start: schedule.start(slots[game]).clone(), entries })
        };
        arena
            .play_all(sequence, slots.len(), pairing, |game, record| store(slots[game], record))?;
        for slot in missing(numbers) {
            if let Some(seat) = conceder(slot) {
                store(slot, concession(schedule, slot, seat))?;
            }
        }
    }
    Ok(())
}

/// A pair's games with these numbers: those with one seating, and then those with the other.
fn by_seat(pair: [usize; 2], numbers: Range<usize>) -> impl Iterator<Item = Slot> {
    let [first, second] = [0, 1].map(|seating| numbers.clone().skip(seating).step_by(2));
    first.chain(second).map(move |number| Slot { pair, number })
}

fn timed_out(games: &Index, slot: Slot) -> Option<Seat> {
    match games.get(slot)?.fault? {
        (seat, FaultKind::Timeout) => Some(seat),
        _ => None,
    }
}

fn concession(schedule: &Schedule, slot: Slot, seat: Seat) -> Record {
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
        heading: None,
        trace: Trace::default(),
    };
    Record {
        players: schedule.profiles(slot).map(|profile| Participant {
            name: profile.name.clone(),
            ..Participant::named(&profile.entry)
        }),
        outcome: Outcome::of(&mut *start.new_match(), Some(fault)),
        actions: Vec::new(),
        start,
    }
}
