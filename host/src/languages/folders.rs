//! What a folder holds, in whichever language.

use std::fs;
use std::path::{Path, PathBuf};

use super::enclosing::is_project;
use super::files::{is_ready, is_source, runtime_of};
use super::registry::LANGUAGES;
use crate::build::project::{files_in, folders_from};
use crate::build::template::NAME;
use crate::build::{search, unrecognised};
use crate::model::GameRef;
use crate::support::files::has_extension;

/// Whether there is a project in `folder` or below it.
pub fn holds_project(folder: &Path) -> bool {
    folders_from(folder).any(|folder| is_project(&folder))
}

/// The projects in and below `folder` that may be the one that its author means, from the top down.
pub fn projects_in(folder: &Path) -> Vec<PathBuf> {
    search::projects_in(folder, &LANGUAGES)
}

/// Whether a file that was found in a folder is an entry by itself, once it has been built.
pub fn is_lone_entry(path: &Path) -> bool {
    LANGUAGES.iter().any(|language| language.builds_file(path) && language.looks_like_entry(path))
}

/// The source files at the top of `folder` that may each be an entry, unless one heads a project.
pub fn lone_entries_in(folder: &Path) -> Vec<PathBuf> {
    let mut files = files_in(folder);
    if files.iter().any(|path| LANGUAGES.iter().any(|language| language.heads_project(path))) {
        return Vec::new();
    }
    files.retain(|path| is_source(path) && is_lone_entry(path));
    files
}

/// Whether `folder` is for the builder to judge: it holds a project, or other source code and
/// nothing that can play.
pub fn holds_sources(folder: &Path) -> bool {
    if holds_project(folder) {
        return true;
    }
    let files = unrecognised::files_below(folder);
    let can_play = |path: &PathBuf| {
        is_ready(path) || runtime_of(path).is_some_and(|runtime| !runtime.is_tool(path))
    };
    unrecognised::first_source(&files, &LANGUAGES).is_some() && !files.iter().any(can_play)
}

/// Whether the file that holds a new entry's strategy is as `joust new` wrote it, under any name.
pub fn is_starter(game: GameRef, root: &Path, files: &[&Path]) -> bool {
    LANGUAGES.iter().any(|language| {
        language.templates().iter().any(|template| {
            let Some(project) = (template.project)(game) else { return false };
            let (strategy, text) = &project.strategy;
            let is_given = |path: &Path| {
                path.ends_with(strategy) || project.others.iter().any(|(it, _)| path.ends_with(it))
            };
            let is_own =
                |path: &&Path| has_extension(path, language.extensions()) && !is_given(path);
            let is_unchanged =
                |path: &&Path| path.ends_with(strategy) && is_filled_in(&root.join(path), text);
            !(template.allows_entry_beside && files.iter().any(is_own))
                && files.iter().any(is_unchanged)
        })
    })
}

/// Whether the file at `path` has the text of `starter`, with any name in it.
fn is_filled_in(path: &Path, starter: &str) -> bool {
    let text = fs::read_to_string(path).unwrap_or_default().replace("\r\n", "\n");
    let Some((before, after)) = starter.split_once(NAME) else { return text == starter };
    let name = text.strip_prefix(before).and_then(|rest| rest.strip_suffix(after));
    name.is_some_and(|name| !name.contains('"'))
}
