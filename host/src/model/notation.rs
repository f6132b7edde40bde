//! How a game is written down and shown.

use serde::Serialize;

use super::{Code, Rules};

/// A game's words, and its picture in a terminal.
pub trait Notation: Rules {
    /// The game's name for people.
    const TITLE: &'static str;
    /// What each seat is called.
    const SEATS: [&'static str; 2];

    /// Actions as they are stored.
    fn write_actions(codes: &[Code]) -> String;

    /// The reverse of [`Self::write_actions`].
    fn parse_actions(text: &str) -> Result<Vec<Code>, String>;

    /// One action, for people.
    fn describe_action(code: Code) -> String;

    /// Why the game is over, when it is over by its own rules.
    fn describe_end(&self) -> String;

    /// The state as `joust replay --json` prints it.
    fn state(&self) -> impl Serialize;

    /// The state for a terminal, with styles that the output stream strips where they do not belong.
    fn draw(&self) -> String;
}
