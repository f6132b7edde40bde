//! A file or a folder that was handed in, on the disk or inside a zip.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use walkdir::{DirEntry, WalkDir};
use zip::ZipArchive;
use zip::read::Config;
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;

use super::error::{Attempt, SubmissionError};
use super::limits::MOST_FILES;
use super::tree::{Tree, label};
use crate::os;
use crate::support::lock;

/// Most members of a zip may be clutter, which the limit on files does not count.
const MOST_MEMBERS: usize = 10 * MOST_FILES;

/// Nothing is read from it until it is listed or copied, and no link in it is followed.
#[derive(Clone, Debug)]
pub(super) enum Item {
    OnDisk(PathBuf),
    /// The members of a zip that lie under one path, each with the rest of its own.
    Zipped(Arc<Mutex<ZipArchive<BufReader<File>>>>, Vec<(PathBuf, usize)>),
}

/// Says of a path whether to leave it out of a copy.
pub(super) type Unwanted = fn(&Path) -> bool;

impl Item {
    /// All that a zip holds.
    pub fn zip(file: File) -> Result<Self, ZipError> {
        let archive = ZipArchive::new(BufReader::new(file))?;
        // What is left of a zip that was cut short may end in a whole one that was stored in it.
        if archive.offset() > 0 {
            return Err(ZipError::InvalidArchive("its end is missing".into()));
        }
        let mut members = Vec::new();
        for (index, (name, raw)) in archive.file_names().zip(archive.file_names_raw()).enumerate() {
            let name = name.ok().filter(|name| !name.contains(char::REPLACEMENT_CHARACTER));
            // Some tools on Windows write their own separator.
            let name = name.map_or_else(|| spelt_out(raw), String::from).replace('\\', "/");
            if !name.ends_with('/') {
                members.push((name.trim_start_matches("./").into(), index));
            }
        }
        Ok(Self::Zipped(Arc::new(Mutex::new(archive)), members))
    }

    /// The same for a student's zip, whose list of members alone could fill the memory.
    pub fn untrusted_zip(file: File, name: &str) -> Result<Self, SubmissionError> {
        if ZipIterable::try_new(&file, Config::default()).is_ok_and(|zip| zip.len() > MOST_MEMBERS)
        {
            return Err(SubmissionError::TooManyFiles);
        }
        Self::zip(file).map_err(|error| zip_error(name, error))
    }

    pub fn is_folder(&self) -> bool {
        match self {
            Self::OnDisk(path) => path.symlink_metadata().is_ok_and(|found| found.is_dir()),
            Self::Zipped(_, members) => {
                members.iter().any(|(rest, _)| rest.iter().next().is_some())
            }
        }
    }

    pub fn is_link(&self) -> bool {
        matches!(self, Self::OnDisk(path) if path.is_symlink())
    }

    /// What a folder holds, by name.
    pub fn children(&self) -> io::Result<BTreeMap<String, Self>> {
        match self {
            Self::OnDisk(folder) => {
                let mut children = BTreeMap::new();
                for item in fs::read_dir(folder)? {
                    let item = item?;
                    // Or a folder that may be listed but not entered would seem to hold only files.
                    item.metadata()?;
                    let mut name = spelt_out(item.file_name().as_encoded_bytes());
                    while children.contains_key(&name) {
                        name.insert(0, '%');
                    }
                    children.insert(name, Self::OnDisk(item.path()));
                }
                Ok(children)
            }
            Self::Zipped(archive, members) => {
                let mut groups: BTreeMap<String, Vec<_>> = BTreeMap::new();
                for (path, index) in members {
                    let mut parts = path.iter();
                    let name = parts.next().unwrap_or_default().to_string_lossy();
                    groups.entry(name.into()).or_default().push((parts.as_path().into(), *index));
                }
                let zipped = |(name, members)| (name, Self::Zipped(archive.clone(), members));
                Ok(groups.into_iter().map(zipped).collect())
            }
        }
    }

    /// Copies what staff have downloaded to the path `to` in `tree`.
    pub fn copy(&self, tree: &mut Tree, to: &Path, is_unwanted: Unwanted) -> Attempt<()> {
        let in_download = |error| match error {
            SubmissionError::Unsupported(what, why) => SubmissionError::Unreadable(what, why),
            error => error.of_a_download(),
        };
        self.extract(tree, to, is_unwanted).map_err(|blame| blame.map_entry(in_download))
    }

    /// The same for what a student has packed, so that any damage in it is their own.
    pub fn extract(&self, tree: &mut Tree, to: &Path, is_unwanted: Unwanted) -> Attempt<()> {
        let (archive, members) = match self {
            Self::OnDisk(path) => {
                tree.may_be_cut_short = true;
                return copy_from_disk(path, tree, to, is_unwanted);
            }
            Self::Zipped(archive, members) => (archive, members),
        };
        for (rest, index) in members {
            let path: PathBuf = to.join(rest).components().collect();
            if is_unwanted(&path) {
                continue;
            }
            let mut archive = lock(archive);
            let file = archive.by_index(*index).map_err(|error| zip_error(&label(&path), error))?;
            if file.is_symlink() {
                tree.pass_over(&path)?;
            } else {
                tree.add(&path, file.size(), file)?;
            }
        }
        Ok(())
    }
}

/// A name as text. One that is not UTF-8 gets `%E9` for each byte outside ASCII, so that two such
/// names stay apart.
fn spelt_out(name: &[u8]) -> String {
    let escape = |mut text: String, &byte: &u8| {
        if byte.is_ascii() {
            text.push(byte.into());
        } else {
            write!(text, "%{byte:02X}").ok();
        }
        text
    };
    str::from_utf8(name).map_or_else(|_| name.iter().fold(String::new(), escape), String::from)
}

fn zip_error(what: &str, error: ZipError) -> SubmissionError {
    match error {
        ZipError::Io(error) => SubmissionError::reading(what, &error),
        error => SubmissionError::reading(what, &error.into()),
    }
}

fn copy_from_disk(from: &Path, tree: &mut Tree, to: &Path, is_unwanted: Unwanted) -> Attempt<()> {
    let place = |item: &DirEntry| -> PathBuf {
        to.iter().chain(item.path().strip_prefix(from).into_iter().flatten()).collect()
    };
    let unreadable = |path: &Path, error: &dyn Display| {
        SubmissionError::unreadable(&path.file_name().unwrap_or_default().to_string_lossy(), error)
    };
    let failed = |error: walkdir::Error| match (error.path(), error.io_error()) {
        (Some(path), Some(cause)) => unreadable(path, cause),
        _ => unreadable(from, &error),
    };
    let walk = WalkDir::new(from).follow_root_links(false).into_iter();
    for item in walk.filter_entry(|item| !is_unwanted(&place(item))) {
        let item = item.map_err(failed)?;
        if item.file_type().is_file() {
            let size = item.metadata().map_err(failed)?.len();
            let file = os::open_without_waiting(item.path(), false);
            tree.add(&place(&item), size, file.map_err(|error| unreadable(item.path(), &error))?)?;
        } else if item.file_type().is_dir() {
            tree.admit(&place(&item))?;
        } else {
            tree.pass_over(&place(&item))?;
        }
    }
    Ok(())
}
