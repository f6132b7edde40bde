//! The JSON files that a run keeps beside its log. Each is replaced all at once.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::games::versioned::Format;
use crate::model::GameRef;
use crate::support::files::{self, FileError, InFile};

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
        let path = self.path_in(folder);
        match path.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(T::default()),
            Ok(found) if !found.is_file() => {
                return Err(FileError::new(&path, "it is not a regular file"));
            }
            _ => {}
        }
        let text = files::decode(&fs::read(&path).in_file(&path)?);
        let contents = text.and_then(|text| {
            self.format.check(&text)?;
            serde_json::from_str(&text).map_err(|error| error.to_string())
        });
        contents.map_err(|why| self.damaged(folder, &why))
    }

    pub fn damaged(&self, folder: &Path, why: &str) -> FileError {
        let cause =
            format!("{why}. If it is damaged, restore it, or delete it and lose {}", self.loss);
        FileError::new(&self.path_in(folder), cause)
    }

    pub fn write(
        &self,
        game: GameRef,
        folder: &Path,
        contents: &impl Serialize,
    ) -> Result<(), FileError> {
        let path = self.path_in(folder);
        files::write(&path, self.format.text(game, contents).in_file(&path)?)
    }
}
