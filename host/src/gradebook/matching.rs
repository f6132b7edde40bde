//! Tells which row of a gradebook is whose. Whatever could be read in two ways is refused.

use std::collections::{HashMap, HashSet};

use super::book::{Book, ID_TITLES, KeyColumn, VAGUE_TITLES};
use super::people::Person;
use crate::collect::names::shares_a_word;
use crate::collect::worksheet::participant_number;
use crate::entry::manifest::{Member, Service};
use crate::support::spreadsheet::words;

const CANVAS_TITLES: [&str; 2] = ["canvas_id", "canvas_user_id"];
const MOODLE_TITLES: [&str; 2] = ["moodle_id", "participant_id"];

/// A person's row.
#[derive(Clone, Copy)]
pub(super) struct RowMatch {
    /// Its index among the book's students.
    pub student: usize,
    pub is_by_name: bool,
}

/// Each person's row, or a line for each doubt.
pub(super) fn pair(book: &Book, people: &[Person]) -> Result<Vec<Option<RowMatch>>, Vec<String>> {
    let index = Index::of(book);
    let names: Vec<_> = people.iter().map(|it| name_key(it.member.name.as_deref())).collect();
    let row_names: Vec<_> = book.students.iter().map(|it| name_key(it.name.as_deref())).collect();
    let mut rows: Vec<_> = people.iter().map(|person| index.rows_of(person)).collect();
    let known_names: HashSet<_> = names.iter().flatten().collect();
    let taken: HashSet<_> = rows.iter().flatten().copied().collect();
    let mut free_rows: HashMap<_, Vec<_>> = HashMap::new();
    for (row, name) in row_names.iter().enumerate().filter(|(row, _)| !taken.contains(row)) {
        if let Some(name) = name {
            free_rows.entry(name).or_default().push(row);
        }
    }
    let mut doubts = Vec::new();
    let mut by_name = vec![false; people.len()];
    for (nth, person) in people.iter().enumerate().filter(|_| !book.is_key_chosen) {
        let namesakes = names[nth].as_ref().and_then(|name| free_rows.get(name));
        match rows[nth][..] {
            // Someone with another id of the gradebook's own is only a namesake.
            [] if !book.keys.iter().any(|key| own_key(&person.member, key).is_some()) => {
                // Two are as unclear as any more.
                rows[nth] = namesakes.into_iter().flatten().copied().take(2).collect();
                by_name[nth] = true;
            }
            // Two numberings can agree by chance, which the names then show.
            [row] if names[nth].is_some() && names[nth] != row_names[row] => {
                let is_anothers =
                    row_names[row].as_ref().is_some_and(|it| known_names.contains(it));
                if is_anothers || namesakes.is_some() {
                    let (id, row) = (&person.member.id, &book.students[row]);
                    doubts.push(format!("{id} fits {row} by id, but the names say otherwise"));
                }
            }
            _ => {}
        }
    }

    let mut owners = HashMap::new();
    for (person, rows) in people.iter().zip(&rows) {
        let id = &person.member.id;
        if let ([one, other, ..], Some(_)) = (&rows[..], person.mark) {
            let [one, other] = [one, other].map(|&row| &book.students[row]);
            doubts.push(format!("{id} fits both {one} and {other}"));
            continue;
        }
        for &row in rows {
            let Some(rival) = owners.insert(row, person) else { continue };
            let row = &book.students[row];
            if rival.member.id == *id {
                doubts.push(format!("{id}, who is {row}, is in two entries"));
            } else if rival.mark.or(person.mark).is_some() {
                doubts.push(format!("{row} fits both {} and {id}", rival.member.id));
            }
        }
    }
    if !doubts.is_empty() {
        return Err(doubts);
    }
    let found = |(rows, is_by_name): (&Vec<usize>, bool)| {
        rows.first().map(|&student| RowMatch { student, is_by_name })
    };
    Ok(rows.iter().zip(by_name).map(found).collect())
}

/// A name's words, in whatever order they were written.
fn name_key(name: Option<&str>) -> Option<Vec<String>> {
    let mut words = words(name?);
    words.sort();
    (!words.is_empty()).then_some(words)
}

/// What the roster or a download says that this very column holds for a student.
fn own_key<'a>(member: &'a Member, key: &KeyColumn) -> Option<&'a str> {
    let of_service = |service, titles: [&str; 2]| {
        let cell = titles.iter().find_map(|&title| member.columns.get(title));
        cell.or(member.services.get(&service))
    };
    let own = match key.title.as_str() {
        _ if key.has_participants => of_service(Service::Moodle, MOODLE_TITLES),
        "id" => of_service(Service::Canvas, CANVAS_TITLES),
        title if VAGUE_TITLES.contains(&title) => None,
        title => member.columns.get(title),
    };
    own.map(|cell| &**cell)
}

/// The students' rows, by what each key column holds.
struct Index<'a> {
    book: &'a Book,
    cells: HashMap<(usize, String), Vec<usize>>,
    participants: HashMap<&'a str, Vec<usize>>,
}

impl<'a> Index<'a> {
    fn of(book: &'a Book) -> Self {
        let mut index = Self { book, cells: HashMap::new(), participants: HashMap::new() };
        for (nth, student) in book.students.iter().enumerate() {
            for key in &book.keys {
                let cell = book.table.rows[student.row].cell(key.index);
                // The start of an address is someone's id only if the user says so.
                let login = cell.split_once('@').filter(|_| book.is_key_chosen).map(|it| it.0);
                // A program that took the ids for numbers may have given them decimals.
                let whole = cell.strip_suffix(".0").filter(|whole| whole.parse::<u64>().is_ok());
                for text in
                    login.into_iter().chain(whole).chain([cell]).filter(|text| !text.is_empty())
                {
                    index.cells.entry((key.index, text.to_lowercase())).or_default().push(nth);
                }
                if let Some(number) = participant_number(cell).filter(|_| key.has_participants) {
                    index.participants.entry(number).or_default().push(nth);
                }
            }
        }
        index
    }

    /// Whether the number of a folder in Moodle's download could be this participant's.
    fn could_be_participant(&self, person: &Person, row: usize) -> bool {
        let row = &self.book.students[row];
        match (person.name_in_download(), &row.name) {
            // An anonymous folder is called "Participant".
            (Some(given), Some(name)) => {
                shares_a_word(given, name) || shares_a_word(given, &row.key)
            }
            (None, _) if !person.is_only_an_id => true,
            _ => !self.book.has_groups,
        }
    }

    fn rows_of(&self, person: &Person) -> Vec<usize> {
        let Person { member, is_only_an_id, .. } = person;
        let keys = &self.book.keys;
        let cells = ID_TITLES.iter().filter_map(|&title| member.columns.get(title));
        // An id that belongs in one column says nothing in another.
        let mut placed: Vec<_> = keys.iter().filter_map(|key| own_key(member, key)).collect();
        placed.extend(member.services.get(&Service::Moodle).map(|id| &**id));
        let loose: Vec<&str> = cells
            .chain([&member.id])
            .chain(member.services.get(&Service::Gradescope))
            .map(|id| &**id)
            .filter(|id| !placed.contains(id))
            .collect();
        let mut rows = Vec::new();
        for key in keys {
            let own = own_key(member, key);
            for id in own.map_or(loose.clone(), |own| vec![own]) {
                rows.extend(self.cells.get(&(key.index, id.to_lowercase())).into_iter().flatten());
                // The participant's number is not the user's id.
                if key.has_participants && (own.is_some() || *is_only_an_id) {
                    let numbered = self.participants.get(id).into_iter().flatten();
                    rows.extend(numbered.filter(|&&row| self.could_be_participant(person, row)));
                }
            }
        }
        rows.sort_unstable();
        rows.dedup();
        rows
    }
}
