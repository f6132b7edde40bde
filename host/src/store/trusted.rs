//! The entries that this user lets play where there is no sandbox.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::games::versioned::{self, Format};
use crate::os;
use crate::support::files::{self, FileError};

const FORMAT: Format = Format { name: "joust-trusted", newest: 1 };

/// Entries by their real paths. A folder stands for one project, and not for what lies below it.
#[derive(Debug, Default, Deserialize)]
pub struct Trusted {
    entries: BTreeSet<PathBuf>,
}

impl Trusted {
    /// The user's list, which may be empty.
    pub fn read() -> Result<Self, FileError> {
        let Ok(path) = path() else { return Ok(Self::default()) };
        let advice = "If it is damaged, delete it, and trust your entries again";
        Ok(FORMAT.read(&path).map_err(|error| error.with_advice(advice))?.unwrap_or_default())
    }

    /// Stores the list.
    pub fn write(&self) -> Result<(), FileError> {
        #[derive(Serialize)]
        struct Stored<'a> {
            format: &'a str,
            version: u32,
            entries: &'a BTreeSet<PathBuf>,
        }

        let path = path()?;
        files::make_folder(path.parent().unwrap_or(&path))?;
        versioned::write(&path, &Stored { format: FORMAT.name, version: 1, entries: &self.entries })
    }

    /// All of them, in order.
    pub fn entries(&self) -> &BTreeSet<PathBuf> {
        &self.entries
    }

    /// Whether the entry at `path` is one.
    pub fn contains(&self, path: &Path) -> bool {
        self.entries.contains(&files::resolved(path))
    }

    /// Adds an entry.
    pub fn add(&mut self, path: &Path) {
        self.entries.insert(files::resolved(path));
    }

    /// Takes an entry off the list, and says whether it was there.
    pub fn remove(&mut self, path: &Path) -> bool {
        self.entries.remove(&files::resolved(path))
    }
}

fn path() -> Result<PathBuf, FileError> {
    let name = Path::new("joust").join("trusted.json");
    let folder = os::config_folder();
    folder.map(|it| it.join(&name)).ok_or_else(|| FileError::new(&name, "there is no home folder"))
}
