//! Saved games: Joust's own replay file, and the way in for the course's.

use std::path::Path;

use joust_plugin_api::musketeers::Position;
use serde::{Deserialize, Serialize};

use crate::games::mineopoly::course_file::{self, Quoted};
use crate::games::versioned::{Format, Stamp};
use crate::games::{Game, GameName};
use crate::model::{Limits, Record};
use crate::support::files::{self, FileError, InFile};
use crate::support::text::{Label, counted};

/// Joust's own.
pub const FORMAT: Format = Format { name: "joust-replay", newest: 1 };

/// A saved game.
#[derive(Debug, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Replay<G: Game> {
    #[serde(flatten)]
    stamp: Stamp,
    /// The limits that the entries played under.
    pub limits: Limits,
    /// Why the record may not be the game that was really played.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub warning: Option<Label>,
    /// The game.
    pub record: Record<G>,
}

impl<G: Game> Replay<G> {
    /// A game, ready to be saved.
    pub fn new(record: Record<G>, limits: Limits) -> Self {
        Self { stamp: FORMAT.stamp::<G>(), limits, warning: None, record }
    }

    /// Writes the file.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        files::write(path, serde_json::to_string_pretty(self).in_file(path)? + "\n")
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

/// A replay file that has been read, for a game that the caller learns from it.
pub struct ReplayFile {
    game: GameName,
    json: String,
}

impl ReplayFile {
    /// Reads a replay in any format. `number` picks one of its games, from 1.
    pub fn open(path: &Path, number: Option<usize>) -> Result<Self, OpenError> {
        let text = files::read_text(path)?;
        let is_ours = text.trim_start().starts_with('{');
        let quoted = if is_ours { Vec::new() } else { Quoted::all_in(&text) };
        if quoted.len() > 1 && number.is_none() {
            return Err(OpenError::SeveralGames(
                quoted.into_iter().map(|game| game.heading).collect(),
            ));
        }
        let (number, games) = (number.unwrap_or(1), quoted.len().max(1));
        if !(1..=games).contains(&number) {
            let cause = format!("it holds {}, and no game {number}", counted(games, "game"));
            return Err(FileError::new(path, cause).into());
        }
        let json =
            if is_ours { text } else { convert(&text, quoted.get(number - 1)).in_file(path)? };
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

/// Joust's replay of a game in the course's format: `quoted` if there is one, or else all of `text`.
fn convert(text: &str, quoted: Option<&Quoted>) -> Result<String, String> {
    if text.parse::<Position>().is_ok() {
        return Err("this is a board, not a replay; give it to `joust solve`, or to `joust play` as --board".into());
    }
    let course_file::Replayed { record, warning } = match quoted {
        Some(game) => game.read()?,
        None => course_file::read(text)?,
    };
    let limits = joust_plugin_api::mineopoly::rules::DEFAULT_BUDGET.into();
    serde_json::to_string(&Replay { warning, ..Replay::new(record, limits) })
        .map_err(|error| error.to_string())
}
