//! The folder that a collection writes. New files get new names, and then the manifest is replaced
//! in one step, so the folder is whole at every moment.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::git::Formats;
use crate::entry::manifest::{self, Artifact, FileName, Manifest, Row, WORK_FOLDER};
use crate::model::GameRef;
use crate::store::exclusive;
use crate::support::digest::Digest;
use crate::support::files::{self, FileError, InFile};

/// How many digits of a file's hash are in its name.
const DIGITS: usize = 16;

/// What a file in an entry's folder is.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Artifact,
    Log,
    Sources,
}

impl Kind {
    fn prefix(self) -> &'static str {
        match self {
            Self::Artifact => "entry-",
            Self::Log => "build-",
            Self::Sources => "sources-",
        }
    }
}

/// A folder that nobody else is collecting into.
pub(super) struct Folder {
    root: PathBuf,
    /// Emptied before and after.
    pub scratch: PathBuf,
    pub earlier: Option<Manifest>,
    _lock: File,
}

impl Folder {
    /// The manifest in `root`, if a collection has ever finished there.
    pub fn manifest_in(game: GameRef, root: &Path) -> Result<Option<Manifest>, FileError> {
        let is_there = Manifest::marks(root) && root.join(manifest::FILE_NAME).exists();
        is_there.then(|| Manifest::read(game, root)).transpose()
    }

    /// Makes or takes over the folder, unless something else is in it. If another collection is
    /// under way there, it fails unless it `waits`.
    pub fn open(game: GameRef, root: &Path, waits: bool) -> Result<Self, FileError> {
        if root.exists()
            && !Manifest::marks(root)
            && fs::read_dir(root).in_file(root)?.next().is_some()
        {
            let cause =
                "it holds files that `joust collect` did not write; choose a new or empty --out";
            return Err(FileError::new(root, cause));
        }
        let work = std::path::absolute(root.join(WORK_FOLDER)).in_file(root)?;
        files::make_folder(&work)?;
        let busy = "another joust is collecting into it; wait for that one";
        let lock = work.join("lock");
        let lock = if waits {
            exclusive::await_turn(&lock, root)
        } else {
            exclusive::hold(&lock, root, busy)
        }?;
        let earlier = Self::manifest_in(game, root)?;
        let scratch = work.join("scratch");
        fs::remove_dir_all(&scratch).ok();
        files::make_folder(&scratch)?;
        let folder = Self { root: root.into(), scratch, earlier, _lock: lock };
        Formats::default().make(&folder.empty_repository())?;
        Ok(folder)
    }

    /// A repository to run git in where none is needed, so that it looks for no other.
    pub fn empty_repository(&self) -> PathBuf {
        self.scratch.join("empty")
    }

    /// Where an entry's repository is kept.
    pub fn repository(&self, id: &str) -> PathBuf {
        Self::repository_in(&self.root, id)
    }

    /// The same for one who only reads it, and so need not wait for the folder.
    pub fn repository_in(root: &Path, id: &str) -> PathBuf {
        files::full_path(&root.join(WORK_FOLDER))
            .join("repositories")
            .join(manifest::folder_name(id))
    }

    /// Adds a file to an entry's folder.
    pub fn add(
        &self,
        row: &Row,
        kind: Kind,
        extension: &str,
        bytes: &[u8],
    ) -> Result<FileName, FileError> {
        let name = format!("{}{}.{extension}", kind.prefix(), Digest::of([bytes]).hex(DIGITS));
        let name = FileName::try_from(name).in_file(&self.root)?;
        let path = row.path_of(&self.root, &name);
        if !fs::read(&path).is_ok_and(|there| there == bytes) {
            files::make_folder(&self.root.join(manifest::folder_name(&row.entry)))?;
            files::write(&path, bytes)?;
        }
        Ok(name)
    }

    /// Adds an archive of these files to an entry's folder, if there are any.
    pub fn add_sources<'a>(
        &self,
        row: &Row,
        sources: impl Iterator<Item = (&'a Path, &'a [u8])>,
    ) -> Result<Option<FileName>, FileError> {
        let mut archive = tar::Builder::new(Vec::new());
        for (path, bytes) in sources {
            let mut header = tar::Header::new_gnu();
            header.set_size(bytes.len() as u64);
            header.set_mode(0o644);
            archive.append_data(&mut header, path, bytes).in_file(&self.root)?;
        }
        if archive.get_ref().is_empty() {
            return Ok(None);
        }
        self.add(row, Kind::Sources, "tar", &archive.into_inner().in_file(&self.root)?).map(Some)
    }

    /// Copies what is left of a row's files to the folder of another id.
    pub fn copy_files(&self, row: &Row, id: &str) -> Result<(), FileError> {
        let folder = self.root.join(manifest::folder_name(id));
        for file in files_of(row) {
            let Ok(bytes) = fs::read(row.path_of(&self.root, file)) else { continue };
            files::make_folder(&folder)?;
            files::write(&folder.join(file), bytes)?;
        }
        Ok(())
    }

    /// The bytes of an earlier row's artifact, if they are still as they were written.
    pub fn read(&self, row: &Row, artifact: &Artifact) -> Option<Vec<u8>> {
        fs::read(row.path_of(&self.root, &artifact.file)).ok().filter(|bytes| artifact.is(bytes))
    }

    /// Makes `manifest` the folder's. Unless they are `in_use`, it deletes the files of Joust's that
    /// this does not name.
    pub fn finish(self, manifest: &Manifest, in_use: bool) -> Result<(), FileError> {
        let mut needed = HashSet::new();
        for row in &manifest.entries {
            let own = self.root.join(manifest::folder_name(&row.entry));
            files::make_folder(&own)?;
            needed.insert(own);
        }
        for row in manifest.all_rows() {
            needed.extend(files_of(row).map(|file| row.path_of(&self.root, file)));
        }
        manifest.write(&self.root)?;
        if in_use {
            return Ok(());
        }

        // What cannot be deleted does no harm.
        let rows = manifest.entries.iter().chain(self.earlier.iter().flat_map(Manifest::all_rows));
        for own in rows.map(|row| self.root.join(manifest::folder_name(&row.entry))) {
            for path in fs::read_dir(&own).into_iter().flatten().flatten().map(|item| item.path()) {
                if files::is_draft(&path) || (is_written_by_joust(&path) && !needed.contains(&path))
                {
                    fs::remove_file(path).ok();
                }
            }
            if !needed.contains(&own) {
                fs::remove_dir(own).ok();
            }
        }
        Ok(())
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.scratch).ok();
    }
}

fn files_of(row: &Row) -> impl Iterator<Item = &FileName> {
    let logs = row.late_work.iter().filter_map(|work| work.log.as_ref()).chain(&row.log);
    logs.chain(row.artifacts().flat_map(|artifact| artifact.sources.iter().chain([&artifact.file])))
}

fn is_written_by_joust(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let hash = [Kind::Artifact, Kind::Log, Kind::Sources]
        .iter()
        .find_map(|kind| stem.strip_prefix(kind.prefix()));
    hash.is_some_and(|hash| {
        hash.len() == DIGITS && hash.bytes().all(|byte| byte.is_ascii_hexdigit())
    })
}
