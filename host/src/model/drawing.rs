//! What an entry draws on the board to explain itself. It has no part in the game.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

/// What an entry drew in one turn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drawing {
    /// How many turns were complete.
    pub turn: u32,
    /// The marked tiles, in one stroke for each ink.
    #[serde(default)]
    pub marks: Vec<Stroke>,
    /// Lines from tile to tile.
    #[serde(default)]
    pub paths: Vec<Stroke>,
    /// Its notes, a line each, as they were written: control characters included.
    #[serde(default)]
    pub note: String,
    /// Whether it drew more than was kept. If the game's room ran out, this is its last drawing.
    #[serde(default)]
    pub cut: bool,
}

/// Some tiles in one ink.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stroke {
    /// The colour.
    pub ink: Ink,
    /// The tiles, in order.
    pub tiles: Tiles,
}

/// A colour to draw in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

/// Tiles as the game numbers its columns and rows, from 0. They may be off the board.
///
/// They are stored as `3,4 3,5`, which keeps a file with many of them small.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Tiles(pub Vec<[u8; 2]>);

impl From<Tiles> for String {
    fn from(tiles: Tiles) -> Self {
        let mut text = Self::new();
        for [column, row] in tiles.0 {
            write!(text, "{column},{row} ").ok();
        }
        text.pop();
        text
    }
}

impl TryFrom<String> for Tiles {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let tile = |word: &str| {
            let (column, row) = word.split_once(',')?;
            Some([column.parse().ok()?, row.parse().ok()?])
        };
        let tiles: Option<_> = text.split_whitespace().map(tile).collect();
        tiles.map(Self).ok_or("a drawing's tiles are written like \"3,4 3,5\"")
    }
}
