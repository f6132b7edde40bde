//! The ways in which an entry forfeits a game. A fault is data; it never stops a command.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::seat::Seat;
use crate::text::Label;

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

/// A call into an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Call {
    /// Loading the library, which runs its constructors.
    Load,
    /// Making the entry's value.
    Create,
    /// Asking for its name.
    Name,
    /// Starting a game.
    Begin,
    /// Asking for an action.
    Act,
    /// Telling it what its action brought about, with the game's own number for the notice.
    Notice(u8),
    /// Ending a game.
    End,
    /// Dropping the entry's value.
    Drop,
}

/// A fault as a player reports it, before the referee has placed it in the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Misstep {
    /// What kind of thing it was.
    pub kind: FaultKind,
    /// The call that it happened in.
    pub call: Call,
    /// What happened, in words that the entry's author can act on.
    pub message: Label,
}

impl Misstep {
    /// A misstep from its parts.
    pub fn new(kind: FaultKind, call: Call, message: &str) -> Self {
        Self { kind, call, message: Label::new(message) }
    }
}

/// Why a game was forfeited.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    /// Who forfeited.
    pub seat: Seat,
    /// What kind of thing it did.
    pub kind: FaultKind,
    /// What happened, in words that the entry's author can act on.
    pub message: Label,
    /// The name of the call that it happened in.
    pub call: Label,
    /// How many turns were complete.
    pub turn: u32,
    /// Whether the game was given up after earlier time-outs, and never played.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub conceded: bool,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.conceded {
            return write!(f, "{}: {}", self.kind, self.message);
        }
        write!(f, "{} in {} at turn {}: {}", self.kind, self.call, self.turn, self.message)
    }
}
