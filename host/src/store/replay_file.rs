//! Saved games: Joust's own replay file, and the way in for the course's.

use std::path::Path;

use joust_plugin_api::musketeers::Position;
use serde::{Deserialize, Serialize};

use crate::games::mineopoly::course_file;
use crate::games::{Game, GameName};
use crate::model::{Limits, Record};
use crate::store::versioned::{Format, Stamp};
use crate::support::files::{self, FileError, InFile};

const FORMAT: Format = Format { name: "joust-replay", version: 1 };

/// A saved game.
#[derive(Debug, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Replay<G: Game> {
    #[serde(flatten)]
    stamp: Stamp,
    /// The limits that the entries played under.
    pub limits: Limits,
    /// The game.
    pub record: Record<G>,
}

impl<G: Game> Replay<G> {
    /// A game, ready to be saved.
    pub fn new(record: Record<G>, limits: Limits) -> Self {
        Self { stamp: FORMAT.stamp::<G>(), limits, record }
    }

    /// Writes the file.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        files::write(path, serde_json::to_string_pretty(self).in_file(path)? + "\n")
    }
}

/// A replay file that has been read, for a game that the caller learns from it.
pub struct ReplayFile {
    game: GameName,
    json: String,
}

impl ReplayFile {
    /// Reads a replay in either format.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let text = files::read_text(path)?;
        let json =
            if text.trim_start().starts_with('{') { text } else { convert(&text).in_file(path)? };
        Ok(Self { game: FORMAT.check(&json).in_file(path)?.game, json })
    }

    /// The game that it is a replay of.
    pub fn game(&self) -> GameName {
        self.game
    }

    /// The replay, once its actions have been checked against its outcome.
    pub fn parse<G: Game>(&self) -> Result<Replay<G>, String> {
        let replay: Replay<G> =
            serde_json::from_str(&self.json).map_err(|error| error.to_string())?;
        replay.record.verify()?;
        Ok(replay)
    }
}

/// Joust's replay of a game in the course's format.
fn convert(text: &str) -> Result<String, String> {
    if text.parse::<Position>().is_ok() {
        return Err("this is a board, not a replay; give it to `joust solve`, or to `joust play` as --board".into());
    }
    let record = course_file::read(text)?;
    let limits = joust_plugin_api::mineopoly::rules::DEFAULT_BUDGET.into();
    serde_json::to_string(&Replay::new(record, limits)).map_err(|error| error.to_string())
}
