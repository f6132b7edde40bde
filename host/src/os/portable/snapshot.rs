//! What a worker loads, kept in a temporary file.

use std::io::{self, Write};
use std::path::PathBuf;

use tempfile::{NamedTempFile, TempPath};

/// A private copy of a library.
#[derive(Debug)]
pub struct Snapshot(TempPath);

impl Snapshot {
    /// Keeps `bytes`.
    pub fn new(bytes: &[u8]) -> io::Result<Self> {
        let mut file = NamedTempFile::new()?;
        file.write_all(bytes).map(|()| Self(file.into_temp_path()))
    }

    /// Where a worker finds it.
    pub fn path(&self) -> PathBuf {
        self.0.to_path_buf()
    }
}
