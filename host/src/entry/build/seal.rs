//! A checksum of all that a folder holds, kept in that folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::support::digest::Digest;

const SEAL: &str = "seal";

/// Records what `folder` holds now.
pub fn apply(folder: &Path) -> io::Result<()> {
    fs::write(folder.join(SEAL), checksum(folder)?)
}

/// Whether `folder` has a seal, and no file has come, gone or changed since.
pub fn is_intact(folder: &Path) -> bool {
    let sealed = fs::read_to_string(folder.join(SEAL));
    sealed.is_ok_and(|sealed| checksum(folder).is_ok_and(|now| now == sealed))
}

/// It guards against accidents alone, so each file gets a CRC, which is cheap enough for every use.
fn checksum(folder: &Path) -> io::Result<String> {
    let mut lines = Vec::new();
    let mut unread = vec![PathBuf::new()];
    while let Some(inner) = unread.pop() {
        for item in fs::read_dir(folder.join(&inner))? {
            let item = item?;
            let (path, kind) = (inner.join(item.file_name()), item.file_type()?);
            if kind.is_dir() {
                unread.push(path);
            } else if path != Path::new(SEAL) {
                let bytes = if kind.is_file() { fs::read(item.path())? } else { Vec::new() };
                let crc = crc32fast::hash(&bytes);
                lines.push(format!("{} {} {crc}\n", path.display(), bytes.len()));
            }
        }
    }
    lines.sort();
    Ok(Digest::of(lines).hex(64))
}
