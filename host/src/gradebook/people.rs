//! The students behind the entries.

use std::path::Path;

use jiff::tz::TimeZone;

use super::marks::Mark;
use crate::collect::matching::slug;
use crate::collect::roster::Roster;
use crate::entry::manifest::{Manifest, Member};
use crate::support::files::FileError;
use crate::support::text::Label;

/// A student, with the index of their mark if they have one.
pub(super) struct Person {
    pub member: Member,
    pub mark: Option<usize>,
    /// Whether an entry's id is all that is known of them.
    pub is_only_an_id: bool,
}

/// Everyone on the roster, which is a CSV file or a collection, and everyone else who has a mark.
pub(super) fn all(
    roster: Option<&Path>,
    id_column: Option<&str>,
    marks: &[Mark],
) -> Result<Vec<Person>, FileError> {
    let mut people = Vec::new();
    for (member, team) in roster.map(|path| read(path, id_column)).transpose()?.unwrap_or_default()
    {
        let (own, team) = (slug(&member.id), team.as_deref().map(slug));
        let is_theirs = |&index: &usize| {
            let entry = slug(&marks[index].entry);
            entry == own || entry.split('+').any(|id| id == own) || team.as_ref() == Some(&entry)
        };
        // With two marks they are two people, who will be found to want one row.
        let mut theirs: Vec<_> = (0..marks.len()).filter(is_theirs).map(Some).collect();
        if theirs.is_empty() {
            theirs.push(None);
        }
        let person = |mark| Person { member: member.clone(), mark, is_only_an_id: false };
        people.extend(theirs.into_iter().map(person));
    }
    for (index, Mark { entry, .. }) in marks.iter().enumerate() {
        if people.iter().any(|person| person.mark == Some(index)) {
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
