//! Finds the very code that earned each finalist its place.

use std::path::Path;
use std::time::Duration;

use crate::arena::{Arena, Entry, parallel};
use crate::entry::{Candidate, Origin, Parameters, Profile};
use crate::model::{Blame, HostError};
use crate::os;
use crate::store::KeptCode;
use crate::store::finals::Finalist;
use crate::tournament::RunError;

/// An arena, and the finalists that have been admitted to it.
#[derive(Debug)]
pub struct Field {
    pub(super) arena: Arena,
    /// By their indices in the draw.
    entries: Vec<Option<Entry>>,
}

impl Field {
    /// Admits the `wanted` finalists, or names every one that is not as it was. Each is looked for
    /// in the code that the run has `kept`, among the `moved` candidates by its id, and then where
    /// the run found it.
    pub fn admit(
        arena: Arena,
        finalists: &[Finalist],
        wanted: &[usize],
        kept: &KeptCode,
        moved: &[Candidate],
    ) -> Result<Self, RunError> {
        let mut entries: Vec<_> = finalists.iter().map(|_| None).collect();
        let mut problems = Vec::new();
        let profile = |nth: usize| &finalists[wanted[nth]].profile;
        let admit = |nth| {
            let admission = match kept.find(&profile(nth).revision) {
                Some(copy) => admit_copy(&arena, profile(nth), copy),
                None => admit_as_it_was(&arena, profile(nth), moved),
            };
            match admission {
                Ok(entry) => Ok(Ok(entry)),
                Err(blame) => blame.of_entry().map(Err),
            }
        };
        let admissions = parallel::map(arena.jobs(), wanted.len(), &admit)?;
        for (nth, admission) in admissions.into_iter().enumerate() {
            match admission {
                Ok(entry) => entries[wanted[nth]] = Some(entry),
                Err(why) => problems.push(format!("\n  {}: {why}", profile(nth).entry)),
            }
        }
        if problems.is_empty() {
            return Ok(Self { arena, entries });
        }
        Err(RunError::Refused(format!(
            "the finals are played by the revisions that earned the places, and these are not to be had:{}\n\
             Give the command in the folder where the run was played, or say where they are with --entries. \
             To let new revisions play, bring the run up to date first",
            problems.concat()
        )))
    }

    pub(super) fn entry(&self, finalist: usize) -> Result<&Entry, HostError> {
        let missing = || HostError::Bug("a finalist was not admitted".into());
        self.entries[finalist].as_ref().ok_or_else(missing)
    }
}

fn admit_copy(arena: &Arena, then: &Profile, copy: &Path) -> Result<Entry, Blame<String>> {
    let named = Parameters::split(&os::path_of(then.source.as_bytes()));
    let parameters = named.map(|(_, parameters)| parameters).unwrap_or_default();
    let origin = Origin::Given(Origin::Named(copy.into()).into(), parameters);
    let admission = arena.admit(&Candidate { id: then.entry.clone(), origin }, Duration::MAX);
    admission.map_err(|blame| blame.map_entry(|unfit| unfit.to_string()))
}

fn admit_as_it_was(
    arena: &Arena,
    then: &Profile,
    moved: &[Candidate],
) -> Result<Entry, Blame<String>> {
    let candidate = match moved.iter().find(|candidate| candidate.id == then.entry) {
        Some(candidate) => candidate.clone(),
        None => match Candidate::each(arena.game(), [&os::path_of(then.source.as_bytes())]) {
            Ok([found]) => Candidate { id: then.entry.clone(), ..found },
            Err(error) => return Err(Blame::Entry(error.to_string())),
        },
    };
    match arena.admit(&candidate, Duration::MAX) {
        Ok(entry) if entry.profile.revision == then.revision => Ok(entry),
        Ok(entry) => Err(Blame::Entry(format!(
            "it has changed from revision {} to {}",
            then.revision.short(),
            entry.profile.revision.short()
        ))),
        Err(blame) => Err(blame.map_entry(|unfit| unfit.to_string())),
    }
}
