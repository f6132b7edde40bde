//! A checksum of all that a folder holds, kept in that folder.

use std::path::Path;
use std::{fs, io};

use walkdir::WalkDir;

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
    for item in WalkDir::new(folder) {
        let item = item?;
        let (path, kind) = (item.path().strip_prefix(folder).unwrap_or(folder), item.file_type());
        if !kind.is_dir() && path != SEAL {
            let bytes = if kind.is_file() { fs::read(item.path())? } else { Vec::new() };
            lines.push(format!("{} {} {}\n", path.display(), bytes.len(), crc32fast::hash(&bytes)));
        }
    }
    lines.sort();
    Ok(Digest::of(lines).hex(64))
}
