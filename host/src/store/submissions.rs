//! What a run knows of each submission besides its games: `submissions.json` in its folder.
//!
//! It is copied as the run begins, so it fits the games whatever becomes of the collection.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::side_file::SUBMISSIONS;
use crate::entry::manifest::Row;
use crate::model::{EntryId, GameRef, Revision};
use crate::support::files::FileError;
use crate::support::is_default;
use crate::support::text::Label;

/// The submissions of which there is anything to say.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Submissions {
    /// By their ids.
    pub entries: BTreeMap<EntryId, Submission>,
}

/// One student's or team's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent fields of a stored format")]
pub struct Submission {
    /// What the class's roster has in its `alias` column.
    pub alias: Option<Label>,
    /// Whether later work was left out because of the deadline.
    pub late: bool,
    /// The version of its code, if it was collected and can play.
    #[serde(default, skip_serializing_if = "is_default")]
    pub revision: Option<Revision>,
    /// Whether late work could still count for it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub takes_late_work: bool,
    /// What the compiler printed.
    pub build_log: String,
    /// The same for its newest late work, if that cannot play.
    #[serde(default, skip_serializing_if = "is_default")]
    pub late_build_log: String,
    /// Whether nothing was handed in, or not in time.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_missing: bool,
    /// Its own deadline, as staff would write it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub deadline: Option<Label>,
    /// Whether its deadline had passed when the run began.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_past_deadline: bool,
    /// The reason that staff gave, if they have settled its case.
    #[serde(default, skip_serializing_if = "is_default")]
    pub decision: Option<Label>,
    /// What its author should know of how it was collected, a sentence each.
    #[serde(default, skip_serializing_if = "is_default")]
    pub remarks: Vec<Label>,
}

impl Submissions {
    /// Those of the run in `folder`.
    pub fn read(folder: &Path) -> Result<Self, FileError> {
        SUBMISSIONS.read(folder)
    }

    /// The alias that the roster gives an entry, unless its cell is blank.
    pub fn alias_of(&self, id: &EntryId) -> Option<&Label> {
        self.entries.get(id)?.alias.as_ref().filter(|alias| !alias.trim().is_empty())
    }

    /// Whether the run began with the version that a collection's row has, or both have none.
    pub fn has_version_of(&self, row: &Row) -> bool {
        self.entries.get(&row.entry).and_then(|it| it.revision.as_ref())
            == row.artifact.as_ref().map(|it| &it.revision)
    }

    /// Replaces those in `folder`. A run of ready libraries needs no file.
    pub fn write(&self, game: GameRef, folder: &Path) -> Result<(), FileError> {
        if self.entries.is_empty() && !SUBMISSIONS.path_in(folder).exists() {
            return Ok(());
        }
        SUBMISSIONS.write(game, folder, self)
    }
}
