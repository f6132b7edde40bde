//! The numbers to fill in, from the CSV file of `grade` or `report`.

use std::collections::HashMap;
use std::path::Path;

use super::status::EntryStatus;
use crate::model::EntryId;
use crate::support::files::{self, FileError, InFile};
use crate::support::spreadsheet::{Spreadsheet, column_name};
use crate::support::text::Label;

/// What `grade` and `report` call the number that a gradebook gets.
const USUAL_COLUMNS: [&str; 2] = ["score", "extra_credit"];

/// The columns that `report` leaves empty for an entry that is not ranked, and so earned nothing.
const EARNINGS: [&str; 2] = ["extra_credit", "points"];

/// One entry's row.
pub(super) struct Mark {
    pub entry: EntryId,
    pub outcome: Outcome,
}

pub(super) enum Outcome {
    Number(f64),
    /// The column does not apply to it, as a rank does not to an entry that was rejected.
    Blank,
    /// It is still open, for this reason.
    Held(Label),
}

/// The title of the column that was read, and the marks of all entries but the staff's.
pub(super) fn read(path: &Path, column: Option<&str>) -> Result<(String, Vec<Mark>), FileError> {
    let table =
        Spreadsheet::with_title(&files::read_bytes(path)?, &|it| column_name(it) == "entry");
    table.and_then(|table| parse(&table, column)).in_file(path)
}

fn parse(table: &Spreadsheet, wanted: Option<&str>) -> Result<(String, Vec<Mark>), String> {
    let (titles, find) = (&table.columns, |name: &str| table.column(name));
    let ids = find("entry")
        .ok_or("it has no column called entry; name a file from --csv of `grade` or `report`")?;
    let names = wanted.map_or(USUAL_COLUMNS.map(String::from).into(), |it| vec![column_name(it)]);
    let values = names.iter().find_map(|name| find(name)).ok_or_else(|| {
        let (names, titles) = (names.join(" or "), titles.join(", "));
        format!("it has no column called {names}; give --value one of {titles}")
    })?;
    let title = &titles[values];
    if titles.iter().filter(|other| *other == title || *other == "entry").count() > 2 {
        return Err(format!("two columns are called entry or {title}; rename one"));
    }
    let [status, finality, note, score, rank] =
        ["status", "final", "note", "score", "rank"].map(find);
    if rank.is_some() && status.is_some() && finality.is_none() {
        log::warn!("these standings do not say whether they are final; `joust report` does");
    }

    let (mut marks, mut lines) = (Vec::new(), HashMap::new());
    for row in &table.rows {
        let cell = |column: Option<usize>| column.map(|column| row.cell(column));
        let (line, entry) = (row.line, EntryId::new(without_guard(row.cell(ids))));
        if cell(finality).is_some_and(|cell| !cell.eq_ignore_ascii_case("true")) {
            return Err(format!(
                "line {line}: the result of {entry} is not final; finish the run, or merge its shards, and report it again"
            ));
        }
        // Before `grade` wrote a status, only a row whose turn had not come had no score.
        if status.is_none() && note.is_some() && cell(score) == Some("") {
            return Err(format!(
                "line {line}: {entry} is not graded yet, so this file is not final; run `joust grade` to its end"
            ));
        }
        let status = cell(status).and_then(EntryStatus::of);
        if status == Some(EntryStatus::Staff) {
            continue;
        }
        if entry.is_empty() {
            return Err(format!("line {line}: it names no entry"));
        }
        if let Some(first) = lines.insert(entry.clone(), line) {
            return Err(format!("line {line}: {entry} is repeated from line {first}"));
        }
        let outcome = match (status, row.cell(values)) {
            (Some(EntryStatus::Held), _) => {
                Outcome::Held(Label::new(cell(note).unwrap_or_default()))
            }
            (Some(EntryStatus::Pending), _) => {
                Outcome::Held(Label::new("it is not graded yet; run `joust grade` to its end"))
            }
            (Some(EntryStatus::Rejected | EntryStatus::Disqualified), "")
                if EARNINGS.contains(&title.as_str()) =>
            {
                Outcome::Number(0.0)
            }
            (_, "") => Outcome::Blank,
            (_, text) => Outcome::Number(number(text, table.separator).ok_or_else(|| {
                format!("line {line}: the {title} of {entry} is {text:?}, which is no plain number")
            })?),
        };
        marks.push(Mark { entry, outcome });
    }
    Ok((title.clone(), marks))
}

/// A spreadsheet that separates cells with something else may have a decimal comma.
fn number(text: &str, separator: u8) -> Option<f64> {
    let text = if separator == b',' { text.into() } else { text.replace(',', ".") };
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// An id without the apostrophe that keeps a spreadsheet from running it.
fn without_guard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|id| !id.starts_with(char::is_alphanumeric)).unwrap_or(cell)
}
