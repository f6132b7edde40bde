//! Whose each submission of a class is, and who could be an author that was not found.

use std::collections::{HashMap, HashSet};

use super::matching::{Evidence, Match, Matcher, Teammates};
use super::names::letters;
use super::roster::Student;
use super::submission::{Owner, Submission};
use crate::entry::manifest::{Member, Service};
use crate::support::text::Label;

/// How staff settle whose a submission is.
const ADVICE: &str =
    "mend the roster, remove or rename it, or give this student a `score` in a [[decision]]";

/// Whose each submission is. A student is known by their index.
#[derive(Default)]
pub(super) struct Claims {
    pub students: Vec<Student>,
    pub owned: Vec<(Vec<usize>, Submission)>,
    pub by_name: HashSet<usize>,
    pub unmatched: Vec<Label>,
    /// The first submission of each kind that may have an author whom it was not matched to.
    with_a_stranger: Option<Label>,
    likely_a_groups: Option<Label>,
    possibly_a_groups: Option<Label>,
}

impl Claims {
    pub fn of_roster(students: &[Student], submissions: Vec<Submission>) -> Self {
        let owners: Vec<_> = submissions.iter().flat_map(|it| &it.owners).collect();
        let matcher = Matcher::new(students, &owners);
        let mut claims = Self { students: students.into(), ..Self::default() };
        for submission in submissions {
            let (place, mut owners) = (&submission.place, Vec::new());
            for owner in &submission.owners {
                let Some(Match { student, by }) = matcher.find(owner) else { continue };
                claims.by_name.extend((by == Evidence::Name).then_some(student));
                if by != Evidence::Team {
                    note_service(&mut claims.students[student], owner);
                }
                let first = match matcher.teammates(student, owner) {
                    Teammates::None => &mut None,
                    Teammates::Possible => &mut claims.possibly_a_groups,
                    Teammates::Likely => &mut claims.likely_a_groups,
                };
                first.get_or_insert_with(|| place.clone());
                owners.push(student);
            }
            if submission.items.is_empty() && owners.is_empty() {
                // Staff have removed it.
            } else if owners.is_empty() && submission.owners.iter().all(is_test_student) {
                log::warn!("passing over {place}, which is by Canvas's Test Student");
            } else if owners.is_empty() {
                claims.unmatched.push(submission.place);
            } else {
                if owners.len() < submission.owners.len() {
                    claims.with_a_stranger.get_or_insert_with(|| place.clone());
                }
                claims.owned.push((owners, submission));
            }
        }
        claims
    }

    /// Without a roster, each owner is a student.
    pub fn of_owners(submissions: Vec<Submission>) -> Self {
        let (mut claims, mut indices) = (Self::default(), HashMap::new());
        for submission in submissions {
            let enrol = |owner: &Owner| {
                let index = *indices.entry(owner.id.to_lowercase()).or_insert_with(|| {
                    claims.students.push(student_from(owner));
                    claims.students.len() - 1
                });
                note_service(&mut claims.students[index], owner);
                index
            };
            let owners = submission.owners.iter().map(enrol).collect();
            claims.owned.push((owners, submission));
        }
        claims
    }

    /// Why an entrant without a submission may have handed one in all the same.
    pub fn doubt(
        &self,
        absent: Option<&Submission>,
        is_alone: bool,
        is_most_idle: bool,
    ) -> Option<String> {
        // Where groups hand in one copy, no more than half of the class seems to have handed in.
        let possible = self.possibly_a_groups.as_ref().filter(|_| is_most_idle);
        let group = self.likely_a_groups.as_ref().or(possible).filter(|_| is_alone);
        let why = if let Some(Submission { place, .. }) = absent {
            format!(
                "the export lists {place} as theirs, but does not hold it. Staff can download it again, or give a `score` in a [[decision]]"
            )
        } else if let Some(place) = self.unmatched.first() {
            format!(
                "nothing was found, but a submission fits nobody and could be theirs. Staff can look at {place}, and {ADVICE}"
            )
        } else if let Some(place) = &self.with_a_stranger {
            format!(
                "nothing was found, but one of the authors of a submission fits nobody. Staff can look at {place}, and {ADVICE}"
            )
        } else {
            format!(
                "nothing was found, but a submission may be a group's, since the name on it is not the roster's. \
                 Staff can look at {}, and give the roster a `team` column or the names that Canvas has, or \
                 give this student a `score` in a [[decision]]",
                group?
            )
        };
        Some(why)
    }
}

fn student_from(owner: &Owner) -> Student {
    let columns = owner.email.iter().map(|email| ("email".into(), email.clone())).collect();
    let member =
        Member { id: owner.id.clone(), name: owner.name.clone(), columns, ..Member::default() };
    Student { member, team: None, extension: None }
}

fn note_service(student: &mut Student, owner: &Owner) {
    student.member.services.extend(owner.service.map(|service| (service, owner.id.clone())));
}

/// Whether it is the account with which staff try an assignment out.
fn is_test_student(owner: &Owner) -> bool {
    owner.service == Some(Service::Canvas)
        && owner.name.as_deref().map(letters).as_deref() == Some("studenttest")
}
