//! What the rows and columns of a downloaded gradebook mean.

use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::path::Path;

use super::Place;
use crate::collect::worksheet::{self, participant_number};
use crate::support::files::{FileError, InFile};
use crate::support::spreadsheet::{CsvRow, Spreadsheet, column_name};
use crate::support::text::Label;

/// The columns of a gradebook or a roster that tell students apart.
pub(super) const ID_TITLES: [&str; 16] = [
    "id",
    "identifier",
    "user_id",
    "username",
    "github_username",
    "login",
    "login_id",
    "netid",
    "sid",
    "student_id",
    "id_number",
    "sis_user_id",
    "sis_login_id",
    "integration_id",
    "email",
    "email_address",
];
/// Those that mean another thing in every file.
pub(super) const VAGUE_TITLES: [&str; 2] = ["id", "identifier"];
const WHOLE_NAMES: [&str; 3] = ["student", "full_name", "name"];
const NAME_PARTS: [&str; 5] = ["first_name", "firstname", "last_name", "lastname", "surname"];
/// Canvas's importer counts these among the columns that say who a student is.
const ENROLMENT_TITLES: [&str; 2] = ["root_account", "section"];
/// What Canvas writes for a student who was not given the assignment, or whose mark is anonymous.
const HIDDEN: &str = "N/A";
/// What Moodle may export beside an item's points.
const OTHER_DISPLAYS: [&str; 3] = ["(Feedback)", "(Percentage)", "(Letter)"];

/// A gradebook, and the column to fill.
pub(super) struct Book {
    pub table: Spreadsheet,
    pub column: usize,
    pub keys: Vec<KeyColumn>,
    /// Whether the user named the one key.
    pub is_key_chosen: bool,
    pub students: Vec<Student>,
    /// Whether it is Moodle's worksheet of an assignment that groups hand in.
    pub has_groups: bool,
    layout: Layout,
}

/// A column of the gradebook that tells students apart.
pub(super) struct KeyColumn {
    pub index: usize,
    /// Its title, as `column_name` gives it.
    pub title: String,
    /// Whether it holds "Participant N", in any language.
    pub has_participants: bool,
}

/// Where a row says who its student is.
struct Layout {
    /// As `column_name` gives them.
    titles: Vec<String>,
    /// Every column of ids, whichever of them the students are matched by.
    ids: Vec<usize>,
    is_worksheet: bool,
    /// A worksheet's columns of names and of groups.
    name: Option<usize>,
    group: Option<usize>,
}

/// A row that is about a student.
pub(super) struct Student {
    /// Its index in the table.
    pub row: usize,
    pub line: usize,
    pub name: Option<String>,
    pub group: Option<String>,
    /// What they are known by in the next export too.
    pub key: String,
    /// Their name and ids, for a person to know them by.
    pub shown: Label,
}

impl Book {
    /// Reads the `bytes` of the file at `path`.
    pub fn parse(
        path: &Path,
        bytes: &[u8],
        column: &str,
        key: Option<&str>,
    ) -> Result<Self, FileError> {
        let table = Spreadsheet::with_title(bytes, &|title| likeness(title, column).is_some());
        table.and_then(|table| Self::of(table, column, key)).in_file(path)
    }

    fn of(table: Spreadsheet, column: &str, key: Option<&str>) -> Result<Self, String> {
        let column = find(&table.titles, column)?;
        let chosen = key.map(|key| find(&table.titles, key)).transpose()?;
        let titles = table.columns.clone();
        let (maxima, rows): (Vec<_>, Vec<_>) =
            table.rows.iter().enumerate().partition(|(_, row)| is_maximum(row));
        let title = &table.titles[column];
        if maxima.iter().any(|(_, row)| row.cell(column) == "(read only)") {
            return Err(format!(
                "Canvas works out the column {title} itself; name an assignment's"
            ));
        }

        let all = |index: usize, fits: &dyn Fn(&str) -> bool| {
            let cells = rows.iter().map(|(_, row)| row.cell(index));
            let mut cells = cells.filter(|cell| !cell.is_empty()).peekable();
            cells.peek().is_some() && cells.all(fits)
        };
        // Moodle translates its titles, so these two are known by what they hold.
        let is_another_kind = |title: &str| {
            is_name(title) || (ID_TITLES.contains(&title) && !VAGUE_TITLES.contains(&title))
        };
        let has_participants = |index| {
            index == 0
                && !is_another_kind(&titles[0])
                && all(0, &|it| participant_number(it).is_some())
        };
        let is_key = |&index: &usize| {
            ID_TITLES.contains(&titles[index].as_str())
                || has_participants(index)
                || all(index, &|cell| cell.contains('@') && !cell.contains(' '))
        };
        if is_key(&column) || is_name(&titles[column]) || chosen == Some(column) {
            return Err(format!("the column {title} says who a student is; name an assignment's"));
        }
        let mut ids: Vec<_> = (0..titles.len()).filter(is_key).collect();
        let key = |index: usize| KeyColumn {
            index,
            title: titles[index].clone(),
            has_participants: has_participants(index),
        };
        let keys: Vec<_> =
            chosen.map_or_else(|| ids.iter().copied().map(key).collect(), |it| vec![key(it)]);
        ids.extend(chosen);
        let participant = rows.last().filter(|_| has_participants(0)).map(|(_, row)| &row.cells);
        let layout = Layout {
            is_worksheet: participant.is_some(),
            name: participant.and_then(|row| worksheet::name_column(&titles, row)),
            group: participant.and_then(|_| worksheet::group_column(&titles)),
            titles,
            ids,
        };
        let students: Vec<_> =
            rows.iter().filter_map(|&(index, row)| layout.student(index, row, &keys)).collect();
        let is_hidden = |student: &Student| table.rows[student.row].cell(column) == HIDDEN;
        if !students.is_empty() && students.iter().all(is_hidden) {
            return Err(format!(
                "the column {title} is {HIDDEN} for everyone, as it is while Canvas hides the marks of \
                 anonymous grading; post the grades or turn that off, and export again"
            ));
        }
        let (is_key_chosen, has_groups) = (chosen.is_some(), layout.group.is_some());
        Ok(Self { table, column, keys, is_key_chosen, students, has_groups, layout })
    }

    /// What the export has for a student in the column to fill.
    pub fn cell_of(&self, student: &Student) -> &str {
        self.table.rows[student.row].cell(self.column)
    }

    /// The columns that say who a student is, and those without which the service refuses a file.
    pub fn columns_for_import(&self) -> BTreeSet<usize> {
        let Layout { titles, ids, is_worksheet, name, .. } = &self.layout;
        // Where the titles are translated, the names are somewhere before the last id.
        let has_names = name.is_some() || titles.iter().any(|title| is_name(title));
        let is_personal = |index: usize| {
            let cells = || self.students.iter().map(|it| self.table.rows[it.row].cell(index));
            !has_names && ids.iter().any(|&id| index < id) && cells().any(is_word)
        };
        // Moodle goes by these to keep a mark that is newer than the worksheet.
        let is_last_modified = |index: usize| {
            let mut cells = self.students.iter().map(|it| self.table.rows[it.row].cell(index));
            *is_worksheet
                && (titles[index].starts_with("last_modified") || cells.all(is_time_or_dash))
        };
        let is_needed = |&index: &usize| {
            is_name(&titles[index])
                || ENROLMENT_TITLES.contains(&titles[index].as_str())
                || is_personal(index)
                || is_last_modified(index)
        };
        (0..titles.len()).filter(is_needed).chain(ids.iter().copied()).chain(*name).collect()
    }

    /// The most points that Canvas or Moodle's worksheet gives for the column.
    pub fn maximum(&self) -> Option<f64> {
        let rows = &self.table.rows;
        let cell = match self.table.column("maximum_grade") {
            Some(column) => rows.first()?.cell(column),
            None => rows.iter().find(|row| is_maximum(row))?.cell(self.column),
        };
        cell.replace(',', ".").parse().ok()
    }

    /// Whether its numbers are written like 7,50. The service reads them as it wrote them.
    pub fn has_decimal_commas(&self) -> bool {
        let has_decimals = |mark: char| {
            let is_number = |text: &str| text.parse::<u32>().is_ok();
            let cells = self.table.rows.iter().flat_map(|row| &row.cells);
            // Three digits may be thousands.
            cells.filter_map(|cell| cell.split_once(mark)).any(|(whole, decimals)| {
                is_number(whole) && is_number(decimals) && decimals.len() != 3
            })
        };
        has_decimals(',') && !has_decimals('.')
    }
}

impl Layout {
    /// `None` for a row with neither a name nor an id, such as the one that says "Manual Posting".
    fn student(&self, index: usize, row: &CsvRow, keys: &[KeyColumn]) -> Option<Student> {
        let cell = |column| Some(row.cell(column)).filter(|it| !it.is_empty()).map(String::from);
        let under = |names: &[&str]| {
            let cells = self.titles.iter().zip(&row.cells);
            let named =
                cells.filter(|(title, cell)| names.contains(&title.as_str()) && !cell.is_empty());
            named.map(|(_, cell)| cell.as_str()).collect::<Vec<_>>()
        };
        let whole = under(&WHOLE_NAMES).first().map(ToString::to_string);
        let whole = whole.or_else(|| cell(self.name?));
        let name = whole.or(Some(under(&NAME_PARTS).join(" "))).filter(|name| !name.is_empty());
        let ids = keys.iter().map(|key| row.cell(key.index)).filter(|id| !id.is_empty());
        let words: Vec<_> = name.as_deref().into_iter().chain(ids).collect();
        let shown = Label::new(&words.join(", "));
        let key = self.ids.iter().copied().find_map(cell).or_else(|| name.clone())?;
        let group = self.group.and_then(cell);
        // A row that `--match` finds nothing in is a student's all the same.
        let shown = if shown.is_empty() { Label::new(&key) } else { shown };
        Some(Student { row: index, line: row.line, name, group, key, shown })
    }
}

impl Student {
    pub fn place(&self) -> Place {
        Place { line: self.line, row: self.shown.clone() }
    }
}

impl Display for Student {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {} ({})", self.line, self.shown)
    }
}

/// Whether a cell holds no mark.
pub(super) fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "-")
}

/// Whether a cell says that the student is excused, or was not given the assignment.
pub(super) fn is_exemption(cell: &str) -> bool {
    ["EX", HIDDEN].iter().any(|exempt| cell.eq_ignore_ascii_case(exempt))
}

/// Whether a cell is this mark as a service exports it, which is rounded to two decimals.
pub(super) fn shows(cell: &str, mark: f64) -> bool {
    let (whole, decimals) = cell.rsplit_once(['.', ',']).unwrap_or((cell, "0"));
    let number = format!("{}.{decimals}", whole.replace(['.', ',', ' '], "")).parse::<f64>();
    number.is_ok_and(|number| (number - mark).abs() < 0.005_001)
}

fn is_name(title: &str) -> bool {
    WHOLE_NAMES.contains(&title) || NAME_PARTS.contains(&title)
}

/// Whether a cell holds a word that is no mark.
fn is_word(cell: &str) -> bool {
    !is_exemption(cell) && cell.chars().filter(|c| c.is_alphabetic()).count() > 1
}

/// In any language, a day, a year, an hour and a minute take eight digits.
fn is_time_or_dash(cell: &str) -> bool {
    cell == "-" || cell.chars().filter(|c| c.is_numeric()).count() >= 8
}

fn is_maximum(row: &CsvRow) -> bool {
    row.cells.iter().any(|cell| column_name(cell) == "points_possible")
}

/// How far a title is from the name that was given, if it can be meant at all. Canvas writes
/// "Name (123)", and Moodle "Assignment: Name (Real)".
fn likeness(title: &str, name: &str) -> Option<usize> {
    let bare = title.rsplit_once(" (").map_or(title, |(bare, _)| bare);
    let barest = bare.split_once(": ").map_or(bare, |(_, barest)| barest);
    let loosely =
        [title, bare, barest].map(|it| !it.is_empty() && column_name(it) == column_name(name));
    [title == name.trim() && !title.is_empty()].into_iter().chain(loosely).position(|fits| fits)
}

fn find(titles: &[String], name: &str) -> Result<usize, String> {
    let Some(best) = titles.iter().filter_map(|title| likeness(title, name)).min() else {
        return Err(format!("it has no column called {name:?}; its columns are {titles:?}"));
    };
    let mut fitting: Vec<_> =
        (0..titles.len()).filter(|&index| likeness(&titles[index], name) == Some(best)).collect();
    let has_points = |&index: &usize| !OTHER_DISPLAYS.iter().any(|it| titles[index].ends_with(it));
    if fitting.iter().any(has_points) {
        fitting.retain(has_points);
    }
    if let [one, other, ..] = fitting[..] {
        let [one, other] = [one, other].map(|index| &titles[index]);
        return Err(format!(
            "{name:?} could be the column {one:?} or {other:?}; give a title that only one has"
        ));
    }
    Ok(fitting[0])
}
