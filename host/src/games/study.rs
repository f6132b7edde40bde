//! What a game offers to someone who goes through a saved game.

use crate::model::{Code, Notation, Seat};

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

/// What a seat did in a saved game.
pub struct Precedent {
    /// Its action, unless it failed.
    pub action: Option<Code>,
    /// The actions that would have kept a win which it threw away, in words.
    pub winning: Vec<String>,
}

/// A Rust expression that parses `text`, laid out as it is.
pub(super) fn parsed_literal(text: &impl ToString) -> String {
    format!(
        "\"\n    {}\"\n.parse()\n.unwrap()",
        text.to_string().trim_end().replace('\n', "\n    ")
    )
}

/// A game's aids to study.
pub trait Study: Notation {
    /// The judge of a game that is solved.
    const JUDGE: Option<Judge<Self>> = None;

    /// What [`Notation::draw`] gives, or the part of it that matters most if that is too large.
    fn draw_within(&self, _window: Window) -> String {
        self.draw()
    }

    /// The statements of a Rust test in which a starter's `Strategy` acts for `seat`, whose action is next.
    fn test_body(&self, seat: Seat, precedent: &Precedent) -> String;
}
