//! Finds the projects in a folder, and tells a second one from the parts and copies of the first.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::project::{self, folders_from, is_aside};
use super::{Language, Languages, NamedClasses, Project, unrecognised};
use crate::games::loaded;
use crate::model::{Blame, GameRef, Unfit};
use crate::support::files::has_extension;
use crate::support::text::Label;

/// The one project that a folder holds, or that a file is. For the stand-in of all loaded games, that
/// is a game, whose folder may hold entries too.
pub(super) fn find<'a>(
    game: GameRef,
    submission: &Path,
    languages: &'a Languages,
) -> Result<(Project, &'a dyn Language), Blame<Unfit>> {
    let project = |root, files| {
        let (submission, classes) = (submission.into(), NamedClasses::default());
        Project { game, submission, root, files, classes }
    };
    if !submission.is_dir()
        && let (Some(root), Some(name)) = (submission.parent(), submission.file_name())
        && let Some(language) = languages.iter().find(|language| language.builds_file(submission))
    {
        return Ok((project(root.into(), [name.into()].into()), &**language));
    }
    fs::read_dir(submission).map_err(|error| project::unreadable("its folder".as_ref(), &error))?;
    let name = |root: &Path| match root.strip_prefix(submission) {
        Ok(inner) if inner.as_os_str().is_empty() => Label::new("."),
        inner => Label::of_path(inner.unwrap_or(root)),
    };
    let is_game = game == loaded::stand_in();
    let found = if is_game {
        projects_at(submission, languages)
    } else {
        candidates(submission, languages)
    };
    match &found[..] {
        [] => match only_source(submission, languages) {
            Some(file) => find(game, &file, languages),
            None => Err(unrecognised::cause(game, submission, languages).into()),
        },
        [Found { root, language }] => {
            Ok((project(root.clone(), project::files_under(root)?), *language))
        }
        [first, second, ..] if first.root == second.root => {
            Err(Unfit::SeveralLanguages(name(&first.root)).into())
        }
        [first, second, ..] => {
            Err(Unfit::SeveralProjects(name(&first.root), name(&second.root)).into())
        }
    }
}

/// The one source file that a folder holds, if that can be built by itself.
fn only_source(folder: &Path, languages: &Languages) -> Option<PathBuf> {
    let mut files = unrecognised::files_below(folder);
    files
        .retain(|path| languages.iter().any(|language| has_extension(path, language.extensions())));
    let is_built = |path: &PathBuf| languages.iter().any(|language| language.builds_file(path));
    let only = files.pop().filter(|path| files.is_empty() && is_built(path));
    only.filter(|_| !unrecognised::holds_archive(folder))
}

/// The projects in and below `folder` that may be the one that its author means, from the top down.
pub fn projects_in(folder: &Path, languages: &Languages) -> Vec<PathBuf> {
    let mut roots: Vec<_> =
        candidates(folder, languages).into_iter().map(|found| found.root).collect();
    roots.dedup();
    roots
}

/// A folder that is a project in one language.
struct Found<'a> {
    root: PathBuf,
    language: &'a dyn Language,
}

/// The same as [`projects_in`], with their languages.
fn candidates<'a>(top: &Path, languages: &'a Languages) -> Vec<Found<'a>> {
    let mut found: Vec<_> =
        folders_from(top).flat_map(|root| projects_at(&root, languages)).collect();
    let is_in_sight = |one: &Found| !is_aside(one.root.strip_prefix(top).unwrap_or(top));
    if found.iter().any(is_in_sight) {
        found.retain(is_in_sight);
    }
    if found.len() > 1 { rivals(found) } else { found }
}

/// A folder as a project in each language that takes it for one.
fn projects_at<'a>(root: &Path, languages: &'a Languages) -> Vec<Found<'a>> {
    let fitting = languages.iter().filter(|language| language.is_project(root));
    fitting.map(|language| Found { root: root.into(), language: &**language }).collect()
}

/// What a candidate's own code amounts to.
struct Outline {
    files: BTreeSet<[u8; 32]>,
    defines_entry: bool,
    defines_game: bool,
}

impl Outline {
    fn of(Found { root, language }: &Found) -> Option<Self> {
        let code = language.own_code(root, &project::files_under(root).ok()?).ok()?;
        Some(Self {
            files: code.file_digests().collect(),
            defines_entry: language.defines_entry(&code),
            defines_game: language.defines_game(&code),
        })
    }
}

/// Leaves out each candidate that has no code but an earlier one's, such as its `src` or a
/// duplicate, and each that has no entry, such as a copy of the API or of the course's game.
fn rivals(found: Vec<Found>) -> Vec<Found> {
    let mut distinct: Vec<(Found, Option<Outline>)> = Vec::new();
    for candidate in found {
        let outline = Outline::of(&candidate);
        let is_part = distinct.iter().any(|(earlier, its)| match (its, &outline) {
            (Some(its), Some(outline)) => outline.files.is_subset(&its.files),
            // Building that one says why it cannot be read.
            (None, _) => candidate.root.starts_with(&earlier.root),
            (Some(_), None) => false,
        });
        if !is_part && !outline.as_ref().is_some_and(|it| it.defines_game) {
            distinct.push((candidate, outline));
        }
    }
    let has_entry = |outline: &Option<Outline>| outline.as_ref().is_none_or(|it| it.defines_entry);
    let entries = distinct.iter().filter(|(_, outline)| has_entry(outline));
    let entries: Vec<_> = entries.map(|(candidate, _)| candidate.root.clone()).collect();
    let depth = |candidate: &Found| candidate.root.iter().count();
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
