//! Whether the last competition's extra credit may go into a gradebook.
//!
//! A round of `--watch` collects without playing, so the standings can fall behind the class.

use std::collections::BTreeSet;
use std::path::Path;

use super::boards;
use super::plan::CoursePlan;
use crate::entry::manifest::{Manifest, Status};
use crate::store::{Roster, Submissions};
use crate::support::files::FileError;

/// What the stored standings are worth for a gradebook.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Credit {
    Stands,
    AwaitsCompetition,
}

impl Credit {
    /// That of a finished run with this roster. Before any deadline all credit is provisional, so
    /// new work alone does not unsettle it.
    pub fn of(plan: &CoursePlan, run: &Roster, class: &Manifest) -> Result<Self, FileError> {
        let rows = || class.entries.iter();
        let students: BTreeSet<_> = run.ids().filter(|id| !run.staff.contains(id)).collect();
        let held: BTreeSet<_> = run.all_held().map(|(id, _)| id).collect();
        let is_same_class = students == rows().map(|row| &row.entry).collect()
            && rows().all(|row| row.status != Status::Held || held.contains(&row.entry));

        let is_provisional =
            rows().all(|row| row.deadline.is_none_or(|at| class.collected_at <= at));
        let stands =
            is_same_class && (is_provisional || is_played_out(&plan.places.results, class)?);
        Ok(if stands { Self::Stands } else { Self::AwaitsCompetition })
    }
}

/// Whether the run in `folder` has everyone's version, and the boards that count.
fn is_played_out(folder: &Path, class: &Manifest) -> Result<bool, FileError> {
    let told = Submissions::read(folder)?;
    Ok(class.entries.iter().all(|row| told.has_version_of(row)) && !boards::are_due(folder, class)?)
}
