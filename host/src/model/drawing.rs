//! What an entry draws on the board to explain itself. It has no part in the game.

use std::collections::HashSet;
use std::fmt::Write;

pub use joust_plugin_api::draw::Ink;
use serde::{Deserialize, Serialize};

/// A column and a row. It may be off the board, on any side.
pub type Tile = [i16; 2];

/// What an entry drew in one turn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drawing {
    /// How many turns were complete.
    pub turn: u32,
    /// The marked tiles. A later stroke lies over an earlier one.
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
    #[serde(with = "InkName")]
    pub ink: Ink,
    /// The tiles, in order.
    pub tiles: Tiles,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Ink", rename_all = "lowercase")]
enum InkName {
    Red,
    Orange,
    Yellow,
    Green,
    Blue,
    Purple,
    White,
    Black,
}

impl Drawing {
    /// The most tiles in one turn's marks and paths.
    pub const MOST_TILES: usize = 2000;
    /// The most bytes in its note.
    pub const LONGEST_NOTE: usize = 500;
    const MOST_PATHS: usize = 50;

    /// Marks tiles, as far as there is room.
    pub fn mark(&mut self, ink: Ink, tiles: &[Tile]) {
        let tiles = self.fitting(tiles);
        match self.marks.last_mut().filter(|stroke| stroke.ink == ink) {
            Some(stroke) => stroke.tiles.0.extend(tiles),
            None if tiles.is_empty() => {}
            None => self.marks.push(Stroke { ink, tiles: Tiles(tiles.into()) }),
        }
    }

    /// Adds a path, as far as there is room.
    pub fn path(&mut self, ink: Ink, tiles: &[Tile]) {
        let tiles = self.fitting(tiles);
        if self.paths.len() == Self::MOST_PATHS {
            self.cut = true;
        } else if !tiles.is_empty() {
            self.paths.push(Stroke { ink, tiles: Tiles(tiles.into()) });
        }
    }

    /// Adds a line to the note, as far as there is room.
    pub fn write(&mut self, line: &str) {
        if !self.note.is_empty() && !line.is_empty() {
            self.note.push('\n');
        }
        self.note += &line[..line.floor_char_boundary(Self::LONGEST_NOTE + 4)];
        self.cut |= self.note.len() > Self::LONGEST_NOTE;
        self.note.truncate(self.note.floor_char_boundary(Self::LONGEST_NOTE));
    }

    /// Adds all of another, as far as there is room. Each tile keeps only its last mark.
    pub fn add(&mut self, other: &Self) {
        for stroke in &other.marks {
            self.mark(stroke.ink, &stroke.tiles.0);
        }
        for stroke in &other.paths {
            self.path(stroke.ink, &stroke.tiles.0);
        }
        self.write(&other.note);
        self.cut |= other.cut;
        self.group_marks();
    }

    /// Leaves one stroke for each ink, without the tiles that a later one covers.
    fn group_marks(&mut self) {
        let (mut strokes, mut covered) = (std::mem::take(&mut self.marks), HashSet::new());
        for stroke in strokes.iter_mut().rev() {
            stroke.tiles.0.retain(|&tile| covered.insert(tile));
        }
        for stroke in strokes.into_iter().filter(|stroke| !stroke.tiles.0.is_empty()) {
            match self.marks.iter_mut().find(|kept| kept.ink == stroke.ink) {
                Some(kept) => kept.tiles.0.extend(stroke.tiles.0),
                None => self.marks.push(stroke),
            }
        }
    }

    /// How many of its tiles have a column or a row that no board has.
    pub fn far_tiles(&self) -> usize {
        let tiles = self.marks.iter().chain(&self.paths).flat_map(|stroke| &stroke.tiles.0);
        tiles.filter(|tile| tile.iter().any(|&index| u8::try_from(index).is_err())).count()
    }

    /// At least the bytes that it takes in a saved game.
    pub fn weight(&self) -> usize {
        let escapes = self.note.chars().filter(|&c| c.is_control() || "\"\\<".contains(c)).count();
        let strokes = self.marks.len() + self.paths.len();
        let tiles = 8 * self.tile_count() + 6 * self.far_tiles();
        200 + 110 * strokes + tiles + self.note.len() + 5 * escapes
    }

    fn tile_count(&self) -> usize {
        self.marks.iter().chain(&self.paths).map(|stroke| stroke.tiles.0.len()).sum()
    }

    fn fitting<'a>(&mut self, tiles: &'a [Tile]) -> &'a [Tile] {
        let room = Self::MOST_TILES.saturating_sub(self.tile_count());
        self.cut |= tiles.len() > room;
        &tiles[..tiles.len().min(room)]
    }
}

/// Tiles as the game numbers its columns and rows, from 0.
///
/// They are stored as `3,4 3,5`, which keeps a file with many of them small.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Tiles(pub Vec<Tile>);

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
