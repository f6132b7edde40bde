//! Where a Java project keeps its sources, and which game they are for.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::header::{Header, course_packages};
use crate::build::{Project, Sources, is_aside, project, unrecognised};
use crate::games;
use crate::model::{Blame, GameRef, JavaKit, Unfit};
use crate::support::files::has_extension;
use crate::support::text::Label;

/// Where the packages may start, best first.
const SOURCE_ROOTS: [&str; 3] = ["src/main/java", "src", ""];

/// How many folders down a course's package is searched for a first source.
const DEEPEST_PACKAGE: usize = 3;

/// Kotlin is read too, so that no other class plays in place of one that is written in it.
pub const SOURCE_EXTENSIONS: &[&str] = &["kt", "java"];

/// A game's Java, or why no entry in Java can play it.
pub fn kit(game: GameRef) -> Result<&'static JavaKit, Unfit> {
    let refusal = || {
        Label::new(&format!("{} takes no entries in Java; write it in Rust, C or C++", game.title))
    };
    game.java.as_ref().ok_or_else(|| Unfit::Refused(refusal()))
}

/// The folder in which the packages of the project at `folder` start, as a path from there.
pub fn source_root(folder: &Path) -> Option<&'static Path> {
    let has_sources = |root: &&Path| {
        let is_linked = root
            .ancestors()
            .any(|part| !part.as_os_str().is_empty() && folder.join(part).is_symlink());
        !is_linked && has_placed_source(&folder.join(root), Path::new(""))
    };
    SOURCE_ROOTS.into_iter().map(Path::new).find(has_sources)
}

/// How many of the last folders of this full path are packages.
pub fn package_depth(folder: &Path) -> usize {
    let is_root =
        |root: &Path| has_placed_source(root, folder.strip_prefix(root).unwrap_or(folder));
    let roots = folder.ancestors().enumerate().skip(1);
    roots.filter(|(_, root)| is_root(root)).last().map_or(0, |(depth, _)| depth)
}

/// Whether `folders` under `root` lead to a source for a course that its package line puts there.
/// The package's first folders may be missing, or all of them. A student's own folder may be called
/// like a package too, so its name is not enough.
fn has_placed_source(root: &Path, folders: &Path) -> bool {
    let is_placed = |path: &PathBuf| {
        has_extension(path, &["java"]) && {
            let header = Header::of(&project::glance(path));
            header.course().is_some() && header.fits(folders)
        }
    };
    let goes_on = folders.iter().next().is_none_or(|first| {
        folders.iter().count() < DEEPEST_PACKAGE
            && course_packages().any(|package| first.eq_ignore_ascii_case(package))
    });
    let here = root.join(folders);
    let leads_to_one =
        |inner: &PathBuf| has_placed_source(root, inner.strip_prefix(root).unwrap_or(inner));
    project::files_in(&here).iter().any(is_placed)
        || (goes_on && project::subfolders(&here).iter().any(leads_to_one))
}

/// Those of a project's `files` that lie among its packages, whether they are sources or not.
pub fn source_tree<'a>(top: &Path, files: &'a BTreeSet<PathBuf>) -> Vec<&'a PathBuf> {
    let Some(root) = source_root(top) else { return Vec::new() };
    if !root.as_os_str().is_empty() {
        let is_test = |inner: &Path| inner.starts_with("test") || inner.starts_with("tests");
        return files
            .iter()
            .filter(|path| path.strip_prefix(root).is_ok_and(|inner| !is_test(inner)))
            .collect();
    }
    // At the top, only a package line tells a package's folder from any other.
    let is_placed = |path: &&PathBuf| {
        let folders = path.parent().unwrap_or(root);
        has_extension(path, &["java"])
            && Header::of(&project::glance(&top.join(path))).fits(folders)
    };
    let packages: BTreeSet<_> =
        files.iter().filter(is_placed).filter_map(|path| path.iter().next()).collect();
    let is_among_them =
        |path: &&PathBuf| match path.parent().and_then(|folders| folders.iter().next()) {
            Some(first) => packages.contains(first) && !is_aside(first.as_ref()),
            None => true,
        };
    files.iter().filter(is_among_them).collect()
}

/// The sources in the project's source tree.
pub fn own_sources(top: &Path, files: &BTreeSet<PathBuf>) -> Result<Sources, Blame<Unfit>> {
    let tree = source_tree(top, files).into_iter();
    Sources::read(top, tree.filter(|path| has_extension(path, SOURCE_EXTENSIONS)), [])
}

/// Its `own` sources, and those for its game that lie anywhere else in the submission. Their paths
/// start at the project, or at the submission if one is outside that.
pub fn with_strays(project: &Project, own: &Sources) -> Result<Sources, Blame<Unfit>> {
    let Project { game, submission, root, .. } = project;
    let package = kit(*game)?.package;
    let inner = root.strip_prefix(submission).unwrap_or(root);
    let known: BTreeSet<_> = own.iter().map(|(path, _)| inner.join(path)).collect();
    let mut paths = project::files_under(submission)?;
    paths.retain(|path| {
        has_extension(path, SOURCE_EXTENSIONS)
            && !known.contains(path)
            && !path.parent().is_some_and(is_aside)
            && Header::of(&project::glance(&submission.join(path))).course() == Some(package)
    });
    let strays = Sources::read(submission, &paths, [])?;
    let start =
        if paths.iter().all(|path| path.starts_with(inner)) { inner } else { Path::new("") };
    let own = own.iter().map(|(path, bytes)| (inner.join(path), bytes));
    let mut all = Sources::default();
    for (path, bytes) in own.chain(strays.iter().map(|(path, bytes)| (path.into(), bytes))) {
        all.add(path.strip_prefix(start).unwrap_or(&path).into(), bytes.into());
    }
    Ok(all)
}

/// Why the Java source at `path` is for no course, as the rest of a sentence that starts with it.
pub fn why_foreign(game: GameRef, path: &Path) -> String {
    if !has_extension(path, &["java"]) {
        return unrecognised::unsupported("Kotlin", "Java");
    }
    let Some(kit) = &game.java else {
        return format!(
            "is in Java, which {} does not take; write it in Rust, C or C++",
            game.title
        );
    };
    let (found, wanted) = (Header::of(&project::glance(path)).package, kit.package);
    let place = if found.is_empty() {
        "has no package line".into()
    } else {
        format!("is in the package {}", Label::name(&found))
    };
    format!(
        "{place}, and no file is in the course's package, {wanted}, or imports from it; move your classes to that package"
    )
}

/// Refuses code that has these root packages, if it is for another game than this one.
pub fn check_game(game: GameRef, packages: &BTreeSet<&str>) -> Result<(), Unfit> {
    let own = kit(game)?.package;
    if packages.contains(own) {
        return Ok(());
    }
    for other in games::kinds() {
        let Some(kit) = &other.java else { continue };
        if packages.contains(kit.package) {
            return Err(Unfit::OtherGame(Label::name(&other.to_string())));
        }
        if let Some(earlier) = kit.earlier_packages.iter().find(|name| packages.contains(*name)) {
            return Err(Unfit::EarlierGame {
                found: Label::name(earlier),
                wanted: Label::name(own),
            });
        }
    }
    Ok(())
}
