//! The list of a class's students, from a CSV file as people save it.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::{Deadline, worksheet};
use crate::entry::manifest::Member;
use crate::support::encoding;
use crate::support::files::{self, FileError, InFile};
use crate::support::spreadsheet::{CsvRow, SEPARATORS, Spreadsheet, column_name};
use crate::support::text::Label;

/// Where the id is, best first.
pub(super) const ID_COLUMNS: [&str; 4] = ["id", "username", "github_username", "identifier"];
/// Where an email address is.
pub const EMAIL_COLUMNS: [&str; 2] = ["email", "email_address"];
pub(super) const TEAM_COLUMNS: [&str; 3] = ["team", "team_name", "group_name"];
const STAFF_ROLES: [&str; 4] = ["teacher", "instructor", "ta", "hta"];
const LONGEST_ID: usize = 100;

/// A class's students, in the file's order.
#[derive(Debug)]
pub struct Roster {
    /// The header's titles, as [`column_name`] gives them.
    pub columns: Vec<String>,
    /// Its rows.
    pub students: Vec<Student>,
}

/// One row of a roster.
#[derive(Clone, Debug)]
pub struct Student {
    /// What the manifest keeps of them.
    pub member: Member,
    /// Their team, unless they work alone.
    pub team: Option<Label>,
    /// Their own deadline.
    pub extension: Option<Timestamp>,
}

impl Roster {
    /// Reads the file. An extension that names no zone is in `zone`.
    pub fn read(path: &Path, id_column: Option<&str>, zone: &TimeZone) -> Result<Self, FileError> {
        let text = encoding::decode(&files::read_bytes(path)?);
        let text = text.map_err(|why| format!("{why}; in Excel, save it as CSV UTF-8"));
        text.and_then(|text| Self::parse(&text, id_column, zone)).in_file(path)
    }

    fn parse(text: &str, id_column: Option<&str>, zone: &TimeZone) -> Result<Self, String> {
        let chosen = id_column.map(column_name);
        let id_columns = chosen.as_deref().map_or(ID_COLUMNS.into(), |column| vec![column]);
        let (columns, rows) = table(text, &id_columns)?;
        let is_worksheet = is_worksheet(&columns, &rows);
        let mut students = Vec::new();
        let mut lines_by_id = HashMap::new();
        for CsvRow { line: number, cells, .. } in rows {
            let in_line = |why| format!("line {number}: {why}");
            let implied = is_worksheet.then(|| in_usual_terms(&columns, &cells));
            let mut cells = by_column(&columns, &cells).map_err(in_line)?;
            for (column, cell) in implied.into_iter().flatten() {
                cells.entry(column.into()).or_insert(cell);
            }
            let role = cells.get("role").map(|role| role.to_lowercase());
            if let Some(role) = role.filter(|role| STAFF_ROLES.contains(&role.as_str())) {
                log::warn!("passing over line {number} of the roster, whose role is {role}");
                continue;
            }
            let student = Student::of(cells, &id_columns, zone).map_err(in_line)?;
            let id = &student.member.id;
            if let Some(first) = lines_by_id.insert(id.to_lowercase(), number) {
                return Err(in_line(format!(
                    "the id {id} is repeated from line {first}; each student needs one of their own"
                )));
            }
            students.push(student);
        }
        if students.is_empty() {
            return Err("it has a header, but no students".into());
        }
        Ok(Self { columns, students })
    }
}

impl Student {
    fn of(
        columns: BTreeMap<String, Label>,
        id_columns: &[&str],
        zone: &TimeZone,
    ) -> Result<Self, String> {
        let first_of = |names: &[&str]| names.iter().find_map(|&name| columns.get(name)).cloned();
        // A student who has not linked an account has only the school's identifier, or an address.
        let id = first_of(id_columns).or_else(|| first_of(&EMAIL_COLUMNS)).ok_or_else(|| {
            format!(
                "it has no id in the column {}; fill that in, or delete the row",
                id_columns.join(" or ")
            )
        })?;
        if id.chars().count() > LONGEST_ID {
            return Err(format!("its id is over {LONGEST_ID} characters long"));
        }
        if id.contains("E+") && id.replace(',', ".").parse::<f64>().is_ok() {
            return Err(format!(
                "a spreadsheet has rounded the id to {id}; export the roster again"
            ));
        }
        let extension = columns.get("deadline").map(|text| {
            Deadline::parse(text, zone).map_err(|why| format!("the deadline {text}: {why}"))
        });
        let name = match (first_of(&["first_name"]), first_of(&["last_name", "surname"])) {
            (Some(first), Some(last)) => Some(Label::new(&format!("{first} {last}"))),
            _ => first_of(&["name", "full_name", "student"]),
        };
        Ok(Self {
            team: first_of(&TEAM_COLUMNS),
            extension: extension.transpose()?.map(|deadline| deadline.at),
            member: Member { id, name, columns, services: BTreeMap::new() },
        })
    }
}

/// The header, which is the first line with an id column, and the students' rows below it.
fn table(text: &str, id_columns: &[&str]) -> Result<(Vec<String>, Vec<CsvRow>), String> {
    let has_id = |row: &CsvRow| row.as_columns().iter().any(|it| id_columns.contains(&it.as_str()));
    // A worksheet's titles may be translated.
    let above_participants = |rows: &[CsvRow]| {
        let first = rows.iter().position(|row| worksheet::is_row(&row.cells))?;
        first.checked_sub(1).filter(|_| id_columns == ID_COLUMNS)
    };
    let find_header =
        |rows: &[CsvRow]| rows.iter().position(has_id).or_else(|| above_participants(rows));
    let sheet = Spreadsheet::parse(text.as_bytes(), &find_header).ok();
    let mut sheet = sheet.filter(|sheet| sheet.is_header_found).ok_or_else(|| {
        format!(
            "no line is a header with the column {}; add one, or name the ids' column with --id-column",
            id_columns.join(" or ")
        )
    })?;
    // A gradebook from Canvas has a row of maximum points, and may say how each column is posted.
    sheet.rows.retain(|row| row.cell(0) != "Points Possible");
    if sheet.column("student") == Some(0) {
        let is_nobody = |row: &&CsvRow| row.cells.iter().take(2).all(String::is_empty);
        sheet.rows.drain(..sheet.rows.iter().take_while(is_nobody).count());
    }
    sheet.check_widths()?;
    Ok((sheet.columns, sheet.rows))
}

/// Whether this is Moodle's grading worksheet.
fn is_worksheet(columns: &[String], rows: &[CsvRow]) -> bool {
    let is_another_kind = |title: &str| title.contains("name") || title == "student";
    !columns.first().is_some_and(|title| is_another_kind(title))
        && rows.iter().all(|row| worksheet::is_row(&row.cells))
}

/// What a row of that worksheet says, under the titles that any roster would have.
fn in_usual_terms(columns: &[String], cells: &[String]) -> Vec<(&'static str, Label)> {
    let cell =
        |column: Option<usize>| Some(cells.get(column?)?.as_str()).filter(|it| !it.is_empty());
    let terms = [
        ("identifier", cell(Some(0))),
        ("participant_id", cell(Some(0)).and_then(worksheet::participant_number)),
        ("full_name", cell(worksheet::name_column(columns, cells))),
        ("email_address", cell(worksheet::email_column(cells))),
        ("team", cell(worksheet::group_column(columns))),
    ];
    terms.into_iter().filter_map(|(title, cell)| Some((title, Label::new(cell?)))).collect()
}

/// The cells that hold something.
fn by_column(columns: &[String], cells: &[String]) -> Result<BTreeMap<String, Label>, String> {
    let mut row = BTreeMap::new();
    for (column, cell) in columns.iter().zip(cells).filter(|(_, cell)| !cell.is_empty()) {
        // A quote that is never closed takes in the students below it.
        let is_row = |line: &str| {
            SEPARATORS
                .iter()
                .any(|&separator| line.split(char::from(separator)).count() >= columns.len())
        };
        if cell.lines().skip(1).any(is_row) {
            return Err("a cell holds whole rows; close the quote that it starts with".into());
        }
        let cell = Label::new(cell);
        if !column.is_empty()
            && row.insert(column.clone(), cell.clone()).is_some_and(|other| other != cell)
        {
            return Err(format!("two columns are called {column}, and they differ; rename one"));
        }
    }
    Ok(row)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ids(text: &str) -> Result<Vec<String>, String> {
        let roster = Roster::parse(text, None, &TimeZone::UTC)?;
        Ok(roster.students.iter().map(|student| student.member.id.to_string()).collect())
    }

    #[test]
    fn a_roster_opens_however_it_was_saved() {
        for text in [
            "id\n007\ns02",
            "```\nid\n---\n007\ns02\n```\n",
            "Class of 2026\n\nName;ID;\nOne, A;007;\n;;\nTwo; s02 \n",
            "sep=,\nname, \"Username\"\none, \"007\"\nname,username\ntwo,s02\n",
            "Section\tGitHub Username\nA\t007\nB\ts02\n",
            "\"identifier\",\"github_username\",\"github_id\"\n\"x\",\"007\",\"1\"\n\"s02\",\"\"\n",
            "username,role\nt01,Teacher\n007,student\ns02\n",
            "Student,ID\n  Points Possible,\none,007\ntwo,s02\n",
            "Student,ID,Test\n,,Manual Posting\n  Points Possible,,5\none,007\ntwo,s02\n",
        ] {
            assert_eq!(ids(text), Ok(vec!["007".into(), "s02".into()]), "{text}");
        }
    }

    #[test]
    fn a_doubtful_roster_names_its_line_and_cause() {
        for (text, cause) in [
            ("id\ns01\n\nS01\n", "line 4: the id S01 is repeated from line 2"),
            ("name,id\nOne, A,s01\n", "line 2: it has more cells"),
            ("id,ID\ns01,s02\n", "line 2: two columns are called id"),
            ("id,name\n,one\n", "line 2: it has no id"),
            ("id,name\ns01,\"one\ns02,two\n", "line 2: a cell holds whole rows"),
            ("id\n1.23457E+11\n", "line 2: a spreadsheet has rounded"),
            ("id,deadline\ns01,1/2/2026\n", "line 2: the deadline 1/2/2026: either"),
            ("s01,one\n", "no line is a header"),
            ("id\n", "it has a header, but no students"),
        ] {
            let message = ids(text).unwrap_err();
            assert!(message.starts_with(cause), "{message}");
        }
    }
}
