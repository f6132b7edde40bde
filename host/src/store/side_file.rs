//! The JSON files that a run keeps beside its log. Each is replaced all at once.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::games::versioned::{self, Format};
use crate::model::GameRef;
use crate::support::files::FileError;

pub(super) const ALIASES: SideFile = SideFile {
    name: "aliases.json",
    format: Format { name: "joust-aliases", newest: 1 },
    loss: "every alias that has been published",
};

pub(super) const HISTORY: SideFile = SideFile {
    name: "history.json",
    format: Format { name: "joust-history", newest: 1 },
    loss: "the ranks and ratings of earlier nights",
};

pub(super) const SUBMISSIONS: SideFile = SideFile {
    name: "submissions.json",
    format: Format { name: "joust-submissions", newest: 1 },
    loss: "the build logs until the next `joust run`",
};

/// One kind of such file.
pub(super) struct SideFile {
    pub name: &'static str,
    pub format: Format,
    /// What deleting a damaged one would lose.
    pub loss: &'static str,
}

impl SideFile {
    pub fn path_in(&self, folder: &Path) -> PathBuf {
        folder.join(self.name)
    }

    /// What the file in `folder` holds, which is nothing if it is not there.
    pub fn read<T: DeserializeOwned + Default>(&self, folder: &Path) -> Result<T, FileError> {
        let contents = self.format.read(&self.path_in(folder));
        Ok(contents.map_err(|error| self.advise(error))?.unwrap_or_default())
    }

    pub fn advise(&self, error: FileError) -> FileError {
        error.with_advice(&format!(
            "If it is damaged, restore it, or delete it and lose {}",
            self.loss
        ))
    }

    pub fn write(
        &self,
        game: GameRef,
        folder: &Path,
        contents: &impl Serialize,
    ) -> Result<(), FileError> {
        versioned::write(&self.path_in(folder), &self.format.stamped(game, contents))
    }
}
