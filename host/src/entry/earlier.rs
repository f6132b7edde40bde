//! Recognises the entries that a stored run has had, so that each keeps its id.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::{Origin, Profile, Source};
use crate::languages::projects_in;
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
    let by_place: BTreeMap<&Path, usize> = places.iter().map(PathBuf::as_path).zip(0..).collect();
    let mut kept: Vec<Option<EntryId>> = vec![None; origins.len()];
    let (mut absent, mut has_a_file_stayed) = (Vec::new(), false);
    for known in earlier {
        let place = known.source.place();
        match same_entry(&place, &by_place) {
            Some(index) => {
                kept[index].get_or_insert_with(|| known.entry.clone());
                has_a_file_stayed |= known.source.is_path();
            }
            None => absent.push(known),
        }
    }

    // When the folders have moved, an id goes to the one file that it fits.
    let mut moves: Vec<(usize, &Known)> = Vec::new();
    let mut fitting: HashMap<&EntryId, HashSet<usize>> = HashMap::new();
    for (index, ids) in choices.iter().enumerate() {
        for id in ids {
            fitting.entry(id).or_default().insert(index);
        }
    }
    let mut is_free: Vec<bool> = kept.iter().map(Option::is_none).collect();
    for known in absent {
        let fits = fitting.get(&known.entry).into_iter().flatten();
        if let [&index] = fits.filter(|&&index| is_free[index]).collect::<Vec<_>>()[..] {
            is_free[index] = false;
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

/// The origin at `place`. Or else, one is a student's folder and the other the one project below it:
/// which of them is the entry can depend on what else is named.
fn same_entry(place: &Path, origins: &BTreeMap<&Path, usize>) -> Option<usize> {
    let is_one = |outer: &Path, inner: &Path| projects_in(outer) == [inner];
    let above = place.ancestors().filter_map(|outer| origins.get_key_value(outer));
    let below = origins.range(place..).take_while(|(inner, _)| inner.starts_with(place));
    let mut related = above
        .filter(|&(&outer, _)| outer == place || is_one(outer, place))
        .chain(below.filter(|(inner, _)| is_one(place, inner)));
    related.next().map(|(_, &index)| index)
}
