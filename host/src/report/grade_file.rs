//! A class's grades as a CSV file, which is kept up to date while they are earned.

use std::path::Path;

use super::csv::{self, Dialect};
use crate::assessment::grade::{Grade, PartResult};
use crate::assessment::grading::Grading;
use crate::gradebook::EntryStatus;
use crate::model::EntryId;
use crate::support::files::FileError;

/// How often the file is written at most, so that a class does not cost its square.
const MOST_WRITES: usize = 100;

const FIRST_COLUMNS: [&str; 6] = ["entry", "name", "passed", "score", "seed", "note"];
const PART_COLUMNS: [&str; 6] =
    ["games", "successes", "rate_low", "rate_high", "mean_turns", "faults"];

/// The file of one grading.
#[derive(Debug)]
pub struct GradeFile<'a> {
    path: &'a Path,
    dialect: Dialect,
    /// How many were pending when it was last written.
    written_with: Option<usize>,
}

impl<'a> GradeFile<'a> {
    /// Writes nothing yet.
    pub fn new(path: &'a Path, dialect: Dialect) -> Self {
        Self { path, dialect, written_with: None }
    }

    /// Call this before the first game, so that an interruption leaves no old grades that look
    /// like new ones, and after each entry.
    pub fn update(&mut self, grading: &Grading) -> Result<(), FileError> {
        let (pending, batch) = (grading.pending(), grading.grades().len().div_ceil(MOST_WRITES));
        // A pipe or a terminal holds nothing old, and would show every table.
        let is_stream =
            || self.path.starts_with("/dev") || (self.path.exists() && !self.path.is_file());
        let is_due = match self.written_with {
            Some(before) if before == pending => false,
            _ if pending == 0 => true,
            before => before.is_none_or(|before| before - pending >= batch) && !is_stream(),
        };
        if is_due {
            let header = header(grading);
            let rows = grading
                .grades()
                .map(|(id, grade)| grade.map_or_else(|| pending_row(id, header.len()), row));
            csv::save(self.path, [header.clone()].into_iter().chain(rows).collect(), self.dialect)?;
            self.written_with = Some(pending);
        }
        Ok(())
    }
}

fn header(grading: &Grading) -> Vec<String> {
    let parts = grading.parts().flat_map(|part| {
        PART_COLUMNS.map(|column| csv::text(&format!("{} {column}", part.name).replace(' ', "_")))
    });
    FIRST_COLUMNS
        .map(String::from)
        .into_iter()
        .chain(parts)
        .chain(["commit", "days_late", "late_penalty", "status"].map(String::from))
        .collect()
}

fn row(grade: &Grade) -> Vec<String> {
    let fault = grade.parts.iter().find_map(|result| result.played.first_fault.as_ref());
    let reason = grade.held.as_ref().or(grade.rejected.as_ref());
    let note = reason.map(ToString::to_string).or(fault.map(|first| first.fault.to_string()));
    let score = grade.score();
    let first = [
        csv::text(&grade.entry),
        csv::text(&grade.name),
        score.map(|_| grade.passed().to_string()).unwrap_or_default(),
        score.map(|score| score.to_string()).unwrap_or_default(),
        grade.seed.to_string(),
        csv::text(&note.unwrap_or_default()),
    ];
    let columns = |PartResult { played, .. }: &PartResult| {
        let rate = played.rate().rounded();
        let cells = [
            played.games.to_string(),
            played.successes.to_string(),
            rate.low.to_string(),
            rate.high.to_string(),
            played.mean_turns().map(|turns| format!("{turns:.1}")).unwrap_or_default(),
            played.faults.to_string(),
        ];
        if score.is_some() { cells } else { Default::default() }
    };
    let status = match grade {
        Grade { held: Some(_), .. } => EntryStatus::Held,
        Grade { decided: Some(_), .. } => EntryStatus::Decided,
        Grade { rejected: Some(_), .. } => EntryStatus::Rejected,
        _ => EntryStatus::Graded,
    };
    let late = [grade.lateness.unwrap_or_default().days.to_string(), grade.penalty().to_string()];
    let [days, penalty] = if score.is_some() { late } else { Default::default() };
    let last = [csv::commit(grade.commit.as_ref()), days, penalty, status.to_string()];
    first.into_iter().chain(grade.parts.iter().flat_map(columns)).chain(last).collect()
}

fn pending_row(entry: &EntryId, columns: usize) -> Vec<String> {
    let note = "not graded yet: this file is not final";
    let mut row = [&csv::text(entry), "", "", "", "", note].map(String::from).to_vec();
    row.resize(columns - 1, String::new());
    row.push(EntryStatus::Pending.to_string());
    row
}
