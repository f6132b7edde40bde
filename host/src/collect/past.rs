//! What earlier collections saw of each entrant. A deadline holds only while this is remembered,
//! so it outlasts a later upload, a night off the roster and a change of id.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::class::Entrant;
use crate::entry::manifest::{Manifest, Row, Sighting};
use crate::model::EntryId;

#[derive(Debug, Default)]
pub(super) struct Past {
    /// Oldest first.
    rows: BTreeMap<EntryId, Vec<Row>>,
    pub sightings: BTreeMap<EntryId, Vec<Sighting>>,
    /// The id that an entrant had before, by their id now.
    former_ids: BTreeMap<EntryId, EntryId>,
}

impl Past {
    pub fn of(earlier: Option<&Manifest>, entrants: &[Entrant]) -> Self {
        let Some(earlier) = earlier else { return Self::default() };
        let mut past = Self { sightings: earlier.sightings.clone(), ..Self::default() };
        for row in earlier.all_rows() {
            past.rows.entry(row.entry.clone()).or_default().push(row.clone());
        }
        for (id, former) in former_ids(earlier, entrants) {
            past.hand_down(&former, &id);
            past.former_ids.insert(id, former);
        }
        past
    }

    fn hand_down(&mut self, former: &EntryId, id: &EntryId) {
        let rows = self.rows_of(former).iter().map(|row| Row { entry: id.clone(), ..row.clone() });
        let rows: Vec<_> = rows.collect();
        self.rows.entry(id.clone()).or_default().extend(rows);
        let Some(seen) = self.sightings.get(former).cloned() else { return };
        let all = self.sightings.entry(id.clone()).or_default();
        all.extend(seen);
        all.sort_by_key(|seen| (seen.at, std::cmp::Reverse(seen.until)));
        all.dedup_by_key(|seen| seen.at);
    }

    /// The id under which an entrant was last collected, if it was another.
    pub fn former_id(&self, id: &EntryId) -> Option<&EntryId> {
        self.former_ids.get(id)
    }

    /// Oldest first.
    pub fn rows_of(&self, id: &EntryId) -> &[Row] {
        self.rows.get(id).map_or(&[], Vec::as_slice)
    }

    /// The rows that the `current` ones replace, but that a deadline may yet call for.
    pub fn worth_keeping(&self, current: &[Row]) -> Vec<Row> {
        let current: HashMap<_, _> = current.iter().map(|row| (&row.entry, row)).collect();
        let mut kept = Vec::new();
        for (id, rows) in &self.rows {
            for (index, row) in rows.iter().enumerate() {
                let is_superseded =
                    rows[index + 1..].iter().chain(current.get(id).copied()).any(|later| {
                        // Sightings remember commits.
                        row.time().is_none()
                            || row.time() == later.time()
                            || (row.commit.is_some()
                                && later.commit.is_some()
                                && later.time().is_some())
                    });
                kept.extend((!is_superseded).then(|| row.clone()));
            }
        }
        kept
    }
}

/// For each entrant with a new id, that of the newest row which has the same submission or else one
/// of its students, unless that id is their own or is still another entrant's.
fn former_ids(earlier: &Manifest, entrants: &[Entrant]) -> Vec<(EntryId, EntryId)> {
    let taken: HashSet<_> = entrants.iter().map(|entrant| &entrant.id).collect();
    let last: HashSet<_> = earlier.entries.iter().map(|row| &row.entry).collect();
    let mut rows: Vec<_> = earlier.all_rows().collect();
    rows.sort_by_key(|row| (last.contains(&row.entry), row.seen_until.or(row.time())));
    let (mut by_place, mut by_student) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
    for (index, row) in rows.iter().enumerate() {
        by_place.entry(row.from.clone()).or_default().push(index);
        for member in &row.members {
            by_student.entry(member.id.to_lowercase()).or_default().push(index);
        }
    }
    by_place.remove(&None);
    let former = |entrant: &Entrant| {
        let is_free = |&&index: &&usize| {
            rows[index].entry == entrant.id || !taken.contains(&rows[index].entry)
        };
        let same_place = by_place.get(&entrant.place()).into_iter().flatten().filter(is_free).max();
        let students =
            entrant.members.iter().filter_map(|member| by_student.get(&member.id.to_lowercase()));
        let id = &rows[*same_place.or_else(|| students.flatten().filter(is_free).max())?].entry;
        (*id != entrant.id).then(|| (entrant.id.clone(), id.clone()))
    };
    entrants.iter().filter(|entrant| !last.contains(&entrant.id)).filter_map(former).collect()
}
