//! Fills one column of the gradebook that Canvas or Moodle gave.
//! `docs/staff/gradebooks.md` is the manual.

mod book;
mod filling;
mod marks;
mod matching;
mod memory;
mod people;
mod status;
mod upload;

use std::fs;
use std::path::Path;

use self::book::{Book, is_blank, is_exemption, shows};
pub use self::filling::{Cell, Filling, Held, Place, Student, UnmatchedRow};
use self::marks::{Mark, Outcome};
use self::matching::RowMatch;
use self::memory::{History, Memory};
pub use self::status::EntryStatus;
use self::upload::{Changes, Upload};
use crate::support::files::{self, FileError, InFile};
use crate::support::text::Label;

/// What to fill, and with what.
#[derive(Clone, Copy, Debug)]
pub struct FillOptions<'a> {
    /// The gradebook as it was exported, or the `out` of an earlier request, to add a column to.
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
    /// The file to upload. Joust remembers what it wrote in that file's folder.
    pub out: &'a Path,
    /// Whether to replace marks that Joust did not write, too.
    pub replace: bool,
}

/// A student with a mark, and how they were found in the gradebook.
type Owner<'a> = (Student, &'a Mark, RowMatch);

/// Fails if [`fill`] would, whatever the results are.
pub fn check(book: &Path, column: &str, key: Option<&str>) -> Result<(), FileError> {
    open(book, column, key).map(drop)
}

/// The export that `path` is or was made from, and what is filled into it so far.
fn open(path: &Path, column: &str, key: Option<&str>) -> Result<(Book, Upload), FileError> {
    let (upload, bytes) =
        Upload::begin(path, |bytes| Ok(Memory::beside(path)?.into_upload(bytes)))?;
    Ok((Book::parse(path, &bytes, column, key)?, upload))
}

/// Writes the file to upload, and says what is in it.
pub fn fill(options: FillOptions) -> Result<Filling, FileError> {
    let (book, mut upload) = open(options.book, options.column, options.key)?;
    let (value, marks) = marks::read(options.from, options.value)?;
    let people = people::all(options.roster, options.id_column, &marks)?;
    let people = people::with_members_of_groups(&book, people);
    let found = matching::pair(&book, &people).map_err(|doubts| {
        let advice = "nothing is filled in, since it is unclear who is who. Name the gradebook's \
            column to go by with --match, or give the roster a column with that title";
        FileError::new(options.book, format!("{advice}:\n  {}", doubts.join("\n  ")))
    })?;

    let mut filling = Filling {
        column: Label::new(&book.table.titles[book.column]),
        value: Label::new(&value),
        maximum: book.maximum(),
        ..Filling::default()
    };
    let mut owners: Vec<Option<Owner>> = book.students.iter().map(|_| None).collect();
    let mut is_on_roster = vec![false; owners.len()];
    for (person, found) in people.into_iter().zip(found) {
        let student =
            |mark: &Mark| Student { student: person.member.id, entry: mark.entry.clone() };
        match (person.mark.map(|index| &marks[index]), found) {
            (Some(mark), Some(found)) => owners[found.student] = Some((student(mark), mark, found)),
            (Some(mark), None) => match &mark.outcome {
                Outcome::Held(reason) => filling.hold(student(mark), reason),
                _ => filling.unmatched_students.push(student(mark)),
            },
            (None, Some(found)) => is_on_roster[found.student] = true,
            (None, None) => {}
        }
    }
    let has_result = |(_, mark, _): &Owner| !matches!(mark.outcome, Outcome::Blank);
    let is_all_held = !filling.held.is_empty() && filling.unmatched_students.is_empty();
    if !owners.iter().flatten().any(has_result) && !is_all_held {
        return Err(FileError::new(options.book, nobody_fits(&book, &filling)));
    }

    let mut memory = Memory::beside(options.out)?;
    let rows = owners.into_iter().zip(is_on_roster);
    upload.forget(book.column);
    let changes = fill_rows(&book, rows, &upload, &mut memory, options.replace, &mut filling);
    upload.add(book.column, changes);
    filling.repeated = upload.incomplete_rows(&book).map(book::Student::place).collect();
    let bytes = upload.bytes(&book);
    // First, so that no mark can reach the gradebook and then pass for one of the staff's.
    memory.save(upload, &bytes)?;
    files::write(options.out, bytes)?;
    Ok(filling)
}

/// Removes an upload that is out of date, unless somebody has changed it since Joust wrote it.
pub fn withdraw(out: &Path) -> Result<(), FileError> {
    if out.is_file() && Memory::beside(out)?.into_upload(&files::read_bytes(out)?).is_some() {
        fs::remove_file(out).in_file(out)?;
    }
    Ok(())
}

/// Decides on each row's cell, given whose it is and whether they are on the roster.
fn fill_rows<'a>(
    book: &Book,
    rows: impl Iterator<Item = (Option<Owner<'a>>, bool)>,
    upload: &Upload,
    memory: &mut Memory,
    replace: bool,
    filling: &mut Filling,
) -> Changes {
    let histories = memory.column(&book.table.titles[book.column]);
    let is_first_time = histories.is_empty();
    let decimal_mark = if book.has_decimal_commas() { "," } else { "." };
    let mut changes = Changes::default();
    for (row, (owner, is_on_roster)) in book.students.iter().zip(rows) {
        let (place, old) = (row.place(), book.cell_of(row));
        let history: &mut History = histories.entry(row.key.clone()).or_default();
        history.see(old);
        let (student, value, found) = match owner.map(|(who, mark, how)| (who, &mark.outcome, how))
        {
            Some((student, Outcome::Held(reason), _)) => {
                changes.held.insert(row.line);
                filling.hold(student, reason);
                continue;
            }
            Some((student, ..)) if upload.holds_back(row) => {
                filling.hold(student, "they are held in another column of this file");
                continue;
            }
            Some((student, &Outcome::Number(value), found)) => (student, value, found),
            Some((_, Outcome::Blank, _)) | None => {
                let is_ungraded = is_on_roster && is_blank(old);
                filling.unmatched_rows.push(UnmatchedRow { place, is_ungraded });
                continue;
            }
        };
        let is_same = shows(old, value);
        let was = (!is_blank(old) && !is_same).then(|| Label::new(old));
        let cell = Cell { student, place, value, was, by_name: found.is_by_name };
        // With nothing to remember, a mark that is Joust's own result is taken for its work.
        let is_own = is_blank(old) || history.has_written(old) || (is_same && is_first_time);
        if is_exemption(old) {
            filling.exempt.push(cell);
        } else if is_own || replace {
            history.write(value);
            changes.cells.insert(row.line, value.to_string().replace('.', decimal_mark));
            filling.filled.push(cell);
        } else {
            filling.kept.push(cell);
        }
    }
    changes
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
    let advice = if book.has_groups {
        "This assignment is for groups, whose numbers are not their members': give --roster the \
         folder that `joust collect` wrote"
    } else {
        "Give a --roster that has both kinds of id, or name the gradebook's column of ids with --match"
    };
    format!(
        "no row fits any student: its first is {row}, and the first student is {student}. {advice}"
    )
}
