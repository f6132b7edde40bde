//! The project in a folder, and its files. No link is ever followed.

use std::collections::BTreeSet;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{fs, iter};

use walkdir::WalkDir;

use crate::model::{Blame, GameRef, HostError, Unfit};
use crate::os;
use crate::support::clutter::is_never_built;
use crate::support::encoding::decode_lossy;
use crate::support::text::Label;

const MOST_FILES: usize = 20_000;
const DEEPEST: usize = 32;
const LONGEST_PATH: usize = 512;
/// The most that is read of a file to tell whether its folder is a project.
const LONGEST_GLANCE: u64 = 1 << 20;

/// Where build tools put copies, and where code lies that is not meant to play.
const ASIDE: [&str; 10] =
    ["benches", "bin", "build", "dist", "examples", "out", "target", "test", "testing", "tests"];

/// A project whose language is known.
#[derive(Debug)]
pub struct Project {
    /// The game that it is built for.
    pub game: GameRef,
    /// The folder or file that was handed in.
    pub submission: PathBuf,
    /// The top of the project, which is the submission or a folder in it.
    pub root: PathBuf,
    /// Every file and link under the top, as a path from there, but for litter and build products.
    pub files: BTreeSet<PathBuf>,
    /// The classes that the user has named.
    pub classes: NamedClasses,
}

impl Project {
    /// Whether the submission is a single file, which is then its only one.
    pub fn is_one_file(&self) -> bool {
        !self.submission.is_dir()
    }
}

/// The classes that the user has named. The language chooses for a purpose that has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NamedClasses {
    /// The one that competes.
    pub competition: Option<String>,
    /// The one that is graded.
    pub assignment: Option<String>,
}

/// Whether a path, from the top of a submission, leads through its tests or a build's output.
pub fn is_aside(path: &Path) -> bool {
    path.iter().any(|name| ASIDE.iter().any(|aside| name.eq_ignore_ascii_case(aside)))
}

/// `top` and the folders below it, level by level.
pub fn folders_from(top: &Path) -> impl Iterator<Item = PathBuf> {
    let mut level = Vec::new();
    let next_level = move || {
        level = if level.is_empty() {
            vec![top.to_owned()]
        } else {
            level.iter().flat_map(|folder: &PathBuf| subfolders(folder)).take(MOST_FILES).collect()
        };
        Some(level.clone()).filter(|level| !level.is_empty())
    };
    iter::from_fn(next_level).take(DEEPEST).flatten()
}

/// The folders in `folder` that a person made, in order.
pub fn subfolders(folder: &Path) -> Vec<PathBuf> {
    items(folder, fs::FileType::is_dir)
}

/// The files and links in `folder`, in order.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    items(folder, |kind| !kind.is_dir())
}

fn items(folder: &Path, is_wanted: fn(&fs::FileType) -> bool) -> Vec<PathBuf> {
    let items = fs::read_dir(folder).into_iter().flatten().flatten().take(MOST_FILES);
    let wanted = items.filter(|item| {
        item.file_type().is_ok_and(|kind| is_wanted(&kind)) && !is_never_built(&item.path())
    });
    let mut paths: Vec<_> = wanted.map(|item| item.path()).collect();
    paths.sort();
    paths
}

/// The start of a file's text, or nothing if it is no regular file.
pub fn glance(path: &Path) -> String {
    let mut bytes = Vec::new();
    if path.symlink_metadata().is_ok_and(|metadata| metadata.is_file())
        && let Ok(file) = os::open_without_waiting(path, false)
    {
        file.take(LONGEST_GLANCE).read_to_end(&mut bytes).ok();
    }
    decode_lossy(&bytes).into()
}

/// Every file and link under `root`, as a path from there, but for litter.
pub fn files_under(root: &Path) -> Result<BTreeSet<PathBuf>, Blame<Unfit>> {
    let over =
        |limit, what| Blame::Entry(Unfit::HugeProject(Label::new(&format!("{limit} {what}"))));
    let inner = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
    let (mut files, mut items) = (BTreeSet::new(), WalkDir::new(root).min_depth(1).into_iter());
    for count in 1.. {
        let Some(item) = items.next() else { break };
        let item = item.map_err(|error| {
            let folder = inner(error.path().unwrap_or(root));
            unreadable(&folder, &error.into_io_error().unwrap_or(io::ErrorKind::Other.into()))
        })?;
        let (path, is_folder) = (inner(item.path()), item.file_type().is_dir());
        if count > MOST_FILES {
            return Err(over(MOST_FILES, "files"));
        } else if is_never_built(item.path()) {
            if is_folder {
                items.skip_current_dir();
            }
        } else if path.as_os_str().len() > LONGEST_PATH {
            return Err(over(LONGEST_PATH, "bytes in a path"));
        } else if !is_folder {
            files.insert(path);
        } else if item.depth() > DEEPEST {
            return Err(over(DEEPEST, "levels of folders"));
        }
    }
    Ok(files)
}

/// Whose doing it is that the project's file at `path` cannot be read.
pub fn unreadable(path: &Path, error: &io::Error) -> Blame<Unfit> {
    let cause = format!("{}: {error}", path.display());
    if os::is_machines_doing(error) {
        HostError::Build(format!("cannot read {cause}")).into()
    } else {
        Unfit::Unreadable(Label::new(&cause)).into()
    }
}

/// Whether the file's extension is one of `extensions`. As for a compiler, case matters.
pub fn has_exact_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|known| found == *known))
}
