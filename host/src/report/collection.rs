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
    held: Vec<&'a EntryId>,
    entries: &'a [Row],
    unmatched: &'a [Label],
    ignored: &'a [Label],
    dropped: &'a [EntryId],
    #[serde(skip)]
    deadline: Option<String>,
}

impl<'a> CollectionReport<'a> {
    /// The report, which shows the deadline as it was understood.
    pub fn new(collection: &'a Collection) -> Self {
        let Collection { manifest, deadline, unmatched, ignored, dropped } = collection;
        let held = collection.held().map(|row| &row.entry).collect();
        let deadline = deadline.as_ref().map(ToString::to_string);
        Self { held, entries: &manifest.entries, unmatched, ignored, dropped, deadline }
    }
}

/// What staff must settle: who is held and why, and the submissions that fit nobody.
pub fn for_staff<'a>(
    held: impl Iterator<Item = (&'a EntryId, &'a Label)>,
    unmatched: &[Label],
) -> String {
    let held = held.map(|(entry, reason)| format!("{entry} is held: {reason}\n"));
    let unmatched = unmatched.iter().map(|place| {
        format!("{place} is left out: it fits no one student of the roster. Mend the roster, or take it away\n")
    });
    let lines: String = held.chain(unmatched).collect();
    if lines.is_empty() { lines } else { lines + "\n" }
}

/// A line for each file among the submissions that is none.
pub fn left_out(ignored: &[Label]) -> impl Iterator<Item = String> {
    ignored.iter().map(|place| format!("{place} is left out: it is no submission"))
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
        let held = self.entries.iter().filter(|row| row.status == Status::Held);
        f.write_str(&for_staff(
            held.filter_map(|row| Some((&row.entry, row.reason.as_ref()?))),
            self.unmatched,
        ))?;
        let counts =
            [Status::Built, Status::Unchanged, Status::Failed, Status::Missing].map(|status| {
                format!(
                    "{} {}",
                    self.entries.iter().filter(|row| row.status == status).count(),
                    word(status)
                )
            });
        write!(f, "{}: {}", counted(self.entries.len(), "entry"), counts.join(", "))?;
        if !self.held.is_empty() {
            write!(f, ", {} held", self.held.len())?;
        }
        writeln!(f)?;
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
            let reason = row.reason.iter().filter(|_| *status != Status::Held);
            lines.extend(reason.map(|reason| format!("{entry} {verb}: {reason}")));
            lines.extend(row.notes.iter().map(|note| format!("{entry}: {note}")));
            let rebuilt = row.rebuilt.iter().filter(|_| *status == Status::Built);
            lines.extend(
                rebuilt.map(|why| format!("{entry}: the same code is built again, since {why}")),
            );
        }
        lines.extend(left_out(self.ignored));
        lines.extend(
            self.dropped
                .iter()
                .map(|entry| format!("{entry} is dropped: it is no longer in the class")),
        );
        if lines.is_empty() { Ok(()) } else { writeln!(f, "\n{}", lines.join("\n")) }
    }
}
