//! What staff should notice about a row, in a few words each.

use super::likeness::STARTER;
use crate::entry::manifest::{Row, Status, Timing};

/// How a row met its deadline, and whose code it has.
pub fn remarks(row: &Row) -> Vec<String> {
    let timing = match row.timing {
        Some(Timing::ByDates) => Some("chosen by commit dates"),
        Some(Timing::Undated) => Some("undated"),
        Some(Timing::MarkedLate) => Some("Canvas marks it late"),
        Some(Timing::InTime) | None => None,
    };
    let late = (row.late && row.status != Status::Missing).then_some("later work left out");
    let mut marks: Vec<String> = timing.into_iter().chain(late).map(Into::into).collect();
    match &row.same_as[..] {
        [] => {}
        [other] => marks.push(format!("same code as {other}")),
        [first, others @ ..] => {
            marks.push(format!("same code as {first} and {} more", others.len()));
        }
    }
    marks.extend(row.same_as_bundled.as_deref().map(|name| match name {
        STARTER => "the untouched starter".into(),
        name => format!("plays exactly as the bundled {name}"),
    }));
    marks
}
