//! What a game offers to someone who goes through a saved game.

use crate::model::{Code, Notation};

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

/// Given the game and its next action, the actions that would have kept a win which that one throws
/// away. A sound action has none. `None` means that the effort was too small to tell.
pub type Judge<G> = fn(&G, Code, Effort) -> Option<Vec<Code>>;

/// A game's aids to study.
pub trait Study: Notation {
    /// The judge of a game that is solved.
    const JUDGE: Option<Judge<Self>> = None;

    /// What [`Notation::draw`] gives, or the part of it that matters most if that is too large.
    fn draw_within(&self, _window: Window) -> String {
        self.draw()
    }
}
