//! What a folder on the command line stands for: one project, or many entries.

use std::fs;
use std::path::{Path, PathBuf};

use super::Origin;
use crate::build::unrecognised::ARCHIVE_EXTENSIONS;
use crate::build::{holds_archive, is_aside, subfolders};
use crate::languages::{
    holds_project, holds_sources, is_lone_entry, is_project, is_ready, is_source, lone_entries_in,
    needs_build, project_around, project_of_package, projects_in,
};
use crate::support::files::{FileError, InFile, has_extension};
use crate::support::text::Label;

/// The entry that `folder` is, where a command takes exactly one.
pub(super) fn one_entry(folder: &Path) -> Result<Origin, FileError> {
    let libraries = libraries_in(folder)?;
    refuse_package(folder)?;
    if let Some(top) = project_around(folder) {
        let [part, top] = [folder, &top].map(Label::of_path);
        log::warn!("{part} is only a part of a project; name the project's folder, {top}");
    }
    if !holds_sources(folder) {
        return Err(FileError::new(
            folder,
            "this is a folder with no project in it; name a folder as `joust new` writes it, or a library or a jar",
        ));
    }
    Ok(project(folder, &libraries))
}

/// The entries in `folder`, which is one of the `named` arguments.
pub(super) fn entries_in(folder: &Path, named: &[PathBuf]) -> Result<Vec<Origin>, FileError> {
    refuse_package(folder)?;
    let libraries = libraries_in(folder)?;
    let has_loose_entries = has_loose_entries(folder, named, &libraries);
    if is_project(folder) && !has_loose_entries {
        let mut others = projects_in(folder);
        others.retain(|inner| {
            inner != folder && !named.iter().any(|name| name != folder && inner.starts_with(name))
        });
        if others.len() > 1 {
            let cause = format!(
                "it is a project, and also holds the projects {}. For a class, move the sources at its \
                 top into a folder of their own",
                names(&others)
            );
            return Err(FileError::new(folder, cause));
        }
        return Ok(vec![project(folder, &libraries)]);
    }
    if !holds_project(folder) {
        for inner in subfolders(folder) {
            if !inner.ends_with("deps") && libraries_in(&inner).is_ok_and(|found| !found.is_empty())
            {
                pass_over(&inner, named, "name it too if its libraries are entries");
            }
        }
        return Ok(without_project(folder, libraries));
    }
    if !has_loose_entries && is_one_submission(folder, named) {
        return Ok(vec![project(folder, &libraries)]);
    }
    let mut origins = class_in(folder, named)?;
    let siblings = named.iter().filter(|other| other.parent() == folder.parent());
    if origins.len() > 1 && siblings.filter(|other| is_project(other)).count() >= origins.len() {
        log::warn!(
            "taking each of the {} folders in {} for an entry. If that is one student's folder, name the \
             folder above it instead",
            origins.len(),
            Label::of_path(folder)
        );
    }
    origins.extend(libraries.into_iter().map(Origin::Found));
    Ok(origins)
}

/// Alone, a package would play without the project's other classes and its resources.
fn refuse_package(folder: &Path) -> Result<(), FileError> {
    let Some(top) = project_of_package(folder) else { return Ok(()) };
    let top = Label::of_path(&top);
    Err(FileError::new(
        folder,
        format!("it is one package of a project; name the project's folder, {top}"),
    ))
}

/// Each folder in `folder` as one student's.
fn class_in(folder: &Path, named: &[PathBuf]) -> Result<Vec<Origin>, FileError> {
    let mut origins = Vec::new();
    for inner in subfolders(folder) {
        let libraries = libraries_in(&inner).unwrap_or_default();
        if holds_project(&inner) || (libraries.is_empty() && holds_archive(&inner)) {
            origins.push(project(&inner, &libraries));
        } else {
            origins.extend(without_project(&inner, libraries));
        }
    }
    for path in visible_items(folder)? {
        if is_lone_entry(&path) || (path.is_symlink() && path.is_dir()) {
            // A link gets a row, and is refused as any link in a folder is.
            origins.push(Origin::Found(path));
        } else if path.is_file() && (is_source(&path) || has_extension(&path, ARCHIVE_EXTENSIONS)) {
            pass_over(&path, named, "to play, it must be a project in a folder of its own");
        }
    }
    Ok(origins)
}

/// What a folder with no project stands for. The builder says what is wrong with its sources.
fn without_project(folder: &Path, libraries: Vec<PathBuf>) -> Vec<Origin> {
    if holds_sources(folder) {
        vec![Origin::Project(folder.into())]
    } else if libraries.is_empty() {
        vec![Origin::Empty(folder.into())]
    } else {
        libraries.into_iter().map(Origin::Found).collect()
    }
}

/// Whether a folder is a class in which some entries are single source files.
fn has_loose_entries(folder: &Path, named: &[PathBuf], libraries: &[PathBuf]) -> bool {
    let loose = lone_entries_in(folder).len();
    loose > 0 && !is_one_students(folder, named) && loose + libraries.len() + holders_in(folder) > 1
}

/// Whether a folder with a project below it is one student's, and not a class of one.
fn is_one_submission(folder: &Path, named: &[PathBuf]) -> bool {
    is_one_students(folder, named) && holders_in(folder) == 1
}

/// Whether a folder is a repository, or is named beside another that is a project.
fn is_one_students(folder: &Path, named: &[PathBuf]) -> bool {
    let is_sibling = |other: &&PathBuf| *other != folder && other.parent() == folder.parent();
    [".git", "Cargo.toml"].iter().any(|mark| folder.join(mark).exists())
        || named.iter().filter(is_sibling).any(|other| is_project(other))
}

/// How many of the folders in `folder` hold a project.
fn holders_in(folder: &Path) -> usize {
    let is_holder = |inner: &PathBuf| {
        !is_aside(inner.strip_prefix(folder).unwrap_or(inner)) && holds_project(inner)
    };
    subfolders(folder).into_iter().filter(is_holder).count()
}

fn project(folder: &Path, libraries: &[PathBuf]) -> Origin {
    if !libraries.is_empty() {
        log::warn!(
            "{} plays as built from its sources, since {} may be out of date; to play a library, name it",
            Label::of_path(folder),
            names(libraries)
        );
    }
    Origin::Project(folder.into())
}

fn pass_over(path: &Path, named: &[PathBuf], advice: &str) {
    if !named.iter().any(|other| other == path) {
        let kind = if path.is_dir() { "folder" } else { "file" };
        log::warn!("passing over the {kind} {}; {advice}", Label::of_path(path));
    }
}

fn libraries_in(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut paths = visible_items(folder)?;
    paths.retain(|path| is_ready(path) || is_lone_entry(path));
    // Beside sources, a file that is not ready is more often their part or tool, such as JUnit.
    let has_none_ready = paths.iter().all(|path| needs_build(path));
    if !paths.is_empty() && (is_project(folder) || (has_none_ready && holds_project(folder))) {
        paths.retain(|path| !needs_build(path));
    }
    Ok(paths)
}

fn visible_items(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut paths = Vec::new();
    for item in fs::read_dir(folder).in_file(folder)? {
        let item = item.in_file(folder)?;
        // Archives made on a Mac have a hidden twin of every file.
        if !item.file_name().as_encoded_bytes().starts_with(b".") {
            paths.push(item.path());
        }
    }
    paths.sort();
    Ok(paths)
}

fn names(paths: &[PathBuf]) -> Label {
    let names: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
    Label::new(&names.join(", "))
}
