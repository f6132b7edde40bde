//! Whether a library is older than the sources that it seems to be built from.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::build::subfolders;
use crate::languages::{is_code, is_project};

/// How far into a project its sources are looked for.
const DEEPEST: usize = 8;

/// A source file that has changed since `library` was written, in the project that the library
/// lies in, or in whose `target` folder.
pub fn newer_source(library: &Path) -> Option<PathBuf> {
    // A file that is its own source cannot be behind it.
    let built = modified(library).filter(|_| !is_code(library))?;
    let library = std::path::absolute(library).ok()?;
    let target = library.ancestors().take(3).find(|folder| folder.ends_with("target"));
    let project = target.unwrap_or(&library).parent().filter(|folder| is_project(folder))?;
    let source = changed_since(built, project, DEEPEST)?;
    Some(source.strip_prefix(project).ok()?.into())
}

fn changed_since(time: SystemTime, folder: &Path, depth: usize) -> Option<PathBuf> {
    let is_newer_code = |path: &PathBuf| is_code(path) && modified(path) > Some(time);
    let paths = fs::read_dir(folder).ok()?.flatten().map(|item| item.path());
    if let Some(path) = paths.filter(is_newer_code).min() {
        return Some(path);
    }
    let depth = depth.checked_sub(1)?;
    subfolders(folder).iter().find_map(|inner| changed_since(time, inner, depth))
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}
