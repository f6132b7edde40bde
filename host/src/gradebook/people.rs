//! The students behind the entries.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use jiff::tz::TimeZone;

use super::book::{Book, Student};
use super::marks::Mark;
use crate::collect::matching::slug;
use crate::collect::names::letters;
use crate::collect::roster::Roster;
use crate::collect::worksheet::participant_number;
use crate::entry::manifest::{Manifest, Member, Service};
use crate::support::files::FileError;
use crate::support::text::Label;

/// A student, with the index of their mark if they have one.
pub(super) struct Person {
    pub member: Member,
    pub mark: Option<usize>,
    /// Whether an entry's id is all that is known of them.
    pub is_only_an_id: bool,
}

impl Person {
    /// The name on their folder in Moodle's download, if no roster has said whose that is. It may
    /// be a group's, and the folder's number is then the group's too.
    pub fn name_in_download(&self) -> Option<&str> {
        let Member { name, columns, services, .. } = &self.member;
        name.as_deref().filter(|_| columns.is_empty() && services.contains_key(&Service::Moodle))
    }
}

/// Everyone on the roster, which is a CSV file or a collection, and everyone else who has a mark.
pub(super) fn all(
    roster: Option<&Path>,
    id_column: Option<&str>,
    marks: &[Mark],
) -> Result<Vec<Person>, FileError> {
    let (mut by_entry, mut by_member) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
    for (index, mark) in marks.iter().enumerate() {
        let entry = slug(&mark.entry);
        for id in entry.split('+') {
            by_member.entry(id.to_owned()).or_default().push(index);
        }
        by_entry.entry(entry).or_default().push(index);
    }
    let mut people = Vec::new();
    for (member, team) in roster.map(|path| read(path, id_column)).transpose()?.unwrap_or_default()
    {
        let (own, team) = (slug(&member.id), team.as_deref().map(slug));
        let lists =
            [by_entry.get(&own), by_member.get(&own), team.and_then(|it| by_entry.get(&it))];
        // With two marks they are two people, who will be found to want one row.
        let mut theirs: BTreeSet<_> =
            lists.into_iter().flatten().flatten().copied().map(Some).collect();
        if theirs.is_empty() {
            theirs.insert(None);
        }
        let person = |mark| Person { member: member.clone(), mark, is_only_an_id: false };
        people.extend(theirs.into_iter().map(person));
    }
    let claimed: BTreeSet<_> = people.iter().filter_map(|person| person.mark).collect();
    for (index, Mark { entry, .. }) in marks.iter().enumerate() {
        if claimed.contains(&index) {
            continue;
        }
        // A team without a name joins its members' ids. One email address may hold a plus, too.
        let is_team = entry.split('+').all(|id| !id.is_empty())
            && (!entry.contains('@') || entry.split('+').all(|id| id.contains('@')));
        let ids = if is_team { entry.split('+').collect() } else { vec![&**entry] };
        people.extend(ids.into_iter().map(|id| Person {
            member: Member { id: Label::new(id), ..Member::default() },
            mark: Some(index),
            is_only_an_id: true,
        }));
    }
    Ok(people)
}

/// Puts the members of a group in Moodle's worksheet in the place of an entry with its name.
pub(super) fn with_members_of_groups(book: &Book, people: Vec<Person>) -> Vec<Person> {
    let mut groups: HashMap<_, Vec<&Student>> = HashMap::new();
    for student in &book.students {
        if let Some(group) = &student.group {
            groups.entry(letters(group)).or_default().push(student);
        }
    }
    let member_in = |student: &Student| {
        let row = &book.table.rows[student.row];
        let ids = book.keys.iter().map(|key| (key.title.clone(), row.cell(key.index)));
        let number = participant_number(row.cell(0)).map(|it| ("participant_id".into(), it));
        let cells = ids.chain(number).filter(|(_, cell)| !cell.is_empty());
        let columns = cells.map(|(title, cell)| (title, Label::new(cell))).collect();
        Member { id: Label::new(&student.key), columns, ..Member::default() }
    };
    let members = |person: Person| {
        let id = &*person.member.id;
        let is_name = person.is_only_an_id && id.contains(char::is_alphabetic);
        let name = person.name_in_download().or(is_name.then_some(id));
        let is_one_group =
            |rows: &&Vec<&Student>| rows.iter().all(|row| row.group == rows[0].group);
        let Some(rows) = name.and_then(|name| groups.get(&letters(name))).filter(is_one_group)
        else {
            return vec![person];
        };
        let mark = person.mark;
        rows.iter()
            .map(|row| Person { member: member_in(row), mark, is_only_an_id: false })
            .collect()
    };
    people.into_iter().flat_map(members).collect()
}

/// Each student, with their team.
fn read(path: &Path, id_column: Option<&str>) -> Result<Vec<(Member, Option<Label>)>, FileError> {
    if !path.is_dir() {
        let students = Roster::read(path, id_column, &TimeZone::UTC)?.students;
        return Ok(students.into_iter().map(|student| (student.member, student.team)).collect());
    }
    if id_column.is_some() {
        return Err(FileError::new(path, "a collection knows its ids, so leave out --id-column"));
    }
    let rows = Manifest::open(path)?.entries.into_iter();
    let members = rows.flat_map(|row| {
        row.members.into_iter().map(move |member| (member, Some(row.entry.as_name())))
    });
    Ok(members.collect())
}
