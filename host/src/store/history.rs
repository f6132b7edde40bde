//! A run's standings over the nights: `history.json` in its folder.

use std::collections::BTreeMap;
use std::path::Path;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::side_file::HISTORY;
use crate::model::{EntryId, GameRef};
use crate::support::files::FileError;
use crate::support::text::Label;

/// Each final result that a run has had.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct History {
    /// Oldest first. Each differs from the one before.
    pub nights: Vec<Night>,
}

/// One final result.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Night {
    /// When it was reached.
    pub at: Timestamp,
    /// A hash of the entries' ids and revisions, which tells a resubmission that moved nothing from no news.
    pub field: Label,
    /// Where each ranked entry stood.
    pub places: BTreeMap<EntryId, Place>,
}

/// Where an entry stood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// From 1.
    pub rank: u32,
    /// To the nearest whole number.
    pub rating: i32,
}

impl History {
    /// The history of the run in `folder`, which is empty if it has none.
    pub fn read(folder: &Path) -> Result<Self, FileError> {
        HISTORY.read(folder)
    }

    /// Adds a night unless nothing has changed since the last, and says whether it did.
    pub fn add(&mut self, night: Night) -> bool {
        let repeats = |last: &Night| last.field == night.field && last.places == night.places;
        let is_new = !self.nights.last().is_some_and(repeats);
        if is_new {
            self.nights.push(night);
        }
        is_new
    }

    /// Replaces the history in `folder`. The caller holds the lock on its log.
    pub fn write(&self, game: GameRef, folder: &Path) -> Result<(), FileError> {
        HISTORY.write(game, folder, self)
    }
}
