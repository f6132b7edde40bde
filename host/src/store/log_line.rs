//! The lines of a run's log. Each is a JSON object that starts with its type and ends with a checksum.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Roster, Settings};
use crate::games::{Game, GameName};
use crate::model::{GameId, Record, Revision};
use crate::store::versioned::{Format, Stamp};

pub(super) const FORMAT: Format = Format { name: "joust-run", version: 1 };

/// The length of `,"crc":"01234567"}`.
const CHECKSUM_BYTES: usize = 18;

/// The first line.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    #[serde(flatten)]
    stamp: Stamp,
    /// The run's settings.
    #[serde(flatten)]
    pub settings: Settings,
}

impl Header {
    pub(super) fn new<G: Game>(settings: Settings) -> Self {
        Self { stamp: FORMAT.stamp::<G>(), settings }
    }

    /// The game that the run plays.
    pub fn game(&self) -> GameName {
        self.stamp.game
    }
}

/// A game's line.
#[derive(Debug, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct StoredGame<G: Game> {
    /// What `joust replay --game` finds it by.
    pub id: GameId,
    /// Its round, from 0.
    pub round: u32,
    /// The revision of the entry in each seat.
    pub revisions: [Revision; 2],
    /// The game.
    pub record: Record<G>,
}

/// A type of line.
pub(super) trait Line: Serialize + DeserializeOwned {
    /// How such a line starts, so that it can be told from the others without parsing it.
    const START: &'static str;

    /// The whole line, with its line end.
    fn encode(&self) -> serde_json::Result<Vec<u8>> {
        let object = serde_json::to_vec(self)?;
        let mut line = [Self::START.as_bytes(), &object[1..object.len() - 1]].concat();
        line.extend(checksum(&line).bytes().chain([b'\n']));
        Ok(line)
    }

    /// The value of a line, if it is of this type.
    fn decode(line: &[u8]) -> Result<Option<Self>, String> {
        let is_ours = line.starts_with(Self::START.as_bytes());
        is_ours.then(|| serde_json::from_slice(line)).transpose().map_err(|error| error.to_string())
    }
}

impl Line for Header {
    const START: &'static str = r#"{"type":"run","#;
}

impl Line for Roster {
    const START: &'static str = r#"{"type":"roster","#;
}

impl<G: Game> Line for StoredGame<G> {
    const START: &'static str = r#"{"type":"game","#;
}

/// Whether a line, without its line end, is as it was written.
pub(super) fn is_intact(line: &[u8]) -> bool {
    let Some(length) = line.len().checked_sub(CHECKSUM_BYTES) else { return false };
    line[length..] == *checksum(&line[..length]).as_bytes()
}

fn checksum(before: &[u8]) -> String {
    format!(r#","crc":"{:08x}"}}"#, crc32fast::hash(before))
}
