//! What a game offers to someone who goes through a saved game.

use super::Code;

/// The room in a terminal, in characters.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    /// How many fit on a line.
    pub columns: usize,
    /// How many lines fit.
    pub rows: usize,
}

/// How long a judge may think.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// For a moment.
    Quick,
    /// Until it knows. That can take seconds, but only once in a process.
    Full,
}

/// What a seat did in a saved game.
pub struct Precedent {
    /// Its action, unless it failed.
    pub action: Option<Code>,
    /// The actions that would have kept a win which it threw away, in words.
    pub winning: Vec<String>,
}
