//! A scratch copy of one submission. Every file of a student's is written here and nowhere else,
//! so this is where the limits are kept, and no link or path leads out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf};

use tempfile::TempDir;

use super::error::{Attempt, SubmissionError};
use super::limits::{DEEPEST, LARGEST_SUBMISSION, MOST_FILES};
use crate::support::digest::Digest;
use crate::support::files::{FileError, InFile};
use crate::support::text::Label;

const CHUNK_BYTES: u64 = 1 << 20;
const LFS_POINTER_START: &[u8] = b"version https://git-lfs.github.com/spec/";

/// The files so far. They are deleted when it is dropped.
pub(super) struct Tree {
    folder: TempDir,
    /// That folder, or the one in it that the tree was narrowed to.
    root: PathBuf,
    digests: BTreeMap<PathBuf, Digest>,
    lfs_pointers: BTreeSet<PathBuf>,
    bytes: u64,
    items: usize,
    /// The first link or submodule, none of which is followed.
    pub passed_over: Option<Label>,
    /// Whether it has files from the disk, for which no checksum of a zip or a commit vouches.
    pub may_be_cut_short: bool,
}

pub(super) fn label(path: &Path) -> Label {
    Label::at_most(120, &path.to_string_lossy())
}

impl Tree {
    pub fn new_in(scratch: &Path) -> Result<Self, FileError> {
        let folder = TempDir::new_in(scratch).in_file(scratch)?;
        Ok(Self {
            root: folder.path().into(),
            folder,
            digests: BTreeMap::new(),
            lfs_pointers: BTreeSet::new(),
            bytes: 0,
            items: 0,
            passed_over: None,
            may_be_cut_short: false,
        })
    }

    /// A new tree with only one of this one's files, and only the room that this one has left.
    pub fn part(&self, path: &Path) -> Attempt<Self> {
        let mut part = Self::new_in(self.folder.path().parent().unwrap_or(&self.root))?;
        let whole = self.root.join(path);
        part.add(
            path.file_name().unwrap_or_default().as_ref(),
            0,
            File::open(&whole).in_file(&whole)?,
        )?;
        part.charge_for(self);
        part.may_be_cut_short = self.may_be_cut_short;
        Ok(part)
    }

    /// Takes over what another tree of the same submission has used of the limits.
    pub fn charge_for(&mut self, other: &Self) {
        (self.bytes, self.items) = (other.bytes, other.items);
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Its files' paths from the root, in order.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.digests.keys().map(PathBuf::as_path)
    }

    /// The same, each with what is the same for two files with the same bytes.
    pub fn digests(&self) -> impl Iterator<Item = (&Path, Digest)> {
        self.digests.iter().map(|(path, digest)| (path.as_path(), *digest))
    }

    /// Those of its files that only say where Git LFS keeps the real one.
    pub fn lfs_pointers(&self) -> impl Iterator<Item = &Path> {
        self.lfs_pointers.iter().map(PathBuf::as_path)
    }

    /// What is the same for two trees with the same files.
    pub fn digest(&self) -> String {
        let parts = self.digests.iter().map(|(path, digest)| {
            [path.as_os_str().as_encoded_bytes(), b"\0", &digest.first::<32>()].concat()
        });
        Digest::of(parts).hex(32)
    }

    /// Counts a file, folder or link against the limits, and checks its path.
    pub fn admit(&mut self, path: &Path) -> Result<(), SubmissionError> {
        self.items += 1;
        if !path.components().all(|part| matches!(part, Component::Normal(_))) {
            Err(SubmissionError::Outside(label(path)))
        } else if path.components().count() > DEEPEST {
            Err(SubmissionError::TooDeep)
        } else if self.items > MOST_FILES {
            Err(SubmissionError::TooManyFiles)
        } else {
            Ok(())
        }
    }

    /// Fails if files of these sizes would not fit into an empty tree.
    pub fn check_room(sizes: impl ExactSizeIterator<Item = u64>) -> Result<(), SubmissionError> {
        if sizes.len() > MOST_FILES {
            Err(SubmissionError::TooManyFiles)
        } else if sizes.fold(0, u64::saturating_add) > LARGEST_SUBMISSION {
            Err(SubmissionError::TooLarge)
        } else {
            Ok(())
        }
    }

    /// Notes a link, a device or a submodule.
    pub fn pass_over(&mut self, path: &Path) -> Result<(), SubmissionError> {
        self.passed_over.get_or_insert_with(|| label(path));
        self.admit(path)
    }

    /// Writes a file that claims to have `size` bytes. The claim only serves to refuse it sooner.
    pub fn add(&mut self, path: &Path, size: u64, mut contents: impl Read) -> Attempt<()> {
        self.admit(path)?;
        if self.bytes.saturating_add(size) > LARGEST_SUBMISSION {
            return Err(SubmissionError::TooLarge.into());
        }
        let target = self.root().join(path);
        let mut file = self.create(path)?;
        let (mut digest, mut chunk) = (Digest::of([""]), Vec::new());
        loop {
            chunk.clear();
            let read = contents.by_ref().take(CHUNK_BYTES).read_to_end(&mut chunk);
            if read.map_err(|error| SubmissionError::reading(&label(path), &error))? == 0 {
                break;
            }
            self.bytes += chunk.len() as u64;
            if self.bytes > LARGEST_SUBMISSION {
                return Err(SubmissionError::TooLarge.into());
            }
            if chunk.starts_with(LFS_POINTER_START) {
                self.lfs_pointers.insert(path.into());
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

    /// Makes one of its folders the root, and forgets all that is outside.
    pub fn narrow(&mut self, folder: &Path) {
        let inside = |path: &Path| path.strip_prefix(folder).ok().map(PathBuf::from);
        self.digests =
            self.digests().filter_map(|(path, digest)| Some((inside(path)?, digest))).collect();
        self.lfs_pointers = self.lfs_pointers().filter_map(inside).collect();
        self.root.extend(folder);
    }

    /// Deletes one of its folders, unless that is gone already.
    pub fn remove_folder(&mut self, folder: &Path) -> Result<(), FileError> {
        self.digests.retain(|path, _| !path.starts_with(folder));
        self.lfs_pointers.retain(|path| !path.starts_with(folder));
        let folder = self.root.join(folder);
        if folder.exists() { fs::remove_dir_all(&folder).in_file(&folder) } else { Ok(()) }
    }

    fn create(&mut self, path: &Path) -> Attempt<File> {
        let target = self.root().join(path);
        let folder = target.parent().unwrap_or(&target);
        // A zip need not list its folders.
        self.items += folder.ancestors().take_while(|folder| !folder.exists()).count();
        let created = fs::create_dir_all(folder).and_then(|()| File::create_new(&target));
        created.map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists
            | ErrorKind::NotADirectory
            | ErrorKind::InvalidFilename
            | ErrorKind::InvalidInput => SubmissionError::BadPath(label(path)).into(),
            // A full disk is no student's doing.
            _ => FileError::new(&target, error).into(),
        })
    }
}
