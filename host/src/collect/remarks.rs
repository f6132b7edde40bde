//! What staff should notice about a row, in a few words each.

use crate::entry::manifest::{Row, STARTER, Status, Timing, Trivial};
use crate::support::text::counted;

/// How a row met its deadline, and whose code it has.
pub fn remarks(row: &Row) -> Vec<String> {
    let timing = match row.timing {
        Some(Timing::ByDates) => Some("only its date says that it was in time"),
        Some(Timing::Undated) => Some("undated"),
        Some(Timing::MarkedLate) => Some("Canvas marks it late"),
        Some(Timing::InTime) | None => None,
    };
    let late = (row.late && row.status != Status::Missing && row.late_work.is_empty())
        .then_some("later work left out");
    let mut marks: Vec<String> = timing.into_iter().chain(late).map(Into::into).collect();
    marks.extend(row.late_work.last().map(|work| {
        let days = counted(work.lateness.days, "day");
        match (&work.commit, work.status) {
            (_, Status::Held) => format!("it may have work that is {days} late"),
            (Some(commit), _) => format!("{} is {days} late", commit.short()),
            (None, _) => format!("an upload is {days} late"),
        }
    }));
    marks.extend(row.decision.iter().map(|decision| format!("decided: {}", decision.reason)));
    marks.extend(row.newer_branch.iter().map(|name| format!("the branch {name} has newer work")));
    let is_starter = row.likeness.trivial == Some(Trivial::Starter);
    marks.extend(row.same_as.first().filter(|_| !is_starter).map(|first| match row.copies {
        0 | 1 => format!("same code as {first}"),
        copies => format!("same code as {first} and {} more", copies - 1),
    }));
    let edited = row.likeness.plays_as.iter().filter(|other| !row.same_as.contains(other));
    let edited: Vec<&str> = edited.map(|other| &**other).collect();
    if !edited.is_empty() {
        marks.push(format!("same moves as {}", edited.join(", ")));
    }
    marks.extend(row.likeness.trivial.map(|why| match why {
        Trivial::Idle => "does next to nothing".into(),
        Trivial::Forfeits => "forfeits too early to be compared".into(),
        Trivial::Starter => "plays as the starter".into(),
    }));
    marks.extend(row.same_as_bundled.as_deref().map(|name| match name {
        STARTER => "the untouched starter".into(),
        name => format!("plays exactly as the bundled {name}"),
    }));
    marks
}
