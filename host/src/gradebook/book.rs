//! What the rows and columns of a downloaded gradebook mean.

use std::fmt::{self, Display};
use std::path::Path;

use super::matching::{ID_TITLES, KeyColumn, VAGUE_TITLES, participant_number};
use super::table::{Row, Table};
use crate::collect::roster::column_name;
use crate::support::files::{FileError, InFile};
use crate::support::text::Label;

const WHOLE_NAMES: [&str; 3] = ["student", "full_name", "name"];
const NAME_PARTS: [&str; 5] = ["first_name", "firstname", "last_name", "lastname", "surname"];

/// A gradebook, and the column to fill.
pub(super) struct Book {
    pub table: Table,
    pub column: usize,
    pub keys: Vec<KeyColumn>,
    /// Whether the user named the one key.
    pub is_key_chosen: bool,
    pub students: Vec<Student>,
}

/// A row that is about a student.
pub(super) struct Student {
    /// Its index in the table.
    pub row: usize,
    pub line: usize,
    pub name: Option<String>,
    /// Their name and ids, for a person to know them by.
    pub shown: Label,
}

impl Book {
    pub fn read(path: &Path, column: &str, key: Option<&str>) -> Result<Self, FileError> {
        let table = Table::read(path, &|title| likeness(title, column).is_some())?;
        Self::of(table, column, key).in_file(path)
    }

    fn of(table: Table, column: &str, key: Option<&str>) -> Result<Self, String> {
        let column = find(&table.titles, column)?;
        let chosen = key.map(|key| find(&table.titles, key)).transpose()?;
        let titles: Vec<_> = table.titles.iter().map(|title| column_name(title)).collect();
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
        let is_name = |title: &str| WHOLE_NAMES.contains(&title) || NAME_PARTS.contains(&title);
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
        let indices =
            chosen.map_or_else(|| (0..titles.len()).filter(is_key).collect(), |it| vec![it]);
        let key = |index: usize| KeyColumn {
            index,
            title: titles[index].clone(),
            has_participants: has_participants(index),
        };
        let keys: Vec<_> = indices.into_iter().map(key).collect();
        let students = rows
            .iter()
            .filter_map(|&(index, row)| Student::of(index, row, &titles, &keys))
            .collect();
        Ok(Self { table, column, keys, is_key_chosen: chosen.is_some(), students })
    }

    /// The most points that Canvas or Moodle's worksheet gives for the column.
    pub fn maximum(&self) -> Option<f64> {
        let Table { titles, rows, .. } = &self.table;
        let worksheet = titles.iter().position(|title| column_name(title) == "maximum_grade");
        let cell = match worksheet {
            Some(column) => rows.first()?.cell(column),
            None => rows.iter().find(|row| is_maximum(row))?.cell(self.column),
        };
        cell.replace(',', ".").parse().ok()
    }

    /// Whether its numbers are written like 7,50. The service reads them as it wrote them.
    pub fn has_decimal_commas(&self) -> bool {
        let has_decimals = |mark: char| {
            let is_number = |text: &str| text.parse::<u32>().is_ok();
            let cells = self.table.rows.iter().flat_map(Row::cells);
            // Three digits may be thousands.
            cells.filter_map(|cell| cell.split_once(mark)).any(|(whole, decimals)| {
                is_number(whole) && is_number(decimals) && decimals.len() != 3
            })
        };
        has_decimals(',') && !has_decimals('.')
    }
}

impl Student {
    /// `None` for a row with neither a name nor an id, such as the one that says "Manual Posting".
    fn of(index: usize, row: &Row, titles: &[String], keys: &[KeyColumn]) -> Option<Self> {
        let under = |names: &[&str]| {
            let cells = titles.iter().zip(row.cells());
            let named =
                cells.filter(|(title, cell)| names.contains(&title.as_str()) && !cell.is_empty());
            named.map(|(_, cell)| cell.as_str()).collect::<Vec<_>>()
        };
        let whole = under(&WHOLE_NAMES).first().map(ToString::to_string);
        let name = whole.or(Some(under(&NAME_PARTS).join(" "))).filter(|name| !name.is_empty());
        let ids = keys.iter().map(|key| row.cell(key.index)).filter(|id| !id.is_empty());
        let words: Vec<_> = name.as_deref().into_iter().chain(ids).collect();
        let shown = Label::new(&words.join(", "));
        (!shown.is_empty()).then_some(Self { row: index, line: row.line, name, shown })
    }
}

impl Display for Student {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {} ({})", self.line, self.shown)
    }
}

fn is_maximum(row: &Row) -> bool {
    row.cells().iter().any(|cell| column_name(cell) == "points_possible")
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
    let fitting: Vec<_> =
        (0..titles.len()).filter(|&index| likeness(&titles[index], name) == Some(best)).collect();
    if let [one, other, ..] = fitting[..] {
        let [one, other] = [one, other].map(|index| &titles[index]);
        return Err(format!(
            "{name:?} could be the column {one:?} or {other:?}; give a title that only one has"
        ));
    }
    Ok(fitting[0])
}
