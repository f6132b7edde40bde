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

/// What an entry did wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    /// What kind of thing it was.
    pub kind: FaultKind,
    /// The call that it happened in.
    pub call: Call,
    /// What happened, in words that the entry's author can act on.
    pub message: Label,
}

impl Fault {
    /// A fault from its parts.
    pub fn new(kind: FaultKind, call: Call, message: &str) -> Self {
        Self { kind, call, message: Label::new(message) }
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
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.conceded {
            return write!(f, "{}: {}", self.kind, self.message);
        }
        write!(f, "{} in {} at turn {}: {}", self.kind, self.call, self.turn, self.message)
    }
}
