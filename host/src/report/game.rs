//! One game's result.

use serde::Serialize;

use crate::entry::Entry;
use crate::fault::Fault;
use crate::games::{Game, Start};
use crate::limits::Limits;
use crate::record::Record;
use crate::reproduce;
use crate::seat::Seat;
use crate::seed::Seed;

/// A game's line of JSON.
#[derive(Debug, Serialize)]
pub struct GameJson {
    seed: Seed,
    turns: u32,
    scores: [i32; 2],
    winner: Option<Seat>,
    fault: Option<Verdict>,
}

impl GameJson {
    /// The line for `record`, whose entries a command line names as `sources`.
    pub fn new<G: Game>(record: &Record<G>, sources: [&str; 2], limits: Limits) -> Self {
        let outcome = &record.outcome;
        let fault = outcome
            .fault
            .as_ref()
            .map(|fault| Verdict::new::<G>(fault, &record.start, sources, limits));
        Self {
            seed: record.start.seed(),
            turns: outcome.turns,
            scores: outcome.scores,
            winner: outcome.winner,
            fault,
        }
    }

    /// Notes that the players kept their state through `earlier` games from `first_seed` on, which
    /// must be played again too.
    pub fn played_after(&mut self, earlier: u32, first_seed: Seed) {
        if let Some(verdict) = &mut self.fault {
            let series = format!("--keep-state --games {} --seed {first_seed}", earlier + 1);
            verdict.reproduce =
                verdict.reproduce.replace(&format!("--seed {}", self.seed), &series);
        }
    }

    /// Why the game was forfeited, if it was.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.fault.as_ref()
    }
}

/// A fault with the way to see it again.
#[derive(Clone, Debug, Serialize)]
pub struct Verdict {
    /// What happened.
    #[serde(flatten)]
    pub fault: Fault,
    /// The game's seed.
    pub seed: Seed,
    /// The command that plays the game again.
    pub reproduce: String,
}

impl Verdict {
    /// The verdict for a game that `entries` have just played, if it was forfeited.
    pub fn of<G: Game>(
        record: &Record<G>,
        entries: [&Entry<G>; 2],
        limits: Limits,
    ) -> Option<Self> {
        let fault = record.outcome.fault.as_ref()?;
        Some(Self::new::<G>(
            fault,
            &record.start,
            entries.map(|entry| &*entry.profile.source),
            limits,
        ))
    }

    /// The verdict for a fault in the game that `sources` played from `start`.
    pub fn new<G: Game>(
        fault: &Fault,
        start: &G::Start,
        sources: [&str; 2],
        limits: Limits,
    ) -> Self {
        Self {
            fault: fault.clone(),
            seed: start.seed(),
            reproduce: reproduce::command::<G>(start, sources, limits),
        }
    }
}

impl std::fmt::Display for Verdict {
    /// Two lines, the second indented.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}\n    reproduce: {}", self.fault, self.reproduce)
    }
}

/// An entry with its seat, as in `alice (red)`.
pub fn seated<G: Game>(record: &Record<G>, seat: Seat) -> String {
    let (entry, seat) = (&record.players[seat].entry, G::SEATS[seat]);
    if **entry == *seat { seat.into() } else { format!("{entry} ({seat})") }
}

/// Who won and by how much, in one line.
pub fn result_line<G: Game>(record: &Record<G>) -> String {
    let outcome = &record.outcome;
    let turns = crate::text::counted(outcome.turns, "turn");
    let Some(winner) = outcome.winner else {
        return format!("a draw at {} each after {turns}", outcome.scores[0]);
    };
    let by_forfeit = if outcome.fault.is_some() { " by forfeit" } else { "" };
    let (own, other) = (outcome.scores[winner], outcome.scores[winner.other()]);
    format!("{} won{by_forfeit}, {own} to {other} after {turns}", seated(record, winner))
}
