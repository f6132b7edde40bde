//! One game's result.

use serde::Serialize;

use crate::arena::FaultReport;
use crate::model::{Record, Seat, Seed};
use crate::support::text::counted;

/// A game's line of JSON.
#[derive(Debug, Serialize)]
pub struct GameJson {
    seed: Seed,
    turns: u32,
    scores: [i32; 2],
    winner: Option<Seat>,
    fault: Option<FaultReport>,
}

impl GameJson {
    /// The line for `record`, with the report of its fault if it has one.
    pub fn new(record: &Record, fault: Option<FaultReport>) -> Self {
        let outcome = &record.outcome;
        Self {
            seed: record.start.seed(),
            turns: outcome.turns,
            scores: outcome.scores,
            winner: outcome.winner,
            fault,
        }
    }

    /// Why the game was forfeited, if it was.
    pub fn fault(&self) -> Option<&FaultReport> {
        self.fault.as_ref()
    }
}

/// An entry with its seat, as in `alice (red)`.
pub fn seated(record: &Record, seat: Seat) -> String {
    let (entry, seat) = (&record.players[seat].entry, record.game().seats[seat]);
    if **entry == *seat { seat.into() } else { format!("{entry} ({seat})") }
}

/// Who won and by how much, in one line.
pub fn result_line(record: &Record) -> String {
    let outcome = &record.outcome;
    let turns = counted(outcome.turns, "turn");
    let Some(winner) = outcome.winner else {
        return format!("a draw at {} each after {turns}", outcome.scores[0]);
    };
    let by_forfeit = if outcome.fault.is_some() { " by forfeit" } else { "" };
    let (own, other) = (outcome.scores[winner], outcome.scores[winner.other()]);
    format!("{} won{by_forfeit}, {own} to {other} after {turns}", seated(record, winner))
}

/// What follows [`result_line`] if even the better score would fail the game's test on this board.
pub fn missed_target(record: &Record) -> String {
    let outcome = &record.outcome;
    let trials = record.game().trials.iter().filter(|trial| trial.size == record.start.size());
    let is_missed = |&target: &i32| outcome.scores.iter().all(|&score| score < target);
    let target = trials.filter_map(|trial| trial.target).find(is_missed);
    let target = target.filter(|_| outcome.fault.is_none());
    target.map(|target| format!(", short of the target of {target}")).unwrap_or_default()
}
