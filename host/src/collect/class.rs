//! Puts students, teams, addresses and submissions together, so that each student is in one entrant.

use std::collections::{BTreeMap, HashMap, HashSet};

use jiff::Timestamp;

use super::error::CollectError;
use super::matching::Matcher;
use super::roster::Student;
use super::sources::{Owner, Submission};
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
        let has_roster = roster.is_some();
        let listed = roster.unwrap_or_default();
        let mut students = listed.clone();
        let matcher =
            Matcher::new(&listed, submissions.iter().flat_map(|submission| &submission.owners));
        let (mut owned, mut unmatched, mut by_name) = (Vec::new(), Vec::new(), HashSet::new());
        for submission in submissions {
            let mut owners = Vec::new();
            for owner in &submission.owners {
                let found = if has_roster {
                    matcher.find(owner)
                } else {
                    Some((enrol(&mut students, owner), false))
                };
                let Some((index, is_by_name)) = found else { continue };
                by_name.extend(is_by_name.then_some(index));
                students[index]
                    .member
                    .services
                    .extend(owner.service.map(|service| (service, owner.id.clone())));
                owners.push(index);
            }
            if owners.is_empty() {
                unmatched.push(submission.place);
            } else {
                owned.push((owners, submission));
            }
        }
        if let ([], [first, ..], None) = (&owned[..], &unmatched[..], pattern) {
            return Err(CollectError::Class(format!(
                "no submission belongs to anyone on the roster (the first is {first}); check --id-column, \
                 or give the roster a column with the service's ids"
            )));
        }

        let addresses: Vec<_> = students
            .iter()
            .map(|student| pattern.map(|url| url.address(&student.member)))
            .collect();
        let mut teams = Teams((0..students.len()).collect());
        teams.join_by(students.iter().map(Student::team_key));
        teams.join_by(
            addresses.iter().map(|address| Some(address.as_ref()?.as_ref().ok()?.to_string())),
        );
        for (owners, _) in &owned {
            for &other in owners {
                teams.join(owners[0], other);
            }
        }

        let (mut entrants, mut ids) = (BTreeMap::new(), HashSet::new());
        for team in (0..students.len()).filter(|&index| teams.0[index] == index) {
            let indices = || (0..students.len()).filter(|&index| teams.0[index] == team);
            let team_members: Vec<_> = indices().map(|index| &students[index]).collect();
            let mut entrant = Entrant::of(team_members, pattern, deadline)?;
            entrant.is_matched_by_name = indices().any(|index| by_name.contains(&index));
            let theirs = owned.extract_if(.., |(owners, _)| teams.0[owners[0]] == team);
            entrant.submissions = theirs.map(|(_, submission)| submission).collect();
            let id = entrant.id.clone();
            if !ids.insert(id.to_lowercase()) {
                return Err(CollectError::Class(format!(
                    "{id} is the id of a team and of a student; rename the team"
                )));
            }
            entrants.insert(id, entrant);
        }
        Ok(Self { entrants: entrants.into_values().collect(), unmatched })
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

/// The index of the student who has the owner's id, who is added if need be.
fn enrol(students: &mut Vec<Student>, owner: &Owner) -> usize {
    let id = owner.id.to_lowercase();
    if let Some(index) = students.iter().position(|student| student.member.id.to_lowercase() == id)
    {
        return index;
    }
    let columns = owner.email.iter().map(|email| ("email".into(), email.clone())).collect();
    let member =
        Member { id: owner.id.clone(), name: owner.name.clone(), columns, ..Member::default() };
    students.push(Student { member, team: None, extension: None });
    students.len() - 1
}

/// Each student's team, as the index of one of its members.
struct Teams(Vec<usize>);

impl Teams {
    fn join(&mut self, one: usize, other: usize) {
        let (kept, merged) = (self.0[one], self.0[other]);
        self.0.iter_mut().filter(|team| **team == merged).for_each(|team| *team = kept);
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
