//! A run's own copies of its entries' libraries and jars, which outlast the next collection.
//!
//! A copy is called `REVISION-DIGEST.so` or `.jar`, so its name alone shows whether it is intact.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::Roster;
use crate::entry::manifest::folder_name;
use crate::languages;
use crate::model::Revision;
use crate::support::digest::Digest;
use crate::support::files::{self, FileError, InFile};

/// It is hidden, so that a run which is stored inside a project does not become part of that.
const FOLDER: &str = ".joust-code";

/// The copies in one run's folder. Only the holder of the lock on its log changes them.
#[derive(Debug)]
pub struct KeptCode {
    folder: PathBuf,
    /// By the part of their names that stands for the revision.
    copies: HashMap<String, PathBuf>,
}

impl KeptCode {
    /// Those of the run in `run_folder`, which may have none.
    pub fn of(run_folder: &Path) -> Self {
        let folder = run_folder.join(FOLDER);
        let copies = listing(&folder).filter_map(|path| Some((name_parts(&path)?.0.into(), path)));
        Self { copies: copies.collect(), folder }
    }

    /// The copy of this revision, if there is an intact one.
    pub fn find(&self, revision: &Revision) -> Option<&Path> {
        let path = self.copies.get(&folder_name(revision))?;
        let (_, digest) = name_parts(path)?;
        (path.is_file() && digest_of(&fs::read(path).ok()?) == digest).then_some(path)
    }

    /// Keeps `bytes`, which were read from `original`, as the code of this revision.
    pub fn add(
        &mut self,
        revision: &Revision,
        original: &Path,
        bytes: &[u8],
    ) -> Result<(), FileError> {
        let (stem, extension) =
            (folder_name(revision), languages::kind_of_any(original).extensions[0]);
        let path = self.folder.join(format!("{stem}-{}.{extension}", digest_of(bytes)));
        files::make_folder(&self.folder)?;
        files::write(&path, bytes)?;
        self.copies.insert(stem, path);
        Ok(())
    }

    /// Deletes all but the code of the roster's entries, so that the folder grows only with the class.
    pub fn prune(&self, roster: &Roster) -> Result<(), FileError> {
        let copy = |revision| self.copies.get(&folder_name(revision));
        let wanted: HashSet<_> =
            roster.entries.iter().filter_map(|profile| copy(&profile.revision)).collect();
        listing(&self.folder)
            .filter(|path| !wanted.contains(path))
            .try_for_each(|path| fs::remove_file(&path).in_file(&path))
    }

    /// Gives the run in `folder` the code of the roster's entries, from the runs that it joins.
    pub fn inherit<'a>(
        folder: &Path,
        roster: &Roster,
        shards: impl IntoIterator<Item = &'a Path>,
    ) -> Result<(), FileError> {
        let (mut own, shards): (_, Vec<_>) =
            (Self::of(folder), shards.into_iter().map(Self::of).collect());
        for revision in roster.entries.iter().map(|profile| &profile.revision) {
            if own.find(revision).is_none()
                && let Some(path) = shards.iter().find_map(|shard| shard.find(revision))
            {
                own.add(revision, path, &fs::read(path).in_file(path)?)?;
            }
        }
        own.prune(roster)
    }
}

fn listing(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path())
}

/// The revision and the digest in a copy's name.
fn name_parts(path: &Path) -> Option<(&str, &str)> {
    path.file_stem()?.to_str()?.rsplit_once('-')
}

fn digest_of(bytes: &[u8]) -> String {
    Digest::of([bytes]).hex(32)
}
