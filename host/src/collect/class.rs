//! Puts students, teams, addresses and submissions together, so that each student is in one entrant.

use std::collections::{BTreeMap, HashMap, HashSet};

use jiff::Timestamp;

use super::claims::Claims;
use super::error::CollectError;
use super::matching::slug;
use super::roster::Student;
use super::submission::Submission;
use super::url::{Address, NoAddress, UrlPattern};
use crate::entry::manifest::Member;
use crate::model::EntryId;
use crate::support::text::Label;

/// A student or a team.
#[derive(Debug)]
pub(super) struct Entrant {
    pub id: EntryId,
    pub members: Vec<Member>,
    pub deadline: Option<Timestamp>,
    pub submissions: Vec<Submission>,
    /// Where to fetch from if there is no submission.
    pub address: Option<Result<Address, NoAddress>>,
    pub is_matched_by_name: bool,
    /// Why it is unclear whether, or which, submission is theirs, and what staff can do.
    pub doubt: Option<Label>,
}

/// Everyone, in the order of their ids.
pub(super) struct Class {
    pub entrants: Vec<Entrant>,
    /// Where the submissions are that belong to nobody on the roster.
    pub unmatched: Vec<Label>,
}

impl Class {
    /// Without a roster, the submissions' owners are the class.
    pub fn assemble(
        roster: Option<Vec<Student>>,
        submissions: Vec<Submission>,
        pattern: Option<&UrlPattern>,
        deadline: Option<Timestamp>,
    ) -> Result<Self, CollectError> {
        let mut claims = match roster {
            Some(students) => Claims::of_roster(&students, submissions),
            None => Claims::of_owners(submissions),
        };
        if let ([], [first, ..], None) = (&claims.owned[..], &claims.unmatched[..], pattern) {
            return Err(CollectError::Class(format!(
                "no submission belongs to anyone on the roster (the first is {first}); check --id-column, \
                 or give the roster a column with the service's ids, or with each student's team"
            )));
        }

        let students = &claims.students;
        let mut teams = Teams::of(students, &claims.owned, pattern)?;
        let mut members: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for index in 0..students.len() {
            members.entry(teams.of_student(index)).or_default().push(index);
        }
        let mut handed_in: HashMap<_, Vec<_>> = HashMap::new();
        for (owners, submission) in claims.owned.drain(..) {
            handed_in.entry(teams.of_student(owners[0])).or_default().push(submission);
        }

        let idle = members.len() - handed_in.len();
        let is_most_idle = idle > 1 && idle >= handed_in.len();
        let (mut entrants, mut ids) = (BTreeMap::new(), HashSet::new());
        for (team, indices) in members {
            let team_members = indices.iter().map(|&index| &students[index]).collect();
            let mut entrant = Entrant::of(team_members, pattern, deadline)?;
            entrant.is_matched_by_name = indices.iter().any(|index| claims.by_name.contains(index));
            let theirs = handed_in.remove(&team).into_iter().flatten();
            let absent: Vec<_>;
            (absent, entrant.submissions) = theirs.partition(|it| it.items.is_empty());
            if entrant.submissions.is_empty() && !matches!(entrant.address, Some(Ok(_))) {
                let is_alone = indices.iter().all(|&index| students[index].team.is_none());
                let doubt = claims.doubt(absent.first(), is_alone, is_most_idle);
                entrant.doubt = doubt.map(Label::from);
            }
            let id = entrant.id.clone();
            if !ids.insert(id.to_lowercase()) {
                return Err(shared_id(&id));
            }
            entrants.insert(id, entrant);
        }
        Ok(Self { entrants: entrants.into_values().collect(), unmatched: claims.unmatched })
    }
}

impl Entrant {
    /// The folder, file or repository that their work comes from.
    pub fn place(&self) -> Option<Label> {
        match (self.submissions.first(), &self.address) {
            (Some(submission), _) => Some(submission.place.clone()),
            (None, Some(Ok(address))) => Some(Label::new(&address.to_string())),
            (None, _) => None,
        }
    }

    fn of(
        mut students: Vec<&Student>,
        pattern: Option<&UrlPattern>,
        deadline: Option<Timestamp>,
    ) -> Result<Self, CollectError> {
        students.sort_by_key(|student| &student.member.id);
        let ids: Vec<&str> = students.iter().map(|student| &*student.member.id).collect();
        let team = students.iter().find_map(|student| student.team.as_deref());
        let id = team.map_or_else(|| EntryId::new(&ids.join("+")), EntryId::new);

        let addresses: Vec<_> =
            students.iter().filter_map(|student| Some(pattern?.address(&student.member))).collect();
        let key = |address: &Address| address.to_string().to_lowercase();
        let mut usable = addresses.iter().flatten();
        if let Some(one) = usable.next()
            && let Some(other) = usable.find(|other| key(other) != key(one))
        {
            return Err(CollectError::Pattern(format!(
                "it gives the team {id} two repositories, {one} and {other}; name the team's column in it"
            )));
        }
        Ok(Self {
            id,
            deadline: students.iter().filter_map(|student| student.extension.max(deadline)).max(),
            members: students.iter().map(|student| student.member.clone()).collect(),
            submissions: Vec::new(),
            address: addresses.into_iter().min_by_key(Result::is_err),
            is_matched_by_name: false,
            doubt: None,
        })
    }
}

fn shared_id(id: &str) -> CollectError {
    CollectError::Class(format!("{id} is the id of a team and of a student; rename the team"))
}

/// For each student, a teammate who is nearer to the one that stands for the team.
struct Teams(Vec<usize>);

impl Teams {
    /// Students are a team if they share its name, a repository or a submission.
    fn of(
        students: &[Student],
        owned: &[(Vec<usize>, Submission)],
        pattern: Option<&UrlPattern>,
    ) -> Result<Self, CollectError> {
        // `{team}` would give such a student the team's repository.
        let names: HashSet<_> = students.iter().filter_map(Student::team_key).collect();
        let mut alone = students.iter().filter(|it| it.team.is_none()).map(|it| &it.member.id);
        if let Some(id) = alone.find(|id| names.contains(&slug(id))) {
            return Err(shared_id(id));
        }
        let mut teams = Self((0..students.len()).collect());
        teams.join_by(students.iter().map(Student::team_key));
        teams.join_by(
            students.iter().map(|it| Some(pattern?.address(&it.member).ok()?.to_string())),
        );
        for (owners, _) in owned {
            for &other in owners {
                teams.join(owners[0], other);
            }
        }
        Ok(teams)
    }

    /// The member who stands for a student's team.
    fn of_student(&mut self, mut student: usize) -> usize {
        while self.0[student] != student {
            self.0[student] = self.0[self.0[student]];
            student = self.0[student];
        }
        student
    }

    fn join(&mut self, one: usize, other: usize) {
        let (kept, merged) = (self.of_student(one), self.of_student(other));
        self.0[merged] = kept;
    }

    /// Joins the students who have the same key.
    fn join_by(&mut self, keys: impl Iterator<Item = Option<String>>) {
        let mut firsts = HashMap::new();
        for (index, key) in keys.enumerate() {
            if let Some(key) = key {
                self.join(*firsts.entry(key).or_insert(index), index);
            }
        }
    }
}
