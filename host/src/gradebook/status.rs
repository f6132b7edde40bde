//! The `status` column of the CSV files that `grade` and `report` write, and a gradebook is filled from.

use serde::{Deserialize, Serialize};

/// What a row of results says of its entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EntryStatus {
    /// It has played the test.
    Graded,
    /// Staff have given its score.
    Decided,
    /// It has a place in the standings.
    Ranked,
    /// It is an opponent, and no student's.
    Staff,
    /// It cannot play.
    Rejected,
    /// It is out of the standings.
    Disqualified,
    /// Staff must act first.
    Held,
    /// Its turn to be graded has not come.
    Pending,
}

impl EntryStatus {
    /// The one that a cell names, in any case.
    pub(super) fn of(cell: &str) -> Option<Self> {
        serde_json::from_value(cell.to_lowercase().into()).ok()
    }
}

impl std::fmt::Display for EntryStatus {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}
