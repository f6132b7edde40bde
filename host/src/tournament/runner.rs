//! Plays the games that a run is missing.

use super::results::Index;
use super::timeouts::TimeoutRule;
use super::{Results, Schedule, Slot};
use crate::arena::{Arena, Entry, Isolation, Next, Pairing, Sequence};
use crate::games::Game;
use crate::model::{CallName, FaultKind, Forfeit, HostError, Outcome, Participant, Record, Seat};
use crate::store::{LogWriter, StoredGame};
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
    let rule = TimeoutRule { games_per_round: schedule.games_per_round() };
    let unconfined = arena.isolation() != Isolation::Confined;
    let mut store = |games: &mut Index, slot, record| {
        let game = StoredGame { unconfined, ..schedule.stored(slot, record) };
        let offset = match &mut log {
            Some(log) => log.append(&game)?,
            None => 0,
        };
        games.insert(slot, offset, &game);
        on_game();
        Ok::<_, RunError>(Next::Continue)
    };

    for numbers in rule.stages(schedule.games_per_pair()) {
        let mut slots = Vec::new();
        for pair in schedule.pairs() {
            for slot in numbers.clone().map(|number| Slot { pair, number }) {
                if games.get(slot).is_some() {
                    continue;
                }
                match rule.conceder(slot.number, |number| timed_out(games, Slot { number, ..slot }))
                {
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

fn timed_out(games: &Index, slot: Slot) -> Option<Seat> {
    match games.get(slot)?.fault? {
        (seat, FaultKind::Timeout) => Some(seat),
        _ => None,
    }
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
