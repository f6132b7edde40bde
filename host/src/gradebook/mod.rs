//! Fills one column of the gradebook that Canvas or Moodle gave. `docs/gradebooks.md` is the manual.

mod book;
mod marks;
mod matching;
mod people;
mod table;

use std::path::Path;

use serde::{Deserialize, Serialize};

use self::book::Book;
use crate::model::EntryId;
use crate::support::files::FileError;
use crate::support::text::Label;

/// What Canvas writes for a student who is excused, or was not given the assignment.
const EXEMPTIONS: [&str; 2] = ["EX", "N/A"];

/// What to fill, and with what.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// The gradebook.
    pub book: &'a Path,
    /// Its column to fill.
    pub column: &'a str,
    /// Its one column to know students by.
    pub key: Option<&'a str>,
    /// The CSV file of `grade` or `report`.
    pub from: &'a Path,
    /// Its column with the numbers.
    pub value: Option<&'a str>,
    /// A roster, or a collection's folder.
    pub roster: Option<&'a Path>,
    /// The roster's column of ids.
    pub id_column: Option<&'a str>,
}

/// What was filled in, and who was not found.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Filling {
    /// The title of the column that was filled.
    pub column: Label,
    /// The title of the column that it was filled from.
    pub value: Label,
    /// What the gradebook says that the column is out of.
    pub maximum: Option<f64>,
    /// The cells that now hold a result.
    pub filled: Vec<Cell>,
    /// The cells that were left, since they say that the student is exempt.
    pub exempt: Vec<Cell>,
    /// The gradebook's students for whom there is no result.
    pub unmatched_rows: Vec<Place>,
    /// The students with a result for whom there is no row.
    pub unmatched_students: Vec<Student>,
}

/// A row of the gradebook.
#[derive(Debug, Serialize, Deserialize)]
pub struct Place {
    /// The line on which it starts.
    pub line: usize,
    /// The name and the ids in it.
    pub row: Label,
}

/// A student with a result.
#[derive(Debug, Serialize, Deserialize)]
pub struct Student {
    /// Their own id.
    pub student: Label,
    /// Their entry, which may be a team's.
    pub entry: EntryId,
}

/// A student's cell in the column.
#[derive(Debug, Serialize, Deserialize)]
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
    /// Whether somebody's result did not reach the gradebook.
    pub fn needs_staff(&self) -> bool {
        !self.unmatched_students.is_empty()
    }
}

/// Fails if [`fill`] would, whatever the results are.
pub fn check(book: &Path, column: &str, key: Option<&str>) -> Result<(), FileError> {
    Book::read(book, column, key).map(drop)
}

/// The gradebook's new bytes, and what was done to it.
pub fn fill(request: Request) -> Result<(Vec<u8>, Filling), FileError> {
    let book = Book::read(request.book, request.column, request.key)?;
    let (value, marks) = marks::read(request.from, request.value)?;
    let people = people::all(request.roster, request.id_column, &marks)?;
    let found = matching::pair(&book, &people).map_err(|doubts| {
        let advice = "nothing is filled in, since it is unclear who is who. Name the gradebook's \
            column to go by with --match, or give the roster a column with that title";
        FileError::new(request.book, format!("{advice}:\n  {}", doubts.join("\n  ")))
    })?;

    let mut filling = Filling {
        column: Label::new(&book.table.titles[book.column]),
        value: Label::new(&value),
        maximum: book.maximum(),
        ..Filling::default()
    };
    let mut results: Vec<_> = book.students.iter().map(|_| None).collect();
    for (person, found) in people.into_iter().zip(found) {
        let Some(mark) = person.mark.map(|index| &marks[index]) else { continue };
        let student = Student { student: person.member.id, entry: mark.entry.clone() };
        match found {
            Some(found) => results[found.student] = mark.value.map(|it| (student, it, found)),
            None => filling.unmatched_students.push(student),
        }
    }
    if results.iter().all(Option::is_none) {
        return Err(FileError::new(request.book, nobody_fits(&book, &filling)));
    }

    let decimal_mark = if book.has_decimal_commas() { "," } else { "." };
    let mut changes = Vec::new();
    for (row, result) in book.students.iter().zip(results) {
        let place = Place { line: row.line, row: row.shown.clone() };
        let Some((student, value, found)) = result else {
            filling.unmatched_rows.push(place);
            continue;
        };
        let old = book.table.rows[row.row].cell(book.column);
        let is_no_loss = matches!(old, "" | "-") || old.replace(',', ".").parse() == Ok(value);
        let was = (!is_no_loss).then(|| Label::new(old));
        let cell = Cell { student, place, value, was, by_name: found.is_by_name };
        if EXEMPTIONS.iter().any(|exempt| old.eq_ignore_ascii_case(exempt)) {
            filling.exempt.push(cell);
        } else {
            changes.push((row.row, value.to_string().replace('.', decimal_mark)));
            filling.filled.push(cell);
        }
    }
    Ok((book.table.with_cells(book.column, &changes), filling))
}

fn nobody_fits(book: &Book, filling: &Filling) -> String {
    let (Some(row), Some(Student { student, .. })) =
        (book.students.first(), filling.unmatched_students.first())
    else {
        return format!(
            "no row is of a student who has a {}; name its column of ids with --match",
            filling.value
        );
    };
    format!(
        "no row fits any student: its first is {row}, and the first student is {student}. Give a \
         --roster that has both kinds of id, or name the gradebook's column of ids with --match"
    )
}
