//! The lines of a run's log. Each is a JSON object that starts with its type and ends with a checksum.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Roster, Settings};
use crate::games::versioned::{Format, Stamp};
use crate::model::{GameId, GameRef, RawRecord, Record, Revision};
use crate::support::is_default;
use crate::support::text::Label;

pub(super) const FORMAT: Format = Format { name: "joust-run", newest: WITH_HELD };

/// The first version that has [`Annulments`].
pub(super) const WITH_ANNULMENTS: u32 = 2;
/// The first whose rosters have staff, gauntlets, disqualifications and prizes of their own.
pub(super) const WITH_TERMS: u32 = 3;
/// The first whose rosters can say that someone is held.
pub(super) const WITH_HELD: u32 = 4;

/// The length of `,"crc":"01234567"}`.
const CHECKSUM_BYTES: usize = 18;

/// The first line.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    #[serde(flatten)]
    pub(super) stamp: Stamp,
    /// The run's settings.
    #[serde(flatten)]
    pub settings: Settings,
    /// The program that began the log. Release 1 did not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub begun_by: Option<Label>,
}

impl Header {
    pub(super) fn new(game: GameRef, settings: Settings) -> Self {
        let begun_by = Some(Label::new(concat!("joust ", env!("CARGO_PKG_VERSION"))));
        Self { stamp: FORMAT.stamp(game), settings, begun_by }
    }

    /// The game that the run plays.
    pub fn game(&self) -> GameRef {
        self.stamp.game
    }

    /// The version of that game's rules.
    pub fn rules(&self) -> u32 {
        self.stamp.rules
    }

    /// Whether one of the log's rosters may have had staff, a disqualification or prizes of its own.
    pub fn has_had_terms(&self) -> bool {
        self.stamp.version >= WITH_TERMS
    }
}

/// A game's line.
#[derive(Debug, Serialize, Deserialize)]
pub struct StoredGame<R = Record> {
    /// What `joust replay --game` finds it by.
    pub id: GameId,
    /// Its round, from 0.
    pub round: u32,
    /// The revision of the entry in each seat.
    pub revisions: [Revision; 2],
    /// How often it had been annulled before it was played this time.
    #[serde(default, skip_serializing_if = "is_default")]
    pub attempt: u32,
    /// Whether a flag had turned the sandbox off.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unconfined: bool,
    /// The game.
    pub record: R,
}

impl StoredGame<RawRecord> {
    pub(super) fn check(self, game: GameRef) -> Result<StoredGame, String> {
        let Self { id, round, revisions, attempt, unconfined, record } = self;
        Ok(StoredGame { id, round, revisions, attempt, unconfined, record: record.check(game)? })
    }
}

/// The fields of a game's line that come before its record, and are much quicker to read.
#[derive(Deserialize)]
pub(super) struct GameHeading {
    pub id: GameId,
    #[serde(default)]
    pub attempt: u32,
    pub round: u32,
    pub revisions: [Revision; 2],
}

impl GameHeading {
    pub fn of(line: &[u8]) -> Option<Self> {
        const RECORD: &[u8] = br#","record":"#;
        let end = line.windows(RECORD.len()).position(|window| window == RECORD)?;
        serde_json::from_slice(&[&line[..end], b"}"].concat()).ok()
    }
}

/// Games that are to be played again, each with the first attempt at it that counts.
///
/// Numbers only rise, so lines and whole logs can be combined in any order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Annulments {
    pub(super) games: BTreeMap<GameId, u32>,
}

impl Annulments {
    /// The first attempt at this game that counts.
    pub fn attempt(&self, id: &GameId) -> u32 {
        self.games.get(id).copied().unwrap_or(0)
    }

    /// Whether a stored game has been annulled.
    pub fn covers(&self, game: &StoredGame) -> bool {
        game.attempt < self.attempt(&game.id)
    }

    /// Annuls the attempt that counts now.
    pub fn annul(&mut self, id: GameId) {
        let attempt = self.games.entry(id).or_default();
        *attempt = attempt.saturating_add(1);
    }

    /// Also annuls whatever `other` does.
    pub fn include(&mut self, other: &Self) {
        for (id, &attempt) in &other.games {
            self.raise(id.clone(), attempt);
        }
    }

    /// Annuls the attempts before this one.
    pub(super) fn raise(&mut self, id: GameId, attempt: u32) {
        if attempt > self.attempt(&id) {
            self.games.insert(id, attempt);
        }
    }
}

/// A type of line.
pub(super) trait Line: Sized {
    /// How such a line starts, so that it can be told from the others without parsing it.
    const START: &'static str;

    /// The whole line, with its line end.
    fn encode(&self) -> serde_json::Result<Vec<u8>>
    where
        Self: Serialize,
    {
        let object = serde_json::to_vec(self)?;
        Ok(sealed([Self::START.as_bytes(), &object[1..object.len() - 1]].concat()))
    }

    /// The value of a line, if it is of this type.
    fn decode(line: &[u8]) -> Result<Option<Self>, String>
    where
        Self: DeserializeOwned,
    {
        if !line.starts_with(Self::START.as_bytes()) {
            return Ok(None);
        }
        serde_json::from_slice(line).map(Some).map_err(|error| error.to_string())
    }
}

impl Line for Header {
    const START: &'static str = r#"{"type":"run","#;
}

impl Line for Roster {
    const START: &'static str = r#"{"type":"roster","#;
}

impl Line for Annulments {
    const START: &'static str = r#"{"type":"annulment","#;
}

pub(super) const GAME_START: &str = r#"{"type":"game","#;

impl<R> Line for StoredGame<R> {
    const START: &'static str = GAME_START;
}

/// A whole header of an earlier version as one of `version`, which is exactly as long. It has no line end.
pub(super) fn raised(header: &[u8], version: u32) -> Option<Vec<u8>> {
    let fields = str::from_utf8(header.get(..header.len().checked_sub(CHECKSUM_BYTES)?)?).ok()?;
    let (before, after) =
        (1..version).find_map(|earlier| fields.split_once(&format!(r#""version":{earlier},"#)))?;
    let mut line = sealed(format!(r#"{before}"version":{version},{after}"#).into_bytes());
    line.pop();
    Some(line)
}

fn sealed(mut line: Vec<u8>) -> Vec<u8> {
    line.extend(checksum(&line).bytes().chain([b'\n']));
    line
}

/// Whether a line, without its line end, is as it was written.
pub(super) fn is_intact(line: &[u8]) -> bool {
    let Some(length) = line.len().checked_sub(CHECKSUM_BYTES) else { return false };
    line[length..] == *checksum(&line[..length]).as_bytes()
}

fn checksum(before: &[u8]) -> String {
    format!(r#","crc":"{:08x}"}}"#, crc32fast::hash(before))
}
