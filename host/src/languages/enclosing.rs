//! The project that a file or folder is only a part of.

use std::path::{Component, Path, PathBuf};

use super::registry::LANGUAGES;

/// The project in whose `src` the folder lies, as a path that starts as `folder` does.
pub fn project_around(folder: &Path) -> Option<PathBuf> {
    let whole = dunce::canonicalize(folder).ok()?;
    let is_source_root =
        |part: &Path| part.ends_with("src") && part.parent().is_some_and(is_project);
    Some(above(folder, whole.ancestors().position(is_source_root)? + 1))
}

/// The project of which the folder is a package, so that other code than its own may be meant to play.
pub fn project_of_package(folder: &Path) -> Option<PathBuf> {
    let whole = dunce::canonicalize(folder).ok().filter(|whole| !whole.join(".git").exists())?;
    match LANGUAGES.iter().map(|language| language.package_depth(&whole)).max()? {
        0 => None,
        // A student's own folder may be called like the course's package.
        1 => project_around(folder),
        depth => project_around(folder).or_else(|| Some(above(folder, depth))),
    }
}

fn above(folder: &Path, levels: usize) -> PathBuf {
    let mut top = PathBuf::from(folder);
    for _ in 0..levels {
        match top.components().next_back() {
            Some(Component::Normal(_)) if !top.is_symlink() => _ = top.pop(),
            Some(Component::CurDir) => top = "..".into(),
            _ => top.push(".."),
        }
    }
    or_here(top)
}

/// The project that a file belongs to.
pub(super) fn project_of(file: &Path) -> Option<PathBuf> {
    let folder = or_here(file.parent()?.into());
    project_around(&folder).or_else(|| is_project(&folder).then_some(folder))
}

/// Whether `folder` itself is the top of a project.
pub fn is_project(folder: &Path) -> bool {
    LANGUAGES.iter().any(|language| language.is_project(folder))
}

fn or_here(folder: PathBuf) -> PathBuf {
    if folder.as_os_str().is_empty() { ".".into() } else { folder }
}
