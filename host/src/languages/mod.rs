//! What the rest of the host may ask about entries' files, without knowing their languages.

mod artifact;

use std::fs;
use std::path::Path;

pub use self::artifact::ArtifactKind;
use crate::entry::build::{BuiltJar, Purpose, is_jar};
use crate::model::{GameRef, Unfit};
use crate::support::files::has_extension;

/// Whether a file is named as one that can play.
pub fn is_artifact(path: &Path) -> bool {
    ArtifactKind::of(path).is_some()
}

/// Whether a file is named as a source file in any language.
pub fn is_source(path: &Path) -> bool {
    has_extension(path, &["c", "cc", "cpp", "cxx", "java", "kt", "rs"])
}

/// Whether a file is named as one that a source includes.
pub fn is_header(path: &Path) -> bool {
    has_extension(path, &["h", "hh", "hpp", "hxx", "inc"])
}

/// Whether it is either.
pub fn is_code(path: &Path) -> bool {
    is_source(path) || is_header(path)
}

/// Those of a submission's files that can play. This machine's own libraries put all others aside.
pub fn preferred_artifacts<'a>(files: impl Iterator<Item = &'a Path>) -> Vec<&'a Path> {
    let mut artifacts: Vec<_> = files.filter(|path| is_artifact(path)).collect();
    let is_usual = |path: &&Path| has_extension(path, &ArtifactKind::usual().extensions[..1]);
    if artifacts.iter().any(is_usual) {
        artifacts.retain(is_usual);
    }
    artifacts
}

/// Each purpose for which the built artifact at `path` has no class, with the reason.
pub fn missing_classes(game: GameRef, path: &Path, bytes: &[u8]) -> Vec<(Purpose, Unfit)> {
    let (true, Ok(Some(jar))) = (is_jar(path), BuiltJar::open(game, bytes)) else {
        return Vec::new();
    };
    let purposes = [Purpose::Competition, Purpose::Assignment].into_iter();
    purposes.filter_map(|purpose| Some((purpose, jar.class_for(purpose).err()?))).collect()
}

/// Whether the file that holds a new entry's strategy is as `joust new` wrote it, under any name.
pub fn is_starter(game: GameRef, root: &Path, files: &[&Path]) -> bool {
    let native = game
        .starter
        .iter()
        .flat_map(|it| [("src/lib.rs", it.rust), ("entry.c", it.c), ("entry.cpp", it.c)]);
    let mut starters: Vec<_> = native.collect();
    let java = game.java.as_ref().map_or(&[][..], |kit| kit.starter);
    // In Java, the work may be in a class beside the starter's.
    let is_java = |path: &&Path| has_extension(path, &["java"]);
    let is_given = |path: &Path| java.iter().any(|(name, _)| path.ends_with(name));
    if files.iter().copied().filter(is_java).all(is_given) {
        starters.extend(java.first());
    }
    let mut strategies = files.iter().copied().filter_map(|path| {
        let (_, starter) = starters.iter().find(|(name, _)| path.ends_with(name))?;
        Some((root.join(path), *starter))
    });
    strategies.any(|(path, starter)| {
        let text = fs::read_to_string(path).unwrap_or_default().replace("\r\n", "\n");
        let Some((before, after)) = starter.split_once("{{name}}") else { return text == starter };
        let name = text.strip_prefix(before).and_then(|rest| rest.strip_suffix(after));
        name.is_some_and(|name| !name.contains('"'))
    })
}
