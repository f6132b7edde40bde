//! Keeps the code that plays in a run, so that its finals can be played whatever comes after.

use std::fs;
use std::path::{Path, PathBuf};

use super::RunError;
use crate::arena::Arena;
use crate::entry::{Candidate, Origin};
use crate::languages;
use crate::model::{HostError, Revision};
use crate::store::{KeptCode, Roster};
use crate::support::files::InFile;

/// Copies what the run in `folder` lacks of its students' code. The candidates have been admitted
/// in `arena`, so nothing is built again.
pub(super) fn keep(
    folder: &Path,
    roster: &Roster,
    candidates: &[Candidate],
    arena: &Arena,
) -> Result<KeptCode, RunError> {
    let mut kept = KeptCode::of(folder);
    for Candidate { id, origin } in candidates {
        let Some(profile) = roster.find(id).map(|index| &roster.entries[index]) else { continue };
        let revision = &profile.revision;
        if origin.path().is_none() || roster.staff.contains(id) || kept.find(revision).is_some() {
            continue;
        }
        match code_of(origin, revision, arena)? {
            Some((path, bytes)) => kept.add(revision, &path, &bytes)?,
            None => log::warn!("{id} is no longer as it was read, so the run keeps no copy of it"),
        }
    }
    Ok(kept)
}

/// The library or jar of `origin` with its bytes, if it still has this revision.
fn code_of(
    origin: &Origin,
    revision: &Revision,
    arena: &Arena,
) -> Result<Option<(PathBuf, Vec<u8>)>, HostError> {
    // A pipe can be read only once.
    let read = |path: PathBuf| {
        let bytes = path.is_file().then(|| fs::read(&path).ok())??;
        Some((path, bytes))
    };
    let played = |code: Revision| origin.parameters().revise(code) == *revision;
    let built = |project: &Path| {
        let build = arena.builder().build_class(arena.game(), project, origin.class())?;
        let is_same = build.identity.is_some_and(|identity| played(identity.revision));
        Ok(build.artifact.ok().filter(|_| is_same).and_then(read))
    };
    match origin.bare() {
        Origin::Collected(collected) => Ok(collected.artifact.as_ref().ok().and_then(|artifact| {
            read(collected.folder.join(&artifact.file)).filter(|(_, bytes)| artifact.is(bytes))
        })),
        Origin::Project(folder) => built(folder),
        Origin::Named(path) | Origin::Found(path) => match read(path.clone()) {
            Some((path, bytes)) if played(Revision::of_file(&bytes)) => Ok(Some((path, bytes))),
            Some(_) if languages::needs_build(path) => {
                built(&dunce::canonicalize(path).in_file(path)?)
            }
            _ => Ok(None),
        },
        _ => Ok(None),
    }
}
