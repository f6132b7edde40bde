//! Drawing on the board, to see what your entry was thinking.
//!
//! The replay page shows each turn's drawing. It is not printing, so it may stay in an entry that
//! you hand in. Unless the game is saved, these functions return at once, and look at no argument.
//!
//! ```
//! use joust_plugin_api::draw::{self, Ink};
//! use joust_plugin_api::mineopoly::Point;
//!
//! let (here, goal) = (Point::new(3, 10), Point::new(6, 12));
//! draw::mark(goal, Ink::Yellow);
//! draw::path([here, Point::new(goal.x, here.y), goal], Ink::Green);
//! draw::note(format_args!("{} moves to go", here.distance(goal)));
//! ```
//!
//! A turn holds 2000 tiles, 50 paths and 500 bytes of notes, and a game about 100,000 tiles. The
//! page says where more was drawn.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::abi::mineopoly::RawPoint;
use crate::abi::services::{self, Services};
use crate::mineopoly::Point;
use crate::musketeers::Cell;

/// A colour to draw in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "each is the colour that it names")]
pub enum Ink {
    Red,
    Orange,
    Yellow,
    Green,
    Blue,
    Purple,
    White,
    Black,
}

impl Ink {
    /// Every ink, in the order of their codes.
    pub const ALL: [Self; 8] = [
        Self::Red,
        Self::Orange,
        Self::Yellow,
        Self::Green,
        Self::Blue,
        Self::Purple,
        Self::White,
        Self::Black,
    ];
}

/// A place on a board: a [`Point`], a [`Cell`], or one of a course's own game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot(RawPoint);

impl Spot {
    /// A place in the picture of a course's own game, counted from 0 at its top left.
    pub const fn new(column: usize, row: usize) -> Self {
        Self(RawPoint { x: column as i32, y: row as i32 })
    }
}

impl From<Point> for Spot {
    fn from(point: Point) -> Self {
        Self(point.into())
    }
}

impl From<Cell> for Spot {
    fn from(cell: Cell) -> Self {
        Self(RawPoint { x: cell.column() as i32, y: cell.row() as i32 })
    }
}

/// Whether what you draw is kept. Ask before you work something out only to draw it.
#[inline]
pub fn is_on() -> bool {
    canvas().is_some()
}

/// Marks a tile.
#[inline]
pub fn mark(at: impl Into<Spot>, ink: Ink) {
    if let Some(host) = canvas() {
        (host.mark)(at.into().0, ink as u32);
    }
}

/// Draws a line from tile to tile.
#[inline]
pub fn path(through: impl IntoIterator<Item: Into<Spot>>, ink: Ink) {
    /// More than a turn holds, so that the host sees that it is cut, even if it never ends.
    const LONGEST: usize = 4096;
    if let Some(host) = canvas() {
        let tiles: Vec<_> = through.into_iter().take(LONGEST).map(|at| at.into().0).collect();
        host.draw_path(&tiles, ink as u32);
    }
}

/// Adds a line to the turn's note. With `format_args!` it is only put together if it is kept.
#[inline]
pub fn note(text: impl Display) {
    if let Some(host) = canvas() {
        host.write_note(&text.to_string());
    }
}

#[inline]
fn canvas() -> Option<&'static Services> {
    services::host().filter(|host| (host.is_drawing)() != 0)
}
