//! What a file is, by its name, and reading one that is to play.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use super::enclosing::project_of;
use super::registry::{LANGUAGES, RUNTIMES};
use super::{Artifact, ArtifactKind, Purpose, Runtime};
use crate::build::{LARGEST_ARTIFACT, Language, Template};
use crate::model::{Blame, GameRef, HostError, Unfit};
use crate::os;
use crate::support::files::has_extension;
use crate::support::text::Label;

pub(super) fn runtime_of(path: &Path) -> Option<&'static dyn Runtime> {
    RUNTIMES.iter().copied().find(|runtime| has_extension(path, runtime.kind().extensions))
}

/// The kind of artifact that a file's name shows, if any.
pub fn artifact_kind(path: &Path) -> Option<&'static ArtifactKind> {
    runtime_of(path).map(Runtime::kind)
}

/// The same for a file that is to play, whatever its name.
pub fn kind_of_any(path: &Path) -> &'static ArtifactKind {
    runtime_of(path).unwrap_or(RUNTIMES[0]).kind()
}

/// Whether a file is named as one that can play.
pub fn is_artifact(path: &Path) -> bool {
    runtime_of(path).is_some()
}

/// Whether a file is named as one that can play without a build.
pub fn is_ready(path: &Path) -> bool {
    artifact_kind(path).is_some_and(|kind| kind.is_ready)
}

/// Whether a file is named as one that is an entry by itself, once it has been built.
pub fn needs_build(path: &Path) -> bool {
    LANGUAGES.iter().any(|language| language.builds_file(path))
}

/// Whether a file is named as a source file in any language.
pub fn is_source(path: &Path) -> bool {
    LANGUAGES.iter().any(|language| has_extension(path, language.extensions()))
}

/// Whether it is one in a language that Joust does not build on this system.
pub fn is_built_by_hand(path: &Path) -> bool {
    LANGUAGES.iter().any(|it| it.is_built_by_hand() && has_extension(path, it.extensions()))
}

/// Whether a file is named as one that a source includes.
pub fn is_header(path: &Path) -> bool {
    LANGUAGES.iter().any(|language| has_extension(path, language.header_extensions()))
}

/// Whether it is either.
pub fn is_code(path: &Path) -> bool {
    is_source(path) || is_header(path)
}

/// Whether a file belongs in a project from this template: it is in that language, or is no code.
pub fn suits(template: &Template, path: &Path) -> bool {
    let is_its_own = |language: &&dyn Language| {
        language.templates().iter().any(|own| own.names == template.names)
    };
    let mut own = LANGUAGES.iter().map(AsRef::as_ref).filter(is_its_own);
    !is_code(path)
        || own.any(|it| has_extension(path, &[it.extensions(), it.header_extensions()].concat()))
}

/// The entry's name in that of the file at `path`, which is given without its extension.
pub fn entry_name<'a>(path: &Path, stem: &'a str) -> &'a str {
    let prefix = if needs_build(path) { "" } else { kind_of_any(path).prefix };
    stem.strip_prefix(prefix).filter(|rest| !rest.is_empty()).unwrap_or(stem)
}

/// Those of a submission's files that can play. This machine's own libraries put all others aside.
pub fn preferred_artifacts<'a>(files: impl Iterator<Item = &'a Path>) -> Vec<&'a Path> {
    let mut artifacts: Vec<_> = files.filter(|path| is_artifact(path)).collect();
    let is_usual = |path: &&Path| has_extension(path, &RUNTIMES[0].kind().extensions[..1]);
    if artifacts.iter().any(is_usual) {
        artifacts.retain(is_usual);
    }
    artifacts
}

/// Checks the bytes of the file at `path`. It is `None` if that must go through a build first.
pub fn open(game: GameRef, path: &Path, bytes: &[u8]) -> Result<Option<Box<dyn Artifact>>, Unfit> {
    match runtime_of(path) {
        None if needs_build(path) => Ok(None),
        None => RUNTIMES[0].open(game, bytes).map_err(|unfit| match unfit {
            Unfit::NotALibrary => no_entry_by_itself(path),
            other => other,
        }),
        Some(runtime) => runtime.open(game, bytes),
    }
}

/// What to name in place of a file that is no artifact, by its name or by its contents.
fn no_entry_by_itself(path: &Path) -> Unfit {
    let why = match project_of(path) {
        Some(top) => {
            format!("it is one file of a project; name the project's folder, {}", top.display())
        }
        None => "it is not a shared library or a jar; name one, or a project's folder".into(),
    };
    Unfit::Refused(Label::new(&why))
}

/// Each purpose for which the built artifact at `path` has no class, with the reason.
pub fn missing_classes(game: GameRef, path: &Path, bytes: &[u8]) -> Vec<(Purpose, Unfit)> {
    let Ok(Some(artifact)) = open(game, path, bytes) else { return Vec::new() };
    let purposes = [Purpose::Competition, Purpose::Assignment].into_iter();
    purposes.filter_map(|purpose| Some((purpose, artifact.check_purpose(purpose).err()?))).collect()
}

/// The bytes of a file that is to play. Whoever put a link in a folder could point it at a rival's
/// entry, so one is followed only if `follow_link`.
pub fn read_artifact(path: &Path, follow_link: bool) -> Result<Vec<u8>, Blame<Unfit>> {
    let failed = |error: io::Error| {
        if os::is_machines_doing(&error) {
            Blame::Host(HostError::Machine(format!("cannot read {}: {error}", path.display())))
        } else {
            Blame::Entry(Unfit::unreadable(&error))
        }
    };
    if !follow_link && fs::symlink_metadata(path).map_err(failed)?.is_symlink() {
        return Err(Unfit::Link.into());
    }
    let metadata = fs::metadata(path).map_err(failed)?;
    if !metadata.is_file() {
        return Err(Unfit::NotAFile.into());
    }
    let mut bytes = Vec::new();
    if metadata.len() <= LARGEST_ARTIFACT {
        bytes.try_reserve_exact(metadata.len() as usize).map_err(|error| failed(error.into()))?;
        let file = os::open_without_waiting(path, follow_link).map_err(failed)?;
        file.take(LARGEST_ARTIFACT + 1).read_to_end(&mut bytes).map_err(failed)?;
    }
    if metadata.len().max(bytes.len() as u64) > LARGEST_ARTIFACT {
        return Err(Unfit::TooLarge(LARGEST_ARTIFACT >> 20).into());
    }
    Ok(bytes)
}
