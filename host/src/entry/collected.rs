//! The entries in a folder that `joust collect` wrote, as its manifest gives them.

use std::path::{Path, PathBuf};

use super::manifest::{self, Artifact, LateWork, Manifest, Row, Status};
use super::{Decision, Lateness};
use crate::languages::is_project;
use crate::model::{Blame, Commit, EntryId, GameRef, HostError, Unfit};
use crate::support::files::{self, FileError};
use crate::support::text::Label;

/// One row of a collection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Collected {
    /// Its own folder, which is how a command line names it.
    pub folder: PathBuf,
    /// Its id in the collection.
    pub id: EntryId,
    /// The commit that it was made from.
    pub commit: Option<Commit>,
    /// What plays, or why nothing does.
    pub artifact: Result<Artifact, Unfit>,
    /// Why it is held, if it is.
    pub held: Option<Label>,
    /// What staff have decided about it.
    pub decision: Option<Decision>,
    /// What came on the late days, oldest first.
    pub late_work: Vec<(Lateness, Self)>,
}

impl Collected {
    /// The rows that a path stands for, if it is a collection, its manifest, or one entry's folder.
    pub(super) fn at(game: GameRef, path: &Path) -> Result<Option<Vec<Self>>, FileError> {
        let full = files::full_path(path);
        let (Some(name), Some(above)) = (full.file_name(), full.parent()) else { return Ok(None) };
        // A student's project is one entry, whatever else it holds.
        let is_whole = Manifest::marks(path) && !is_project(path);
        if !is_whole && !Manifest::marks(above) {
            return Ok(None);
        }
        let root = if is_whole {
            path
        } else {
            path.parent().filter(|_| path.ends_with(name)).unwrap_or(above)
        };
        let mut rows = Manifest::read(game, root)?.entries;
        if !is_whole && name != manifest::FILE_NAME {
            rows.retain(|row| name == manifest::folder_name(&row.entry).as_str());
        }
        let entries: Vec<_> = rows.into_iter().map(|row| Self::of(row, root)).collect();
        Ok((!entries.is_empty()).then_some(entries))
    }

    fn of(row: Row, root: &Path) -> Self {
        let late = |LateWork { lateness, status, commit, reason, artifact, .. }| {
            let entry = row.entry.clone();
            (
                lateness,
                Self::of(Row { entry, status, commit, reason, artifact, ..Row::default() }, root),
            )
        };
        let late_work = row.late_work.into_iter().map(late).collect();
        let reason = row.reason.unwrap_or_default();
        let held = (row.status == Status::Held).then(|| reason.clone());
        let unfit = held.clone().map_or(Unfit::Uncollected(reason), Unfit::Doubt);
        Self {
            folder: root.join(manifest::folder_name(&row.entry)),
            id: row.entry,
            commit: row.commit,
            artifact: row.artifact.ok_or(unfit),
            held,
            decision: row.decision,
            late_work,
        }
    }

    /// Passes on what was read from the artifact's file, and what `open` makes of it. It could play
    /// when it was collected, so any difference is no student's doing.
    pub fn confirm<T>(
        &self,
        read: Result<Vec<u8>, Blame<Unfit>>,
        open: impl FnOnce(&[u8]) -> Result<T, Blame<Unfit>>,
    ) -> Result<(Vec<u8>, T), HostError> {
        let cause = match read.and_then(|bytes| open(&bytes).map(|opened| (bytes, opened))) {
            Ok(file) if self.artifact.as_ref().is_ok_and(|artifact| artifact.is(&file.0)) => {
                return Ok(file);
            }
            Ok(_) => "its bytes differ".into(),
            Err(blame) => blame.of_entry()?.to_string(),
        };
        Err(HostError::Collection { folder: Label::of_path(&self.folder), cause })
    }
}
