//! What a game offers to someone who goes through a saved game.

use super::{Code, SourceLanguage};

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
    /// The language in which a test of it is wanted.
    pub language: SourceLanguage,
    /// What that test calls the entry's type, class or function.
    pub player: String,
}

impl Precedent {
    /// The comment that ends a test. `example` is an assertion about what was `played`.
    pub fn advice(&self, played: Option<&str>, example: impl FnOnce(&str) -> String) -> String {
        let mark = if self.language == SourceLanguage::Python { "#" } else { "//" };
        let Some(played) = played else { return format!("{mark} In the game it failed here.") };
        let next = if self.winning.is_empty() {
            ". Say what it should do, as in"
        } else {
            ", which threw away a win. To ask for the win"
        };
        format!("{mark} In the game it played {played}{next}:\n{mark} {}", example(played))
    }
}
