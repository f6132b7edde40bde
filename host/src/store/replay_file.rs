//! Saved games: Joust's own replay file, and the way in for the course's.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::games::course_files::{self, Replayed};
use crate::games::versioned::{self, Format, Stamp};
use crate::model::{Limits, RawRecord, Record};
use crate::support::files::{self, FileError, InFile};
use crate::support::text::{Label, counted};

/// Joust's own.
pub const FORMAT: Format = Format { name: "joust-replay", newest: 2 };

/// A saved game.
#[derive(Debug, Serialize, Deserialize)]
pub struct Replay<R = Record> {
    #[serde(flatten)]
    stamp: Stamp,
    /// The limits that the entries played under.
    pub limits: Limits,
    /// Why the record may not be the game that was really played.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub warning: Option<Label>,
    /// The game.
    pub record: R,
}

impl Replay {
    /// A game, ready to be saved.
    pub fn new(record: Record, limits: Limits) -> Self {
        let mut stamp = FORMAT.stamp(record.game());
        // An earlier release would call such a file damaged.
        if record.players.iter().flat_map(|player| &player.drawings).any(|it| it.far_tiles() > 0) {
            stamp.version = 2;
        }
        Self { stamp, limits, warning: None, record }
    }

    /// Reads a replay in any format, and checks its actions against its outcome. `number` picks one
    /// of the file's games, from 1.
    pub fn open(path: &Path, number: Option<usize>) -> Result<Self, OpenError> {
        let text = files::read_text(path)?;
        if text.trim_start().get(..9).is_some_and(|start| start.eq_ignore_ascii_case("<!doctype")) {
            let cause = "this is a web page, so open it in a browser; `--save game.json` writes a file for this command";
            return Err(FileError::new(path, cause).into());
        }
        let is_ours = text.trim_start().starts_with('{');
        let headings = if is_ours { Vec::new() } else { course_files::headings(&text) };
        if headings.len() > 1 && number.is_none() {
            return Err(OpenError::SeveralGames(headings));
        }
        let (number, games) = (number.unwrap_or(1), headings.len().max(1));
        if !(1..=games).contains(&number) {
            let cause = format!("it holds {}, and no game {number}", counted(games, "game"));
            return Err(FileError::new(path, cause).into());
        }
        let replay = if is_ours { Self::parse(&text) } else { Self::convert(&text, number - 1) };
        Ok(replay.in_file(path)?)
    }

    /// The same for a file in Joust's own format.
    pub fn open_own(path: &Path) -> Result<Self, FileError> {
        Self::parse(&files::read_text(path)?).in_file(path)
    }

    fn parse(json: &str) -> Result<Self, String> {
        let Replay::<RawRecord> { stamp, limits, warning, record } = FORMAT.parse(json)?;
        Self { record: record.check(stamp.game)?, stamp, limits, warning }.verified()
    }

    fn convert(text: &str, index: usize) -> Result<Self, String> {
        let Replayed { record, warning } = course_files::read(text, index)?;
        let limits = record.game().limits;
        Self { warning, ..Self::new(record, limits) }.verified()
    }

    fn verified(self) -> Result<Self, String> {
        self.record.verify().map(|()| self)
    }

    /// Writes the file.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        versioned::write(path, self)
    }
}

/// Why a replay file gave no game.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    /// It has several, with these headings, and none was picked.
    #[error("it holds {}", counted(.0.len(), "game"))]
    SeveralGames(Vec<Label>),
    /// It cannot be read or understood.
    #[error(transparent)]
    File(#[from] FileError),
}
