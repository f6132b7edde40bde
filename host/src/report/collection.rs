//! A collection, as a table with notes and as JSON.

use std::fmt::{self, Display};

use serde::Serialize;

use super::table;
use crate::collect::{Collection, remarks};
use crate::entry::manifest::{Row, Status};
use crate::model::EntryId;
use crate::support::text::{Label, counted};

/// All that is said of a collection.
#[derive(Debug, Serialize)]
pub struct CollectionReport<'a> {
    entries: &'a [Row],
    unmatched: &'a [Label],
    ignored: &'a [Label],
    dropped: &'a [EntryId],
    #[serde(skip)]
    deadline: Option<String>,
}

impl<'a> CollectionReport<'a> {
    /// The report, which shows the deadline as it was understood.
    pub fn new(collection: &'a Collection, deadline: Option<impl Display>) -> Self {
        let Collection { manifest, unmatched, ignored, dropped } = collection;
        let deadline = deadline.map(|deadline| deadline.to_string());
        Self { entries: &manifest.entries, unmatched, ignored, dropped, deadline }
    }
}

/// A line for each of the things among the submissions that did not become an entry.
pub fn left_out(unmatched: &[Label], ignored: &[Label]) -> Vec<String> {
    let mut lines = Vec::new();
    for (places, why) in
        [(unmatched, "it fits no one student of the roster"), (ignored, "it is no submission")]
    {
        lines.extend(places.iter().map(|place| format!("{place} is left out: {why}")));
    }
    lines
}

fn word(status: Status) -> &'static str {
    match status {
        Status::Built => "built",
        Status::Unchanged => "unchanged",
        Status::Failed => "failed",
        Status::Missing => "missing",
        Status::Held => "held",
    }
}

impl Display for CollectionReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts =
            [Status::Built, Status::Unchanged, Status::Failed, Status::Missing].map(|status| {
                format!(
                    "{} {}",
                    self.entries.iter().filter(|row| row.status == status).count(),
                    word(status)
                )
            });
        writeln!(f, "{}: {}", counted(self.entries.len(), "entry"), counts.join(", "))?;
        if let Some(deadline) = &self.deadline {
            writeln!(f, "Deadline: {deadline}")?;
        }
        let rows = self.entries.iter().map(|row| {
            let names =
                row.members.iter().map(|member| &**member.name.as_ref().unwrap_or(&member.id));
            vec![
                row.entry.to_string(),
                Label::at_most(40, &names.collect::<Vec<_>>().join(", ")).to_string(),
                word(row.status).into(),
                row.commit.as_ref().map_or("-", |commit| commit.short()).into(),
                remarks(row).join("; "),
            ]
        });
        write!(
            f,
            "\n{}",
            table(["Entry", "Students", "Status", "Commit", ""], rows, &[0, 1, 2, 3, 4])
        )?;

        let mut lines = Vec::new();
        for row @ Row { entry, status, .. } in self.entries {
            let verb = if *status == Status::Missing { "is missing" } else { "failed" };
            lines.extend(row.reason.iter().map(|reason| format!("{entry} {verb}: {reason}")));
            lines.extend(row.notes.iter().map(|note| format!("{entry}: {note}")));
        }
        lines.extend(left_out(self.unmatched, self.ignored));
        lines.extend(
            self.dropped
                .iter()
                .map(|entry| format!("{entry} is dropped: it is no longer in the class")),
        );
        if lines.is_empty() { Ok(()) } else { writeln!(f, "\n{}", lines.join("\n")) }
    }
}
