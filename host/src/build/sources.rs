//! The files that a compiler gets. They are read once, so what is hashed is what is compiled.

use std::collections::{BTreeMap, HashMap};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::cache;
use super::project;
use crate::model::{Blame, HostError, Unfit};
use crate::os;
use crate::support::digest::Digest;
use crate::support::encoding::without_mark;
use crate::support::text::Label;

const MOST_BYTES: u64 = 64 << 20;

/// Files by their paths from the top of the project.
#[derive(Debug, Default)]
pub struct Sources {
    files: BTreeMap<PathBuf, Vec<u8>>,
    bytes: u64,
}

impl Sources {
    /// Reads the files at `paths` under `root`, and each of `others` whose name one of them quotes,
    /// as `#include` and `include_str!` do. So a README counts only if the code asks for it.
    pub fn read<'a>(
        root: &Path,
        paths: impl IntoIterator<Item = &'a PathBuf>,
        others: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<Self, Blame<Unfit>> {
        let mut unnamed: HashMap<&[u8], Vec<&PathBuf>> = HashMap::new();
        for path in others {
            let name = path.file_name().unwrap_or_default().as_encoded_bytes();
            unnamed.entry(name).or_default().push(path);
        }
        let mut sources = Self::default();
        let mut wanted: Vec<_> = paths.into_iter().collect();
        while let Some(path) = wanted.pop() {
            if !sources.files.contains_key(path) {
                let bytes = read_file(root, path, MOST_BYTES.saturating_sub(sources.bytes))?;
                wanted
                    .extend(quoted_names(&bytes).filter_map(|name| unnamed.remove(name)).flatten());
                sources.add(path.clone(), bytes);
            }
        }
        Ok(sources)
    }

    /// Adds a file, or replaces one.
    pub fn add(&mut self, path: PathBuf, bytes: Vec<u8>) {
        self.bytes += bytes.len() as u64;
        self.files.insert(path, bytes);
    }

    /// Adds all the files of `other`.
    pub fn extend(&mut self, other: Self) {
        self.bytes += other.bytes;
        self.files.extend(other.files);
    }

    /// Each path with its contents, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        self.files.iter().map(|(path, bytes)| (path.as_path(), bytes.as_slice()))
    }

    /// The hash of every path and byte.
    pub fn digest(&self) -> Digest {
        let parts =
            self.iter().flat_map(|(path, bytes)| [path.as_os_str().as_encoded_bytes(), bytes]);
        Digest::of(parts.map(|part| Digest::of([part]).first::<32>()))
    }

    /// The hash of the contents, in any order and with any line ends.
    pub fn code_digest(&self) -> Digest {
        let mut digests: Vec<_> = self.file_digests().collect();
        digests.sort_unstable();
        Digest::of(digests)
    }

    /// The hash of each file's contents, with any line ends.
    pub(super) fn file_digests(&self) -> impl Iterator<Item = [u8; 32]> {
        self.files.values().map(|bytes| {
            let text = without_mark(bytes).trim_ascii_end();
            Digest::of(text.split(|&byte| byte == b'\r')).first()
        })
    }

    pub(super) fn write_to(&self, folder: &Path) -> Result<(), HostError> {
        self.iter().try_for_each(|(path, bytes)| cache::write(&folder.join(path), bytes))
    }
}

/// A regular file of the project's, of up to `most` bytes.
pub fn read_file(root: &Path, path: &Path, most: u64) -> Result<Vec<u8>, Blame<Unfit>> {
    let (full, failed) = (root.join(path), |error| project::unreadable(path, &error));
    if !full.symlink_metadata().map_err(failed)?.is_file() {
        return Err(Unfit::LinkedSource(Label::of_path(path)).into());
    }
    let mut bytes = Vec::new();
    let file = os::open_without_waiting(&full, false).map_err(failed)?;
    file.take(most + 1).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() as u64 > most {
        let limit = format!("{} MiB of sources", MOST_BYTES >> 20);
        return Err(Unfit::HugeProject(Label::new(&limit)).into());
    }
    Ok(bytes)
}

/// Whatever could be the last part of a path between quotes or angle brackets.
fn quoted_names(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let pieces = text.split_inclusive(|byte| b"\"<>/\n".contains(byte));
    let names = pieces.filter_map(|piece| piece.strip_suffix(b"\"").or(piece.strip_suffix(b">")));
    names.map(|name| name.strip_suffix(b"\\").unwrap_or(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_named_only_in_quotes() {
        let text =
            br#"#include <a.h> include_str!("../b c.txt") ".incbin \"d\"" // See README.md."#;
        let names: Vec<_> = quoted_names(text).collect();
        assert!([&b"a.h"[..], b"b c.txt", b"d"].iter().all(|name| names.contains(name)));
        assert!(!names.iter().any(|name| name.ends_with(b"README.md")));
    }

    #[test]
    fn a_copy_has_the_same_code_and_another_digest() {
        let one = |path: &str, text: &str| {
            let mut sources = Sources::default();
            sources.add(path.into(), text.into());
            sources
        };
        let (original, copy) = (one("a.c", "x\ny\n"), one("b.c", "\u{feff}x\r\ny"));
        assert_eq!(original.code_digest(), copy.code_digest());
        assert_ne!(original.digest(), copy.digest());
        assert_ne!(original.code_digest(), one("a.c", "x\nz\n").code_digest());
    }
}
