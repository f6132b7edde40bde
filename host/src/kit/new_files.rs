//! Writing several files, all or none, and none over another.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::support::files::FileError;

/// Files and folders that are removed again, unless they are [kept](Self::keep).
#[derive(Debug, Default)]
pub struct NewFiles {
    made: Vec<PathBuf>,
}

impl NewFiles {
    /// Writes a file that must not exist, and the folders above it.
    pub fn add(&mut self, path: &Path, text: &str) -> Result<(), FileError> {
        let mut folders: Vec<_> = path.ancestors().skip(1).collect();
        folders.retain(|folder| !folder.as_os_str().is_empty());
        for folder in folders.into_iter().rev().filter(|folder| !folder.is_dir()) {
            fs::create_dir(folder).map_err(|error| refusal(folder, &error))?;
            self.made.push(folder.to_owned());
        }
        let mut file = File::create_new(path).map_err(|error| refusal(path, &error))?;
        self.made.push(path.to_owned());
        file.write_all(text.as_bytes()).map_err(|error| refusal(path, &error))
    }

    pub fn keep(mut self) {
        self.made.clear();
    }
}

impl Drop for NewFiles {
    fn drop(&mut self) {
        for path in self.made.iter().rev() {
            if let Err(error) = fs::remove_file(path).or_else(|_| fs::remove_dir(path)) {
                log::warn!("{}: cannot remove it again: {error}", path.display());
            }
        }
    }
}

fn refusal(path: &Path, error: &io::Error) -> FileError {
    if error.kind() == ErrorKind::AlreadyExists {
        FileError::new(path, "it exists already, so nothing was written; choose another folder")
    } else {
        FileError::new(path, format!("cannot write it, so nothing was written: {error}"))
    }
}
