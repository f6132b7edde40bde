//! Tells which student of a roster a submission's owner is.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::roster::{ID_COLUMNS, Student, words};
use super::sources::Owner;
use crate::entry::manifest::{Member, Service};

const EMAIL_COLUMNS: [&str; 2] = ["email", "email_address"];

/// A roster, and the prefix that the class's folders share, as in `mineopoly-s01`.
pub(super) struct Matcher<'a> {
    students: &'a [Student],
    prefix: String,
}

/// A student's index, and whether only their name tells that it is theirs.
pub(super) type Match = (usize, bool);

/// The columns that can hold a service's id. The first is for that service alone.
fn id_columns(service: Service) -> &'static [&'static str] {
    match service {
        Service::Canvas => &["canvas_id", "canvas_user_id", "user_id", "id"],
        // The participant's number is not the user's id.
        Service::Moodle => &["moodle_id", "participant_id"],
        Service::Gradescope => {
            &["sid", "student_id", "sis_user_id", "id_number", "id", "identifier", "username"]
        }
    }
}

impl<'a> Matcher<'a> {
    pub fn new<'b>(students: &'a [Student], owners: impl Iterator<Item = &'b Owner>) -> Self {
        let handles: Vec<_> = students.iter().flat_map(handles).collect();
        let mut votes: HashMap<String, usize> = HashMap::new();
        for owner in owners.filter(|owner| owner.service.is_none()) {
            let name = slug(&owner.id);
            let mut prefixes: Vec<_> =
                handles.iter().filter_map(|handle| name.strip_suffix(handle)).collect();
            prefixes.retain(|prefix| prefix.is_empty() || prefix.ends_with(['-', '_']));
            prefixes.sort_unstable();
            prefixes.dedup();
            for prefix in prefixes {
                *votes.entry(prefix.into()).or_default() += 1;
            }
        }
        let best = votes
            .into_iter()
            .max_by_key(|(prefix, votes)| (*votes, Reverse((prefix.len(), prefix.clone()))));
        Self { students, prefix: best.map(|(prefix, _)| prefix).unwrap_or_default() }
    }

    /// The student whom the owner is, unless that could be nobody or several.
    pub fn find(&self, owner: &Owner) -> Option<Match> {
        let Some(service) = owner.service else {
            return self.by_folder(&slug(&owner.id)).map(|index| (index, false));
        };
        let columns = id_columns(service);
        let participant = format!("Participant {}", owner.id);
        let by_id = columns
            .iter()
            .find_map(|&column| self.only(|student| holds(&student.member, &[column], &owner.id)));
        let by_id = by_id
            .or_else(|| self.only(|student| holds(&student.member, &["identifier"], &participant)))
            .or_else(|| {
                let email = owner.email.as_ref()?;
                self.only(|student| {
                    holds(&student.member, &EMAIL_COLUMNS, email)
                        || holds(&student.member, &ID_COLUMNS, email)
                })
            });
        let name = owner.name.as_ref().map(|name| words(name).concat());
        let by_name = name.and_then(|name| self.only(|student| is_called(&student.member, &name)));
        if let Some(index) = by_id {
            // A roster's plain `id` may be the course's own numbering, which fits only by chance.
            let is_services_id = holds(&self.students[index].member, &columns[..1], &owner.id);
            let team = |index: usize| self.students[index].team_key();
            let is_another =
                |other| other != index && (team(index).is_none() || team(other) != team(index));
            let is_contradicted = !is_services_id && by_name.is_some_and(is_another);
            return if is_contradicted { None } else { Some((index, false)) };
        }
        let index = by_name?;
        // Someone with another id there is a namesake.
        (!self.students[index].member.columns.contains_key(columns[0])).then_some((index, true))
    }

    fn by_folder(&self, name: &str) -> Option<usize> {
        let short = name.strip_prefix(&self.prefix).unwrap_or(name);
        // GitHub Classroom adds a number where a name is taken.
        let unnumbered = short.strip_suffix("-1").filter(|_| short != name).unwrap_or(short);
        [short, name, unnumbered].into_iter().find_map(|name| {
            self.only(|student| student.member.id.to_lowercase() == name)
                .or_else(|| self.only(|student| handles(student).any(|handle| handle == name)))
        })
    }

    /// The first student who fits, if all who do are one team.
    fn only(&self, fits: impl Fn(&Student) -> bool) -> Option<usize> {
        let mut fitting = self.students.iter().enumerate().filter(|(_, student)| fits(student));
        let (index, first) = fitting.next()?;
        fitting
            .all(|(_, other)| first.team.is_some() && other.team_key() == first.team_key())
            .then_some(index)
    }
}

impl Student {
    /// What is the same for two ways to write their team's name.
    pub(super) fn team_key(&self) -> Option<String> {
        self.team.as_deref().map(slug)
    }
}

/// What a student's folder could be called.
fn handles(student: &Student) -> impl Iterator<Item = String> {
    let cells = ID_COLUMNS.iter().filter_map(|&column| student.member.columns.get(column));
    cells.chain([&student.member.id]).chain(&student.team).map(|cell| slug(cell))
}

pub fn slug(name: &str) -> String {
    name.to_lowercase().replace(' ', "-")
}

fn holds(member: &Member, columns: &[&str], value: &str) -> bool {
    columns
        .iter()
        .filter_map(|&column| member.columns.get(column))
        .any(|cell| cell.eq_ignore_ascii_case(value))
}

/// Whether these are the letters of their name, with the family's name first or last.
fn is_called(member: &Member, letters: &str) -> bool {
    let words = words(member.name.as_deref().unwrap_or_default());
    (0..words.len()).any(|cut| words[cut..].concat() + &words[..cut].concat() == letters)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::text::Label;

    fn student(id: &str, name: &str) -> Student {
        let member =
            Member { id: Label::new(id), name: Some(Label::new(name)), ..Member::default() };
        Student { member, team: None, extension: None }
    }

    #[test]
    fn a_folder_goes_to_the_student_whose_whole_name_follows_the_prefix() {
        let students = ["b", "a-b", "c", "d"].map(|id| student(id, ""));
        let owners = ["hw-a-b", "hw-b", "HW-C", "hw-d-1", "hw-x-b"]
            .map(|name| Owner { id: Label::new(name), ..Owner::default() });
        let matcher = Matcher::new(&students, owners.iter());
        let found = owners.each_ref().map(|owner| matcher.find(owner).map(|(index, _)| index));
        assert_eq!(found, [Some(1), Some(0), Some(2), Some(3), None]);
    }

    #[test]
    fn an_id_does_not_count_where_the_name_is_another_students() {
        let students = [("102", "First One"), ("101", "Second Two")].map(|(id, name)| {
            let mut student = student(id, name);
            student.member.columns.insert("id".into(), Label::new(id));
            student
        });
        let matcher = Matcher::new(&students, [].iter());
        assert_eq!(matcher.find(&Owner::at(Service::Canvas, "101", "onefirst")), None);
        assert_eq!(matcher.find(&Owner::at(Service::Canvas, "101", "twosecond")), Some((1, false)));
    }

    #[test]
    fn a_name_counts_only_if_one_student_has_it() {
        let students =
            [student("s01", "First One"), student("s02", "Twin Two"), student("s03", "Two, Twin")];
        let matcher = Matcher::new(&students, [].iter());
        assert_eq!(matcher.find(&Owner::at(Service::Canvas, "7", "onefirst")), Some((0, true)));
        assert_eq!(matcher.find(&Owner::at(Service::Moodle, "8", "Twin Two")), None);
    }
}
