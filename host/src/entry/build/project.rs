//! The project in a folder, and its files. No link is ever followed.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::search::{self, Candidate};
use super::{Language, NamedClasses, unrecognised};
use crate::model::{Blame, GameRef, HostError, Unfit};
use crate::os;
use crate::support::clutter::is_never_built;
use crate::support::text::Label;

pub(super) const MOST_FILES: usize = 20_000;
pub(super) const DEEPEST: usize = 32;
const LONGEST_PATH: usize = 512;
/// The most that is read of a file to tell whether its folder is a project.
const LONGEST_GLANCE: u64 = 1 << 20;

/// A project whose language is known.
#[derive(Debug)]
pub struct Project {
    /// The game that it is built for.
    pub game: GameRef,
    /// The folder that was handed in.
    pub submission: PathBuf,
    /// The top of the project, which is the submission or a folder in it.
    pub root: PathBuf,
    /// Every file and link under the top, as a path from there, but for litter and build products.
    pub files: BTreeSet<PathBuf>,
    /// The Java classes that the user has named.
    pub classes: NamedClasses,
}

impl Project {
    pub(super) fn find<'a>(
        game: GameRef,
        submission: &Path,
        languages: &'a [Box<dyn Language>],
    ) -> Result<(Self, &'a dyn Language), Blame<Unfit>> {
        fs::read_dir(submission).map_err(|error| unreadable(Path::new("its folder"), &error))?;
        let name = |root: &Path| match root.strip_prefix(submission) {
            Ok(inner) if inner.as_os_str().is_empty() => Label::new("."),
            inner => Label::of_path(inner.unwrap_or(root)),
        };
        let (root, language) = match &search::candidates(submission, languages)[..] {
            [] => return Err(unrecognised::cause(game, submission).into()),
            [Candidate { root, language }] => (root.clone(), *language),
            [first, second, ..] if first.root == second.root => {
                return Err(Unfit::SeveralLanguages(name(&first.root)).into());
            }
            [first, second, ..] => {
                return Err(Unfit::SeveralProjects(name(&first.root), name(&second.root)).into());
            }
        };
        let (files, classes) = (files_under(&root)?, NamedClasses::default());
        Ok((Self { game, submission: submission.into(), root, files, classes }, language))
    }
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
    encoding_rs::UTF_8.decode(&bytes).0.into()
}

/// Every file and link under `root`, as a path from there, but for litter.
pub(super) fn files_under(root: &Path) -> Result<BTreeSet<PathBuf>, Blame<Unfit>> {
    let (mut files, mut count) = (BTreeSet::new(), 0);
    let over =
        |limit, what| Blame::Entry(Unfit::HugeProject(Label::new(&format!("{limit} {what}"))));
    let mut folders = vec![PathBuf::new()];
    while let Some(folder) = folders.pop() {
        if folder.iter().count() > DEEPEST {
            return Err(over(DEEPEST, "levels of folders"));
        }
        let failed = |error| unreadable(&folder, &error);
        for item in fs::read_dir(root.join(&folder)).map_err(failed)? {
            let item = item.map_err(failed)?;
            count += 1;
            if count > MOST_FILES {
                return Err(over(MOST_FILES, "files"));
            }
            if is_never_built(&item.path()) {
                continue;
            }
            let path = folder.join(item.file_name());
            if path.as_os_str().len() > LONGEST_PATH {
                return Err(over(LONGEST_PATH, "bytes in a path"));
            }
            if item.file_type().map_err(failed)?.is_dir() {
                folders.push(path);
            } else {
                files.insert(path);
            }
        }
    }
    Ok(files)
}

/// Whose doing it is that the project's file at `path` cannot be read.
pub(super) fn unreadable(path: &Path, error: &io::Error) -> Blame<Unfit> {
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
