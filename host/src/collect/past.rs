//! What earlier collections saw of each entrant. A deadline holds only while this is remembered,
//! so it outlasts a later upload, a night off the roster and a change of id.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::class::Entrant;
use crate::entry::manifest::{Manifest, Row, Sighting};
use crate::model::EntryId;

#[derive(Debug, Default)]
pub(super) struct Past {
    /// Oldest first.
    rows: Vec<Row>,
    pub sightings: BTreeMap<EntryId, Vec<Sighting>>,
    /// The id that an entrant had before, by their id now.
    former_ids: BTreeMap<EntryId, EntryId>,
}

impl Past {
    pub fn of(earlier: Option<&Manifest>, entrants: &[Entrant]) -> Self {
        let Some(earlier) = earlier else { return Self::default() };
        let rows: Vec<_> = earlier.all_rows().cloned().collect();
        let mut former_ids = BTreeMap::new();
        for entrant in entrants.iter().filter(|entrant| earlier.row(&entrant.id).is_none()) {
            if let Some(id) = last_id(entrant, entrants, &rows) {
                former_ids.insert(entrant.id.clone(), id.clone());
            }
        }
        let mut past = Self { rows, sightings: earlier.sightings.clone(), former_ids };
        for (id, former) in past.former_ids.clone() {
            past.hand_down(&former, &id);
        }
        past
    }

    fn hand_down(&mut self, former: &EntryId, id: &EntryId) {
        let rows = self.rows_of(former).map(|row| Row { entry: id.clone(), ..row.clone() });
        self.rows.extend(rows.collect::<Vec<_>>());
        let Some(seen) = self.sightings.get(former).cloned() else { return };
        let all = self.sightings.entry(id.clone()).or_default();
        all.extend(seen);
        all.sort_by_key(|seen| seen.at);
        all.dedup_by_key(|seen| seen.at);
    }

    /// The id under which an entrant was last collected, if it was another.
    pub fn former_id(&self, id: &EntryId) -> Option<&EntryId> {
        self.former_ids.get(id)
    }

    /// Oldest first.
    pub fn rows_of(&self, id: &EntryId) -> impl DoubleEndedIterator<Item = &Row> + use<'_> {
        let id = id.clone();
        self.rows.iter().filter(move |row| row.entry == id)
    }

    /// The rows that `current` replaces, but that a deadline may yet call for.
    pub fn worth_keeping(&self, current: &Manifest) -> Vec<Row> {
        let is_superseded = |index: usize, row: &Row| {
            let later = self.rows[index + 1..].iter().chain(&current.entries);
            later.filter(|later| later.entry == row.entry).any(|later| {
                // Sightings remember commits.
                time_of(row).is_none()
                    || time_of(row) == time_of(later)
                    || (row.commit.is_some() && later.commit.is_some())
            })
        };
        let rows = self.rows.iter().enumerate();
        rows.filter(|&(index, row)| !is_superseded(index, row))
            .map(|(_, row)| row.clone())
            .collect()
    }
}

/// The id of the newest row that has one of the entrant's students or the same submission, unless
/// that id is their own or is still another entrant's.
fn last_id<'a>(entrant: &Entrant, entrants: &[Entrant], rows: &'a [Row]) -> Option<&'a EntryId> {
    let place = entrant.place();
    let has_place = |row: &Row| place.is_some() && row.from == place;
    let has_student = |row: &Row| {
        let mut ids = row.members.iter().map(|member| member.id.to_lowercase());
        ids.any(|id| entrant.members.iter().any(|member| member.id.to_lowercase() == id))
    };
    let is_free =
        |row: &Row| row.entry == entrant.id || entrants.iter().all(|other| other.id != row.entry);
    let theirs = rows.iter().filter(|row| has_place(row) || has_student(row));
    // Of equals, this takes the last.
    let last = theirs.filter(|row| is_free(row)).max_by_key(|row| has_place(row))?;
    Some(&last.entry).filter(|&id| *id != entrant.id)
}

fn time_of(row: &Row) -> Option<Timestamp> {
    row.received_at.or(row.collected_at)
}

pub(super) fn is_in_time(row: &Row, deadline: Timestamp) -> bool {
    time_of(row).is_some_and(|at| at <= deadline)
}

/// The newest of the rows that were seen or received by the deadline.
pub(super) fn last_in_time<'a>(
    rows: impl Iterator<Item = &'a Row>,
    deadline: Option<Timestamp>,
) -> Option<&'a Row> {
    let deadline = deadline?;
    rows.filter(|row| is_in_time(row, deadline)).max_by_key(|row| time_of(row))
}
