//! A scratch copy of one submission. Every file of a student's is written here and nowhere else,
//! so this is where the limits are kept, and no link or path leads out.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf};

use tempfile::TempDir;

use super::error::{Flaw, Trouble};
use crate::support::digest::Digest;
use crate::support::files::{FileError, InFile};
use crate::support::text::Label;

/// In bytes, unpacked. It also bounds what one fetch brings.
pub(super) const LARGEST_SUBMISSION: u64 = 256 << 20;
/// Folders and links count too.
pub(super) const MOST_FILES: usize = 20_000;
pub(super) const DEEPEST: usize = 32;
pub(super) const MOST_NESTED_ZIPS: usize = 3;

const CHUNK_BYTES: u64 = 1 << 20;

/// The files so far. They are deleted when it is dropped.
pub(super) struct Tree {
    folder: TempDir,
    digests: BTreeMap<PathBuf, Digest>,
    bytes: u64,
    items: usize,
    /// The first link or submodule, none of which is followed.
    pub passed_over: Option<Label>,
}

/// Whether a path is something that tools leave beside a project, and no part of it.
pub(super) fn is_clutter(path: &Path) -> bool {
    let mut is_source = false;
    path.iter().map(|part| part.to_string_lossy()).any(|part| {
        is_source |= part == "src";
        part.starts_with("._")
            || part.eq_ignore_ascii_case(".git")
            || matches!(&*part, "__MACOSX" | ".DS_Store")
            || (part == "target" && !is_source)
    })
}

pub(super) fn label(path: &Path) -> Label {
    Label::at_most(120, &path.to_string_lossy())
}

impl Tree {
    pub fn new_in(scratch: &Path) -> Result<Self, FileError> {
        let folder = TempDir::new_in(scratch).in_file(scratch)?;
        Ok(Self { folder, digests: BTreeMap::new(), bytes: 0, items: 0, passed_over: None })
    }

    pub fn root(&self) -> &Path {
        self.folder.path()
    }

    /// Its files' paths from the root, in order.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.digests.keys().map(PathBuf::as_path)
    }

    /// What is the same for two trees with the same files.
    pub fn digest(&self) -> String {
        let parts = self.digests.iter().map(|(path, digest)| {
            [path.as_os_str().as_encoded_bytes(), b"\0", &digest.first::<32>()].concat()
        });
        Digest::of(parts).hex(32)
    }

    /// Counts a file, folder or link against the limits, and checks its path.
    pub fn admit(&mut self, path: &Path) -> Result<(), Flaw> {
        self.items += 1;
        if !path.components().all(|part| matches!(part, Component::Normal(_))) {
            Err(Flaw::Outside(label(path)))
        } else if path.components().count() > DEEPEST {
            Err(Flaw::TooDeep)
        } else if self.items > MOST_FILES {
            Err(Flaw::TooManyFiles)
        } else {
            Ok(())
        }
    }

    /// Fails if files of these sizes would not fit into an empty tree.
    pub fn check_room(sizes: impl ExactSizeIterator<Item = u64>) -> Result<(), Flaw> {
        if sizes.len() > MOST_FILES {
            Err(Flaw::TooManyFiles)
        } else if sizes.fold(0, u64::saturating_add) > LARGEST_SUBMISSION {
            Err(Flaw::TooLarge)
        } else {
            Ok(())
        }
    }

    /// Notes a link, a device or a submodule.
    pub fn pass_over(&mut self, path: &Path) -> Result<(), Flaw> {
        self.passed_over.get_or_insert_with(|| label(path));
        self.admit(path)
    }

    /// Writes a file that claims to have `size` bytes. The claim only serves to refuse it sooner.
    pub fn add(&mut self, path: &Path, size: u64, mut contents: impl Read) -> Result<(), Trouble> {
        self.admit(path)?;
        if self.bytes.saturating_add(size) > LARGEST_SUBMISSION {
            return Err(Flaw::TooLarge.into());
        }
        let target = self.root().join(path);
        let mut file = self.create(path)?;
        let (mut digest, mut chunk) = (Digest::of([""]), Vec::new());
        loop {
            chunk.clear();
            let read = contents.by_ref().take(CHUNK_BYTES).read_to_end(&mut chunk);
            if read.map_err(|error| Flaw::unreadable(&label(path), error))? == 0 {
                break;
            }
            self.bytes += chunk.len() as u64;
            if self.bytes > LARGEST_SUBMISSION {
                return Err(Flaw::TooLarge.into());
            }
            file.write_all(&chunk).in_file(&target)?;
            digest = Digest::of([&digest.first::<32>()[..], &chunk]);
        }
        self.digests.insert(path.into(), digest);
        Ok(())
    }

    /// Takes a file out, and gives it opened.
    pub fn take(&mut self, path: &Path) -> Result<File, FileError> {
        self.digests.remove(path);
        let path = self.root().join(path);
        File::open(&path).and_then(|file| fs::remove_file(&path).map(|()| file)).in_file(&path)
    }

    fn create(&mut self, path: &Path) -> Result<File, Trouble> {
        let target = self.root().join(path);
        let folder = target.parent().unwrap_or(&target);
        // A zip need not list its folders.
        self.items += folder.ancestors().take_while(|folder| !folder.exists()).count();
        let created = fs::create_dir_all(folder).and_then(|()| File::create_new(&target));
        created.map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists
            | ErrorKind::NotADirectory
            | ErrorKind::InvalidFilename
            | ErrorKind::InvalidInput => Flaw::BadPath(label(path)).into(),
            // A full disk is no student's doing.
            _ => FileError::new(&target, error).into(),
        })
    }
}
