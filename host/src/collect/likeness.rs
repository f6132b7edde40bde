//! Points out entries that have identical code.

use std::collections::HashMap;

use crate::entry::manifest::Row;
use crate::model::EntryId;
use crate::support::text::Label;

/// How many of its copies a row names, so that a class of copies does not cost its square.
pub(super) const MOST_NAMED: usize = 10;

/// Fills in each row's `same_as` and `copies`.
pub(super) fn link_copies(rows: &mut [Row]) {
    let mut holders: HashMap<Label, Vec<EntryId>> = HashMap::new();
    for row in &*rows {
        if let Some(code) = &row.code {
            holders.entry(code.clone()).or_default().push(row.entry.clone());
        }
    }
    for row in rows {
        let alike = row.code.as_ref().map_or(&[][..], |code| &holders[code]);
        row.copies = alike.len().saturating_sub(1);
        row.same_as =
            alike.iter().filter(|&other| *other != row.entry).take(MOST_NAMED).cloned().collect();
    }
}
