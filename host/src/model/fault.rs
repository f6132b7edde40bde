//! The ways in which an entry forfeits a game. A fault is data; it never stops a command.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Call, CallName, Seat};
use crate::support::text::Label;

/// What kind of thing an entry did.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum,
)]
#[serde(rename_all = "snake_case")]
#[value(rename_all = "snake_case")]
pub enum FaultKind {
    /// It panicked.
    Panic,
    /// It was ended by a signal, or could not be loaded.
    Crash,
    /// It recursed too deep.
    StackOverflow,
    /// It needed more than the memory limit.
    OutOfMemory,
    /// It needed more than the time limit.
    Timeout,
    /// It ended its process.
    Exit,
    /// It chose something that is no legal action.
    IllegalMove,
    /// It made a system call that the sandbox forbids.
    ForbiddenCall,
    /// It wrote to, or closed, the pipes between its worker and the host.
    Protocol,
    /// A replay in the course's format says only that it failed.
    Unknown,
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Panic => "panic",
            Self::Crash => "crash",
            Self::StackOverflow => "stack overflow",
            Self::OutOfMemory => "out of memory",
            Self::Timeout => "out of time",
            Self::Exit => "exit",
            Self::IllegalMove => "illegal move",
            Self::ForbiddenCall => "forbidden call",
            Self::Protocol => "broken protocol",
            Self::Unknown => "failure",
        })
    }
}

/// The entry's own calls that led to a fault, as its language lists them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Label>")]
pub struct Trace(Vec<Label>);

impl Trace {
    /// No more lines are kept, whatever a worker or a file has.
    pub const MOST_LINES: usize = 16;

    /// One with a line for each of the text's.
    pub fn of(text: &str) -> Self {
        text.lines().map(Label::new).collect::<Vec<_>>().into()
    }

    /// Whether it has no line.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Its lines.
    pub fn lines(&self) -> &[Label] {
        &self.0
    }
}

impl From<Vec<Label>> for Trace {
    fn from(mut lines: Vec<Label>) -> Self {
        lines.truncate(Self::MOST_LINES);
        Self(lines)
    }
}

impl fmt::Display for Trace {
    /// To follow a line: each of its own starts with a line break, and is indented.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|line| write!(f, "\n        {line}"))
    }
}

/// What an entry did wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    /// What kind of thing it was.
    pub kind: FaultKind,
    /// The call that it happened in.
    pub call: Call,
    /// What happened, in words that the entry's author can act on.
    pub message: Label,
    /// Where it happened, if its runtime can tell.
    pub trace: Trace,
}

impl Fault {
    /// A fault from its parts.
    pub fn new(kind: FaultKind, call: Call, message: &str) -> Self {
        Self { kind, call, message: Label::new(message), trace: Trace::default() }
    }

    /// A panic. The place comes first, so that cutting a long message spares it.
    pub fn panic(call: Call, message: &str, location: &str) -> Self {
        let place = if location.is_empty() { String::new() } else { format!(" at {location}") };
        Self::new(FaultKind::Panic, call, &format!("panicked{place}: {message}"))
    }
}

/// A fault with its place in the game, which it ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Forfeit {
    /// Who forfeited.
    pub seat: Seat,
    /// What kind of thing it did.
    pub kind: FaultKind,
    /// What happened, in words that the entry's author can act on.
    pub message: Label,
    /// The name of the call that it happened in.
    pub call: CallName,
    /// How many turns were complete.
    pub turn: u32,
    /// Whether the game was given up after earlier time-outs, and never played.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub conceded: bool,
    /// The kind and the call in the words of the entry's language, unless those are Joust's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heading: Option<Label>,
    /// Where it happened, if its runtime can tell.
    #[serde(default, skip_serializing_if = "Trace::is_empty")]
    pub trace: Trace,
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.conceded {
            return write!(f, "{}: {}", self.kind, self.message);
        }
        match &self.heading {
            Some(heading) => write!(f, "{heading}")?,
            None => write!(f, "{} in {}", self.kind, self.call)?,
        }
        write!(f, " at turn {}: {}", self.turn, self.message)
    }
}
