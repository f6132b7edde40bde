//! What a person can type on their turn.

use joust_plugin_api::musketeers::{Cell, Move};

pub const HELP: &str = "\
A musketeer (X) moves one cell up, down, left or right, onto a guard (O), and captures it.
A guard moves one cell onto an empty one (_).
The guards win when the three musketeers share a row or a column.
The musketeers win when the side to move has no move.

  C3 C4        move from C3 to C4; c3c4 and c3-c4 work too
  C3           list where the piece on C3 can go
  undo         take back a move; against the computer, go back to your last turn
  save [FILE]  save the board; go on later with --board FILE
  hint         ask for the best move, and who wins under perfect play
  help         show this
  quit         leave the game";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command<'a> {
    Move(Move),
    Destinations(Cell),
    Undo,
    Save(Option<&'a str>),
    Hint,
    Help,
    Quit,
}

impl<'a> Command<'a> {
    /// The command in a trimmed line, if it holds one.
    pub fn parse(line: &'a str) -> Option<Self> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_lowercase().as_str(), rest.trim_start()) {
            ("undo" | "u", "") => Some(Self::Undo),
            ("save" | "s", "") => Some(Self::Save(None)),
            ("save" | "s", file) => Some(Self::Save(Some(unquoted(file)))),
            ("hint", "") => Some(Self::Hint),
            ("help" | "?", "") => Some(Self::Help),
            ("quit" | "q" | "exit", "") => Some(Self::Quit),
            _ => {
                line.parse().map(Self::Move).or_else(|_| line.parse().map(Self::Destinations)).ok()
            }
        }
    }
}

/// A name needs no quotes here, but people type them out of habit.
fn unquoted(name: &str) -> &str {
    let inside = |quote| name.strip_prefix(quote)?.strip_suffix(quote);
    ['"', '\''].into_iter().find_map(inside).unwrap_or(name)
}
