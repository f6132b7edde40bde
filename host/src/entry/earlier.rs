//! Recognises the entries that a stored run has had, so that each keeps its id.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::build::projects_in;
use super::{Origin, Profile, Source};
use crate::model::EntryId;

/// An entry that a run has had, whether or not it could play.
#[derive(Clone, Debug)]
pub struct Known {
    /// Its id.
    pub entry: EntryId,
    /// Where it was last seen.
    pub source: Source,
}

impl From<&Profile> for Known {
    fn from(profile: &Profile) -> Self {
        Self { entry: profile.entry.clone(), source: profile.source.clone() }
    }
}

/// The id that each origin had, if it is one of the `earlier` entries. `choices` has the ids that
/// fit each origin's name.
pub(super) fn ids_of(
    origins: &[Origin],
    choices: &[Vec<EntryId>],
    earlier: &[Known],
) -> Vec<Option<EntryId>> {
    let places: Vec<PathBuf> = origins.iter().map(|origin| origin.source().place()).collect();
    let by_place: HashMap<&PathBuf, usize> = places.iter().zip(0..).collect();
    let mut kept: Vec<Option<EntryId>> = vec![None; origins.len()];
    let (mut absent, mut has_a_file_stayed) = (Vec::new(), false);
    for known in earlier {
        let place = known.source.place();
        let found = by_place.get(&place).copied();
        match found.or_else(|| places.iter().position(|new| are_one_project(new, &place))) {
            Some(index) => {
                kept[index].get_or_insert_with(|| known.entry.clone());
                has_a_file_stayed |= known.source.is_path();
            }
            None => absent.push(known),
        }
    }

    // When the folders have moved, an id goes to the one file that it fits.
    let mut moves: Vec<(usize, &Known)> = Vec::new();
    for known in absent {
        let is_free = |index: usize| kept[index].is_none() && moves.iter().all(|it| it.0 != index);
        let fits = |&index: &usize| choices[index].contains(&known.entry) && is_free(index);
        if let [index] = (0..origins.len()).filter(fits).collect::<Vec<_>>()[..] {
            moves.push((index, known));
        }
    }
    // If all else is as it was, the old file included, then nothing has moved: this is a namesake.
    if let [(_, Known { source, .. })] = moves[..]
        && has_a_file_stayed
        && source.is_path()
        && source.place().exists()
    {
        return kept;
    }
    for (index, known) in moves {
        kept[index] = Some(known.entry.clone());
    }
    kept
}

/// Whether one is a student's folder, and the other the one project below it. Which of them is the
/// entry can depend on what else is named.
fn are_one_project(a: &Path, b: &Path) -> bool {
    [(a, b), (b, a)]
        .into_iter()
        .any(|(outer, inner)| inner.starts_with(outer) && projects_in(outer) == [inner])
}
