//! Keeps a run's history up to date.

use std::path::Path;

use jiff::Timestamp;

use super::{Results, Standing, Standings};
use crate::store::{History, Night, Place};
use crate::support::digest::Digest;
use crate::support::files::FileError;
use crate::support::text::Label;

/// The standings as a night of the history, if they are final and rest on games.
pub fn night_of(results: &Results, standings: &Standings, at: Timestamp) -> Option<Night> {
    if results.shortfall().is_some() || standings.games == 0 {
        return None;
    }
    let entries = &results.schedule.roster.entries;
    let versions = entries.iter().flat_map(|one| [&*one.entry, "\0", &*one.revision, "\0"]);
    let place = |row: &Standing| Place { rank: row.rank as u32, rating: row.rating.round() as i32 };
    Some(Night {
        at,
        field: Label::new(&Digest::of(versions).hex(16)),
        places: standings.rows.iter().map(|row| (row.entry.clone(), place(row))).collect(),
    })
}

/// Stores `history` in `folder` with tonight's standings, if they are news.
pub(super) fn record(
    folder: &Path,
    mut history: History,
    results: &Results,
    standings: &Standings,
) -> Result<(), FileError> {
    if night_of(results, standings, Timestamp::now()).is_some_and(|night| history.add(night)) {
        history.write(results.schedule.game, folder)?;
    }
    Ok(())
}
