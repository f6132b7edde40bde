//! Finds the projects in a folder, and tells a second one from the parts and copies of the first.

use std::collections::BTreeSet;
use std::iter;
use std::path::{Path, PathBuf};

use super::project::{self, DEEPEST, MOST_FILES, subfolders};
use super::{Language, languages};

/// Where build tools put copies, and where code lies that is not meant to play.
const ASIDE: [&str; 10] =
    ["benches", "bin", "build", "dist", "examples", "out", "target", "test", "testing", "tests"];

/// Whether `folder` itself is the top of a project.
pub fn is_project(folder: &Path) -> bool {
    languages().iter().any(|language| language.is_project(folder))
}

/// Whether there is a project in `folder` or below it.
pub fn holds_project(folder: &Path) -> bool {
    folders_from(folder).any(|folder| is_project(&folder))
}

/// The projects in and below `folder` that may be the one that its author means, from the top down.
pub fn projects_in(folder: &Path) -> Vec<PathBuf> {
    let mut roots: Vec<_> =
        candidates(folder, &languages()).into_iter().map(|found| found.root).collect();
    roots.dedup();
    roots
}

/// Whether a path, from the top of a submission, leads through its tests or a build's output.
pub fn is_aside(path: &Path) -> bool {
    path.iter().any(|name| ASIDE.iter().any(|aside| name.eq_ignore_ascii_case(aside)))
}

/// A folder that is a project in one language.
pub(super) struct Candidate<'a> {
    pub root: PathBuf,
    pub language: &'a dyn Language,
}

/// The same as [`projects_in`], with their languages.
pub(super) fn candidates<'a>(top: &Path, languages: &'a [Box<dyn Language>]) -> Vec<Candidate<'a>> {
    let mut found = Vec::new();
    for root in folders_from(top) {
        let fitting = languages.iter().filter(|language| language.is_project(&root));
        found.extend(
            fitting.map(|language| Candidate { root: root.clone(), language: &**language }),
        );
    }
    let is_in_sight = |one: &Candidate| !is_aside(one.root.strip_prefix(top).unwrap_or(top));
    if found.iter().any(is_in_sight) {
        found.retain(is_in_sight);
    }
    if found.len() > 1 { rivals(found) } else { found }
}

/// `top` and the folders below it, level by level.
pub(super) fn folders_from(top: &Path) -> impl Iterator<Item = PathBuf> {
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

/// What a candidate's own code amounts to.
struct Outline {
    files: BTreeSet<[u8; 32]>,
    defines_entry: bool,
}

impl Outline {
    fn of(Candidate { root, language }: &Candidate) -> Option<Self> {
        let code = language.own_code(root, &project::files_under(root).ok()?).ok()?;
        Some(Self {
            files: code.file_digests().collect(),
            defines_entry: language.defines_entry(&code),
        })
    }
}

/// Leaves out each candidate that has no code but an earlier one's, such as its `src` or a
/// duplicate, and each that has no entry, such as a copy of the API.
fn rivals(found: Vec<Candidate>) -> Vec<Candidate> {
    let mut distinct: Vec<(Candidate, Option<Outline>)> = Vec::new();
    for candidate in found {
        let outline = Outline::of(&candidate);
        let is_part = distinct.iter().any(|(earlier, its)| match (its, &outline) {
            (Some(its), Some(outline)) => outline.files.is_subset(&its.files),
            // Building that one says why it cannot be read.
            (None, _) => candidate.root.starts_with(&earlier.root),
            (Some(_), None) => false,
        });
        if !is_part {
            distinct.push((candidate, outline));
        }
    }
    let has_entry = |outline: &Option<Outline>| outline.as_ref().is_none_or(|it| it.defines_entry);
    let entries = distinct.iter().filter(|(_, outline)| has_entry(outline));
    let entries: Vec<_> = entries.map(|(candidate, _)| candidate.root.clone()).collect();
    let depth = |candidate: &Candidate| candidate.root.iter().count();
    let least = distinct.first().map(|(first, _)| depth(first));
    // The outermost may be the starter around the work, or work in which no entry was recognised.
    distinct.retain(|(candidate, outline)| {
        let is_around =
            |entry: &PathBuf| entry.starts_with(&candidate.root) && *entry != candidate.root;
        let is_outermost = Some(depth(candidate)) == least;
        has_entry(outline)
            || (is_outermost && (entries.is_empty() || entries.iter().any(is_around)))
    });
    distinct.into_iter().map(|(candidate, _)| candidate).collect()
}
