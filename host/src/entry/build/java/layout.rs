//! Where a Java project keeps its sources, and which game they are for.

use std::collections::BTreeSet;
use std::path::Path;

use clap::ValueEnum;

use crate::entry::build::project::{self, has_exact_extension};
use crate::games::{GameName, with_game};
use crate::model::{Java, JavaKit, Unfit};
use crate::support::text::Label;

/// Where the packages may start, best first.
const SOURCE_ROOTS: [&str; 3] = ["src/main/java", "src", ""];

/// A game's Java.
pub fn kit(game: GameName) -> JavaKit {
    with_game!(game, G => G::JAVA)
}

/// The folder in which the packages of the project at `folder` start, as a path from there.
pub fn source_root(folder: &Path) -> Option<&'static Path> {
    let has_sources = |root: &&Path| {
        let is_linked = root
            .ancestors()
            .any(|part| !part.as_os_str().is_empty() && folder.join(part).is_symlink());
        !is_linked && !packages_in(&folder.join(root)).is_empty()
    };
    SOURCE_ROOTS.into_iter().map(Path::new).find(has_sources)
}

/// The courses' packages that have a source file under `root`, at their top or one folder down.
pub fn packages_in(root: &Path) -> BTreeSet<&'static str> {
    let has_source = |package: &&str| {
        let top = root.join(package);
        if !top.is_dir() || top.is_symlink() {
            return false;
        }
        let folders = project::subfolders(&top).into_iter().chain([top]);
        let mut files = folders.flat_map(|folder| project::files_in(&folder));
        files.any(|path| has_exact_extension(&path, &["java"]) && declares(&path, package))
    };
    let kits = GameName::value_variants().iter().map(|&game| kit(game));
    let known = kits.flat_map(|kit| kit.earlier_packages.iter().copied().chain([kit.package]));
    known.filter(has_source).collect()
}

/// A student's own folder may be called like a package, too.
fn declares(path: &Path, package: &str) -> bool {
    // UTF-16 has a zero byte beside each letter.
    let text = project::glance(path).replace('\0', "");
    text.split("package").skip(1).any(|rest| rest.trim_start().starts_with(package))
}

/// Refuses code that has these root packages, if it is for another game than this one.
pub fn check_game(game: GameName, packages: &BTreeSet<&str>) -> Result<(), Unfit> {
    let own = kit(game).package;
    if packages.contains(own) {
        return Ok(());
    }
    for &other in GameName::value_variants() {
        let kit = kit(other);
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

/// Whether this file of a project is one of its sources, and no test beside them.
pub fn is_source(root: &Path, path: &Path, package: &str) -> bool {
    let Ok(inner) = path.strip_prefix(root) else { return false };
    let is_placed = if root.as_os_str().is_empty() {
        inner.starts_with(package)
    } else {
        !inner.starts_with("test") && !inner.starts_with("tests")
    };
    is_placed && has_exact_extension(path, &["java"])
}
