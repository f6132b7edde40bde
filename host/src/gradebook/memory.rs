//! What Joust has written into the uploads of one folder.
//! `docs/reference/formats.md` describes the file.
//!
//! A gradebook does not say who entered a mark, so Joust knows its own by their values.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::book::{is_blank, shows};
use super::upload::{Upload, sha256};
use crate::games::versioned::Format;
use crate::support::files::{self, FileError, InFile};

const FILE_NAME: &str = ".joust-gradebook.json";
const FORMAT: Format = Format { name: "joust-gradebook", newest: 1 };

/// The memory of the folder that one file is in.
pub(super) struct Memory {
    path: PathBuf,
    /// That file's name.
    name: String,
    contents: Contents,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    format: String,
    version: u32,
    /// By the column's title, and then by the row's first id, which a new export has too.
    columns: BTreeMap<String, BTreeMap<String, History>>,
    /// By the file's name.
    uploads: BTreeMap<String, Written>,
}

#[derive(Serialize, Deserialize)]
struct Written {
    sha256: String,
    upload: Upload,
}

/// What has happened to one cell.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct History {
    /// What the last export had.
    seen: String,
    /// Joust's marks that may be in the gradebook now, oldest first. It cannot know which of its
    /// files were uploaded.
    written: Vec<f64>,
}

impl Memory {
    /// It is empty if nothing was written there yet.
    pub fn beside(file: &Path) -> Result<Self, FileError> {
        let file = files::resolved(file);
        let name = file.file_name().unwrap_or_default().to_string_lossy().into();
        let is_device = file.exists() && !file.is_file();
        let path = if is_device { FILE_NAME.into() } else { file.with_file_name(FILE_NAME) };
        let advice = "Without this file, Joust takes its own marks for the staff's. \
            Restore it, or delete it and fill once with --replace";
        let contents = FORMAT.read(&path).map_err(|error| error.with_advice(advice))?;
        let contents = contents.unwrap_or_else(|| Contents {
            format: FORMAT.name.into(),
            version: 1,
            columns: BTreeMap::new(),
            uploads: BTreeMap::new(),
        });
        Ok(Self { path, name, contents })
    }

    /// The histories of a column's cells.
    pub fn column(&mut self, title: &str) -> &mut BTreeMap<String, History> {
        self.contents.columns.entry(title.into()).or_default()
    }

    /// The upload that the file is, if it still has the `bytes` that Joust wrote.
    pub fn into_upload(mut self, bytes: &[u8]) -> Option<Upload> {
        let written = self.contents.uploads.remove(&self.name)?;
        (written.sha256 == sha256(bytes)).then_some(written.upload)
    }

    /// Stores it, with the upload that the file is about to be.
    pub fn save(self, upload: Upload, bytes: &[u8]) -> Result<(), FileError> {
        let Self { path, name, mut contents } = self;
        contents.uploads.retain(|name, _| path.with_file_name(name).exists());
        contents.uploads.insert(name, Written { sha256: sha256(bytes), upload });
        files::write(&path, serde_json::to_string(&contents).in_file(&path)? + "\n")
    }
}

impl History {
    /// Notes what an export has. Marks that this one has replaced can only come back by hand.
    pub fn see(&mut self, cell: &str) {
        if self.seen != cell && !is_blank(cell) {
            let current = self.written.iter().position(|&mark| shows(cell, mark));
            self.written.drain(..current.unwrap_or(self.written.len()));
        }
        self.seen = cell.into();
    }

    pub fn has_written(&self, cell: &str) -> bool {
        self.written.iter().any(|&mark| shows(cell, mark))
    }

    pub fn write(&mut self, mark: f64) {
        self.written.retain(|other| other.total_cmp(&mark).is_ne());
        self.written.push(mark);
    }
}
