//! What was done to a gradebook.

use serde::Serialize;

use crate::model::EntryId;
use crate::support::text::Label;

/// What was filled in, what was left, and who was not found.
#[derive(Debug, Default, Serialize)]
pub struct Filling {
    /// The title of the column that was filled.
    pub column: Label,
    /// The title of the column that it was filled from.
    pub value: Label,
    /// What the gradebook says that the column is out of.
    pub maximum: Option<f64>,
    /// The students who are held, or not graded yet.
    pub held: Vec<Held>,
    /// The cells that now hold a result.
    pub filled: Vec<Cell>,
    /// The cells that were left, since Joust did not write the mark in them.
    pub kept: Vec<Cell>,
    /// The cells that were left, since they say that the student is exempt.
    pub exempt: Vec<Cell>,
    /// The rows of an upload with several columns, in which some cell is only as it was exported.
    pub repeated: Vec<Place>,
    /// The gradebook's students for whom there is no result.
    pub unmatched_rows: Vec<UnmatchedRow>,
    /// The students with a result for whom there is no row.
    pub unmatched_students: Vec<Student>,
}

/// A row of the gradebook.
#[derive(Debug, Serialize)]
pub struct Place {
    /// The line of the export on which it starts.
    pub line: usize,
    /// The name and the ids in it.
    pub row: Label,
}

/// A row without a result.
#[derive(Debug, Serialize)]
pub struct UnmatchedRow {
    /// Where it is.
    #[serde(flatten)]
    pub place: Place,
    /// Whether it is of a student on the roster, and has no mark. Any other is as ordinary as
    /// Canvas's Test Student, or somebody who has left the class.
    #[serde(rename = "ungraded")]
    pub is_ungraded: bool,
}

/// A student with a result.
#[derive(Debug, Serialize)]
pub struct Student {
    /// Their own id.
    pub student: Label,
    /// Their entry, which may be a team's.
    pub entry: EntryId,
}

/// A student whose result is still open.
#[derive(Debug, Serialize)]
pub struct Held {
    /// Who it is.
    #[serde(flatten)]
    pub student: Student,
    /// Why.
    pub reason: Label,
}

/// A student's cell in the column.
#[derive(Debug, Serialize)]
pub struct Cell {
    /// Whose it is.
    #[serde(flatten)]
    pub student: Student,
    /// Where it is.
    #[serde(flatten)]
    pub place: Place,
    /// Their result.
    pub value: f64,
    /// What it held, if that was another grade.
    pub was: Option<Label>,
    /// Whether only the name tells that it is theirs.
    pub by_name: bool,
}

impl Filling {
    /// Whether somebody in the class is left without their grade.
    pub fn needs_staff(&self) -> bool {
        !self.held.is_empty()
            || !self.unmatched_students.is_empty()
            || self.unmatched_rows.iter().any(|row| row.is_ungraded)
    }

    pub(super) fn hold(&mut self, student: Student, reason: &str) {
        self.held.push(Held { student, reason: Label::new(reason) });
    }
}
