use std::fmt;
use std::str::FromStr;

use super::{Cell, Side};

/// A piece going from one cell to another. Whether it is legal depends on the position.
///
/// ```
/// use joust_plugin_api::musketeers::Move;
///
/// for typed in ["C3-C4", "c3 c4", "c3c4"] {
///     assert_eq!(typed.parse::<Move>()?.to_string(), "C3-C4");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move {
    /// Where the piece stands.
    pub from: Cell,
    /// Where it goes.
    pub to: Cell,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.from, self.to)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that names no move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a move is two cells from A1 to E5, such as C3-C4")]
#[non_exhaustive]
pub struct ParseMoveError;

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, ParseMoveError> {
        let (from, rest) = text.trim().split_at_checked(2).ok_or(ParseMoveError)?;
        let to = rest.trim_start_matches(|c: char| c.is_whitespace() || "->,".contains(c));
        match (from.parse(), to.parse()) {
            (Ok(from), Ok(to)) => Ok(Self { from, to }),
            _ => Err(ParseMoveError),
        }
    }
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The first cell holds no piece of the side to move.
    #[error("the {1} have no piece on {0}")]
    NoPiece(Cell, Side),
    /// The cells are not side by side.
    #[error("a piece moves one cell up, down, left or right")]
    NotAdjacent,
    /// A musketeer was sent to a cell without a guard.
    #[error("a musketeer must capture, and there is no guard on {0}")]
    NoCapture(Cell),
    /// A guard was sent to a cell that is not empty.
    #[error("a guard moves onto an empty cell, and {0} is taken")]
    Occupied(Cell),
}
