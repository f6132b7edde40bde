//! What is kept of a game: its start, its actions, and how it came out.

use std::cmp::Ordering;

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use super::{
    Code, Drawing, EntryId, Forfeit, GameRef, Match, RawStart, Seat, SourceLanguage, Start,
};
use crate::support::text::Label;

/// One game. Replay files and run logs both store this.
#[derive(Debug)]
pub struct Record {
    /// The seed and the board.
    pub start: Start,
    /// Who sat in each seat.
    pub players: [Participant; 2],
    /// How it came out.
    pub outcome: Outcome,
    /// Every action, in the order in which they were played.
    pub actions: Vec<Code>,
}

impl Record {
    /// The game that was played.
    pub fn game(&self) -> GameRef {
        self.start.game()
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Record", 4)?;
        fields.serialize_field("start", &self.start)?;
        fields.serialize_field("players", &self.players)?;
        fields.serialize_field("outcome", &self.outcome)?;
        fields.serialize_field("actions", &self.game().write_actions(&self.actions))?;
        fields.end()
    }
}

/// A record as a file has it, with its start and its actions in the game's notation.
#[derive(Debug, Deserialize)]
pub struct RawRecord {
    start: RawStart,
    players: [Participant; 2],
    outcome: Outcome,
    actions: String,
}

impl RawRecord {
    /// The record, if `game` can read it. Only [`Record::verify`] plays the actions.
    pub fn check(self, game: GameRef) -> Result<Record, String> {
        let Self { start, players, outcome, actions } = self;
        Ok(Record {
            start: start.check(game)?,
            players,
            outcome,
            actions: game.parse_actions(&actions)?,
        })
    }
}

/// How a game came out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// How many turns were complete.
    pub turns: u32,
    /// The score of each seat.
    pub scores: [i32; 2],
    /// Who won, or `None` for a draw.
    pub winner: Option<Seat>,
    /// Why the loser forfeited, if it did.
    pub fault: Option<Forfeit>,
}

impl Outcome {
    /// The outcome of `game` as it stands, which a fault forfeits.
    pub fn of(game: &mut dyn Match, fault: Option<Forfeit>) -> Self {
        if let Some(fault) = &fault {
            game.forfeit(fault.seat);
        }
        let scores = game.scores();
        let winner = match scores[0].cmp(&scores[1]) {
            Ordering::Greater => Some(Seat::First),
            Ordering::Less => Some(Seat::Second),
            Ordering::Equal => None,
        };
        Self { turns: game.turns(), scores, winner, fault }
    }

    /// The fault, if it is that of `seat`.
    pub fn fault_of(&self, seat: Seat) -> Option<&Forfeit> {
        self.fault.as_ref().filter(|fault| fault.seat == seat)
    }

    /// 2 if `seat` won, 1 for a draw and 0 if it lost.
    pub fn half_points(&self, seat: Seat) -> usize {
        self.winner.map_or(1, |winner| 2 * usize::from(winner == seat))
    }
}

/// An entry's part in one game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Participant {
    /// The entry's id.
    pub entry: EntryId,
    /// The name that it gave itself.
    pub name: Label,
    /// Its language, unless it is native.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<SourceLanguage>,
    /// The class or function that played, in such a language.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class: Option<Label>,
    /// The CPU time that it used, in microseconds; 0 where that is not measured.
    pub cpu_us: u64,
    /// How many bytes it printed.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub printed: u64,
    /// What was kept of its printing, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub output: Vec<Printout>,
    /// The first and last turn of each stretch in which it printed, but nothing was kept.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gaps: Vec<[u32; 2]>,
    /// What it drew, in the order of the turns. Only a saved game has any, and no site does.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub drawings: Vec<Drawing>,
    /// The first and last turn in which it drew before its drawings began to be kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub drawing_gap: Option<[u32; 2]>,
    /// Whether it played inside the host, where printing is not captured.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_process: bool,
    /// The most memory that it held, in bytes, where that was asked for.
    #[serde(skip)]
    pub peak_memory: Option<u64>,
}

impl Participant {
    /// A participant of whom nothing else is known.
    pub fn named(entry: &EntryId) -> Self {
        Self { entry: entry.clone(), name: entry.as_name(), ..Self::default() }
    }

    /// Takes the name that the entry gives itself, unless that is empty.
    pub fn call_itself(&mut self, name: &str) {
        let name = Label::name(name);
        if !name.is_empty() {
            self.name = name;
        }
    }
}

/// What an entry printed in one turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Printout {
    /// How many turns were complete.
    pub turn: u32,
    /// The text as it was printed, control characters included.
    pub text: String,
    /// Whether the turn had more printing than was kept.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub cut: bool,
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
fn is_zero(count: &u64) -> bool {
    *count == 0
}
