//! Tells which student of a roster a submission's owner is. What could be read in two ways fits nobody.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use super::names::{
    is_like_a_groups, is_like_a_persons, letters, shares_a_word, shares_an_end, spellings,
};
use super::roster::{EMAIL_COLUMNS, ID_COLUMNS, Student};
use super::submission::Owner;
use crate::entry::manifest::Service;

/// A roster, and what the submissions show when they are taken together.
pub(super) struct Matcher<'a> {
    students: &'a [Student],
    directory: Directory,
    /// What the class's folders start with, as in `mineopoly-s01`.
    prefix: String,
    moodle: Option<MoodleNumbers>,
}

/// What the numbers in a download from Moodle stand for. Groups and participants are numbered
/// apart, so a group's number is often a participant's too.
#[derive(Clone, Copy, PartialEq, Eq)]
enum MoodleNumbers {
    AnonymousParticipants,
    Participants,
    Groups,
}

/// A student, and what says that a submission is theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Match {
    /// Their index in the roster.
    pub student: usize,
    pub by: Evidence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Evidence {
    Id,
    Name,
    /// The name of their team. The owner's id is then not known to be theirs.
    Team,
}

/// Whether a submission is also that of teammates whom the roster does not name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Teammates {
    None,
    /// Nothing shows that the name on it is its student's.
    Possible,
    /// The name on it is not its student's.
    Likely,
}

/// A roster's students by all that they can be looked for by.
#[derive(Debug, Default)]
pub(super) struct Directory {
    /// `None` where several fit who are not one team.
    students: HashMap<Key, Option<usize>>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
enum Key {
    Id(String),
    /// What a folder could be called.
    Handle(String),
    Cell(&'static str, String),
    Name(String),
    Team(String),
}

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

impl Directory {
    pub fn of(students: &[Student]) -> Self {
        let mut directory = Self::default();
        for (index, student) in students.iter().enumerate() {
            for key in student.keys() {
                let first = directory.students.entry(key).or_insert(Some(index));
                *first = first.filter(|&first| are_together(students, first, index));
            }
        }
        directory
    }

    /// How many of an owner's id and name are in it.
    pub fn evidence_for(&self, owner: &Owner) -> usize {
        let by_name = self.by_name(owner).or_else(|| self.by_team(owner));
        self.by_id(owner).into_iter().chain(by_name).count()
    }

    fn get(&self, key: &Key) -> Option<usize> {
        *self.students.get(key)?
    }

    fn by_cell(&self, columns: &[&'static str], cell: &str) -> Option<usize> {
        columns.iter().find_map(|column| self.get(&Key::Cell(column, cell.to_lowercase())))
    }

    fn by_id(&self, owner: &Owner) -> Option<usize> {
        let service = owner.service?;
        let as_participant = || {
            let cell = format!("Participant {}", owner.id);
            self.by_cell(&["identifier"], &cell).filter(|_| service == Service::Moodle)
        };
        let by_email =
            || self.by_cell(&[&EMAIL_COLUMNS[..], &ID_COLUMNS].concat(), owner.email.as_ref()?);
        self.by_cell(id_columns(service), &owner.id).or_else(as_participant).or_else(by_email)
    }

    fn by_name(&self, owner: &Owner) -> Option<usize> {
        self.get(&Key::Name(letters(owner.name.as_ref()?)))
    }

    /// Gradescope names each member of a group, and never the group.
    fn by_team(&self, owner: &Owner) -> Option<usize> {
        let name = owner.name.as_ref().filter(|_| owner.service != Some(Service::Gradescope))?;
        self.get(&Key::Team(letters(name)))
    }

    fn by_folder(&self, name: &str) -> Option<usize> {
        self.get(&Key::Id(name.into())).or_else(|| self.get(&Key::Handle(name.into())))
    }
}

impl<'a> Matcher<'a> {
    pub fn new(students: &'a [Student], owners: &[&Owner]) -> Self {
        let directory = Directory::of(students);
        let mut matcher = Self { students, directory, prefix: String::new(), moodle: None };
        let of = |service| owners.iter().copied().filter(move |owner| owner.service == service);
        matcher.prefix = matcher.commonest_prefix(of(None)).unwrap_or_default();
        matcher.moodle = matcher.moodle_numbers(&of(Some(Service::Moodle)).collect::<Vec<_>>());
        matcher
    }

    /// The student whom the owner is, unless that could be nobody or several.
    pub fn find(&self, owner: &Owner) -> Option<Match> {
        let found = |student, by| Some(Match { student, by });
        let Some(service) = owner.service else {
            return found(self.by_folder(&slug(&owner.id))?, Evidence::Id);
        };
        let (by_id, by_name) = (self.directory.by_id(owner), self.directory.by_name(owner));
        let is_anothers_name =
            |student| by_name.is_some_and(|other| !self.are_together(student, other));
        let own_id =
            |student: usize| self.students[student].member.columns.get(id_columns(service)[0]);
        // A roster's plain `id` may be the course's own numbering, which fits only by chance.
        let is_sure = |student| {
            service != Service::Moodle
                && own_id(student).is_some_and(|id| id.eq_ignore_ascii_case(&owner.id))
        };
        match (by_id, self.directory.by_team(owner)) {
            (Some(student), _) if self.is_called(student, owner) => found(student, Evidence::Id),
            (_, Some(team)) if is_anothers_name(team) => None,
            // Canvas gives a group's work the id of one member.
            (Some(student), Some(team))
                if service == Service::Canvas && self.are_together(student, team) =>
            {
                found(student, Evidence::Id)
            }
            (Some(student), Some(_)) if is_sure(student) => None,
            (_, Some(team)) => found(team, Evidence::Team),
            (Some(student), None) if is_sure(student) => found(student, Evidence::Id),
            (Some(student), None) if is_anothers_name(student) => None,
            (Some(student), None)
                if service == Service::Moodle && !self.is_participant(student, owner) =>
            {
                None
            }
            (Some(student), None) => found(student, Evidence::Id),
            // Someone with another id there is a namesake.
            (None, None) => {
                found(by_name.filter(|&student| own_id(student).is_none())?, Evidence::Name)
            }
        }
    }

    /// Canvas downloads a group's work once, under the group's name and one member's id.
    pub fn teammates(&self, student: usize, owner: &Owner) -> Teammates {
        let Student { member, team, .. } = &self.students[student];
        let given = owner.name.as_deref().unwrap_or_default();
        if owner.service != Some(Service::Canvas)
            || team.is_some()
            || self.is_called(student, owner)
        {
            Teammates::None
        } else if is_like_a_groups(given)
            || member.name.as_ref().is_some_and(|name| !shares_an_end(given, name))
        {
            Teammates::Likely
        } else {
            Teammates::Possible
        }
    }

    /// Whether the folder that has a student's number is theirs, and not that of a group.
    fn is_participant(&self, student: usize, owner: &Owner) -> bool {
        let member = &self.students[student].member;
        let given = owner.name.as_deref().unwrap_or_default();
        let is_theirs =
            member.name.iter().chain([&member.id]).any(|name| shares_a_word(given, name));
        is_theirs
            || match self.moodle {
                Some(MoodleNumbers::AnonymousParticipants) => true,
                Some(MoodleNumbers::Participants) => is_like_a_persons(given),
                Some(MoodleNumbers::Groups) => false,
                None => member.name.is_none() && is_like_a_persons(given),
            }
    }

    fn moodle_numbers(&self, owners: &[&Owner]) -> Option<MoodleNumbers> {
        let names: BTreeSet<_> = owners.iter().map(|owner| owner.name.as_deref()).collect();
        let is_borne_out = |owner: &&&Owner| {
            self.directory.by_id(owner).is_some_and(|student| self.is_called(student, owner))
        };
        // Anonymous folders all have Moodle's word for a participant in place of a name.
        if names.len() == 1 && (owners.len() > 1 || names.contains(&Some("Participant"))) {
            Some(MoodleNumbers::AnonymousParticipants)
        } else if owners.iter().any(|owner| self.directory.by_team(owner).is_some()) {
            Some(MoodleNumbers::Groups)
        } else {
            let is_most = 2 * owners.iter().filter(is_borne_out).count() > owners.len();
            is_most.then_some(MoodleNumbers::Participants)
        }
    }

    fn commonest_prefix<'b>(&self, owners: impl Iterator<Item = &'b Owner>) -> Option<String> {
        let mut votes: HashMap<String, usize> = HashMap::new();
        for name in owners.map(|owner| slug(&owner.id)) {
            let cuts = name.match_indices(['-', '_']).map(|(at, _)| at + 1).chain([0]);
            for (prefix, handle) in cuts.map(|cut| name.split_at(cut)) {
                if self.directory.students.contains_key(&Key::Handle(handle.into())) {
                    *votes.entry(prefix.into()).or_default() += 1;
                }
            }
        }
        let rank =
            |(prefix, votes): &(String, usize)| (*votes, Reverse((prefix.len(), prefix.clone())));
        votes.into_iter().max_by_key(rank).map(|(prefix, _)| prefix)
    }

    fn by_folder(&self, name: &str) -> Option<usize> {
        let short = name.strip_prefix(&self.prefix).unwrap_or(name);
        // GitHub Classroom adds a number where a name is taken.
        let unnumbered = short.strip_suffix("-1").filter(|_| short != name).unwrap_or(short);
        [short, name, unnumbered].into_iter().find_map(|name| self.directory.by_folder(name))
    }

    fn is_called(&self, student: usize, owner: &Owner) -> bool {
        let names = self.students[student].member.name.as_ref().zip(owner.name.as_ref());
        names.is_some_and(|(name, given)| spellings(name).any(|it| it == letters(given)))
    }

    fn are_together(&self, one: usize, other: usize) -> bool {
        are_together(self.students, one, other)
    }
}

impl Student {
    /// What is the same for two ways to write their team's name.
    pub(super) fn team_key(&self) -> Option<String> {
        self.team.as_deref().map(slug)
    }

    fn keys(&self) -> impl Iterator<Item = Key> {
        let Self { member, team, .. } = self;
        let services = [Service::Canvas, Service::Moodle, Service::Gradescope];
        let columns =
            services.into_iter().flat_map(id_columns).chain(&EMAIL_COLUMNS).chain(&ID_COLUMNS);
        let cells = columns.filter_map(|&column| {
            Some(Key::Cell(column, member.columns.get(column)?.to_lowercase()))
        });
        let handles = ID_COLUMNS.iter().filter_map(|&column| member.columns.get(column));
        let handles = handles.chain([&member.id]).chain(team).map(|cell| Key::Handle(slug(cell)));
        let names = member.name.iter().flat_map(|name| spellings(name)).map(Key::Name);
        let team = team.iter().map(|team| Key::Team(letters(team)));
        cells.chain(handles).chain(names).chain(team).chain([Key::Id(member.id.to_lowercase())])
    }
}

/// Whether two students are one, or one team.
fn are_together(students: &[Student], one: usize, other: usize) -> bool {
    let team = students[one].team_key();
    one == other || (team.is_some() && team == students[other].team_key())
}

pub fn slug(name: &str) -> String {
    name.to_lowercase().replace(' ', "-")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::entry::manifest::Member;
    use crate::support::text::Label;

    fn student(id: &str, name: &str) -> Student {
        let name = (!name.is_empty()).then(|| Label::new(name));
        let member = Member { id: Label::new(id), name, ..Member::default() };
        Student { member, team: None, extension: None }
    }

    /// Students by their names and teams, numbered from 1 in a column.
    fn numbered(column: &str, students: &[(&str, &str)]) -> Vec<Student> {
        let one = |(&(name, team), number): (&(&str, &str), u32)| {
            let mut student = student(&format!("s{number}"), name);
            student.member.columns.insert(column.into(), Label::new(&number.to_string()));
            Student { team: (!team.is_empty()).then(|| Label::new(team)), ..student }
        };
        students.iter().zip(1..).map(one).collect()
    }

    /// The number of the student whom each id and name of a download goes to, or 0.
    fn found(students: &[Student], service: Service, download: &[(&str, &str)]) -> Vec<usize> {
        let owners: Vec<_> =
            download.iter().map(|(id, name)| Owner::at(service, id, name)).collect();
        let matcher = Matcher::new(students, &Vec::from_iter(&owners));
        owners.iter().map(|owner| matcher.find(owner).map_or(0, |it| it.student + 1)).collect()
    }

    #[test]
    fn a_folder_goes_to_the_student_whose_whole_name_follows_the_prefix() {
        let students = ["b", "a-b", "c", "d"].map(|id| student(id, ""));
        let owners = ["hw-a-b", "hw-b", "HW-C", "hw-d-1", "hw-x-b"]
            .map(|name| Owner { id: Label::new(name), ..Owner::default() });
        let matcher = Matcher::new(&students, &Vec::from_iter(&owners));
        let found = owners.each_ref().map(|owner| matcher.find(owner).map(|it| it.student));
        assert_eq!(found, [Some(1), Some(0), Some(2), Some(3), None]);
    }

    #[test]
    fn an_id_does_not_count_where_the_name_is_another_students() {
        let students = numbered("id", &[("First One", ""), ("Second Two", "")]);
        assert_eq!(
            found(&students, Service::Canvas, &[("2", "onefirst"), ("2", "twosecond")]),
            [0, 2]
        );
    }

    #[test]
    fn a_name_counts_only_if_one_student_has_it() {
        let students =
            [student("s01", "First One"), student("s02", "Twin Two"), student("s03", "Two, Twin")];
        let matcher = Matcher::new(&students, &[]);
        let by_name = Some(Match { student: 0, by: Evidence::Name });
        assert_eq!(matcher.find(&Owner::at(Service::Canvas, "7", "onefirst")), by_name);
        assert_eq!(matcher.find(&Owner::at(Service::Moodle, "8", "Twin Two")), None);
    }

    #[test]
    fn a_number_from_moodle_counts_only_if_it_is_a_participants() {
        let named = numbered("moodle_id", &[("Mo Ash", ""), ("Bob Birch", ""), ("Cy Cedar", "")]);
        let nameless = numbered("moodle_id", &[("", ""), ("", ""), ("", "Moles")]);
        for (students, download, expected) in [
            (
                &named,
                &[("1", "Moles"), ("2", "Red Dragons"), ("3", "Team Cedar")][..],
                &[0, 0, 0][..],
            ),
            (
                &named,
                &[("1", "Bob Birch"), ("2", "Robert Birch"), ("3", "Moles-Cy Cedar")],
                &[0, 2, 3],
            ),
            (&named, &[("1", "Mo Ash"), ("2", "Bob Birch"), ("3", "Сай Кедр")], &[1, 2, 3]),
            (&named, &[("1", "Teilnehmer"), ("2", "Teilnehmer")], &[1, 2]),
            (&nameless, &[("1", "Mo Ash"), ("2", "Group 2")], &[1, 0]),
            (&nameless, &[("1", "Moles"), ("2", "Red Dragons")], &[3, 0]),
        ] {
            assert_eq!(found(students, Service::Moodle, download), expected, "{download:?}");
        }
    }

    #[test]
    fn a_group_from_canvas_must_have_the_member_whose_id_it_bears() {
        let students = numbered("canvas_id", &[("", "Team_1"), ("", "Team_1"), ("", "Moles")]);
        let download = [("2", "team1"), ("3", "team1"), ("9", "moles")];
        assert_eq!(found(&students, Service::Canvas, &download), [2, 0, 3]);
    }
}
