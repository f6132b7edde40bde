//! What the template of a student's page is given.

use std::path::Path;

use askama::Template;

use super::grade::GradeCard;
use super::losses::{self, Losses, Watchable};
use crate::entry::Rejection;
use crate::model::{Commit, EntryId, for_student};
use crate::report::percent;
use crate::store::Submission;
use crate::support::files::FileError;
use crate::support::text::{Label, counted};
use crate::web::privacy::PublicRun;
use crate::web::site::nights::Day;
use crate::web::site::pages::{Forfeited, SCRIPT, STYLE, Site, heat};

const OWN_STYLE: &str = include_str!("../../assets/feedback.css");
const OWN_SCRIPTS: [&str; 3] = [
    include_str!("../../assets/dom.js"),
    include_str!("../../assets/theatre.js"),
    include_str!("../../assets/feedback.js"),
];

/// What only its author and the staff may know of an entry.
pub struct Student<'a> {
    pub id: &'a EntryId,
    pub name: Label,
    pub commit: Option<&'a Commit>,
    /// Its class or function that competes.
    pub class: Option<&'a Label>,
    /// Why it could not play, if it could not.
    pub rejected: Option<&'a Rejection>,
}

#[derive(Template)]
#[template(path = "feedback.html")]
pub struct FeedbackPage<'a> {
    pub site: &'a Site<'a>,
    pub student: &'a Student<'a>,
    pub alias: Option<&'a EntryId>,
    pub submission: &'a Submission,
    pub disqualified: Option<&'a Label>,
    /// Its row in the standings, if it is ranked.
    pub row: Option<usize>,
    /// Why its grade is pending, if the run or the grades hold it.
    pub pending: Option<Label>,
    /// Whether its credit waits for the staff, even if its grade does not.
    pub credit_is_pending: bool,
    pub grade: Option<GradeCard>,
    pub losses: Losses,
    pub next_steps: Vec<Step>,
    /// The day on which anything else on it last changed. A draft has none.
    pub written: Option<Day>,
}

impl FeedbackPage<'_> {
    /// What the compiler printed, unless that only repeats why the entry did not play.
    pub fn build_log(&self) -> Option<&str> {
        let log = self.submission.build_log.trim_end();
        let is_reason = |rejection: &Rejection| rejection.reason == Label::new(log);
        (!log.is_empty() && !self.student.rejected.is_some_and(is_reason)).then_some(log)
    }

    /// Whether the version at the top of the page is not the only one that was graded.
    pub fn has_late_work(&self) -> bool {
        self.grade.as_ref().is_some_and(|grade| !grade.late_work.is_empty())
    }

    /// Puts the games' pages in place of their records.
    pub fn film(&mut self, run: &PublicRun, folder: &Path) -> Result<(), FileError> {
        let parts = self.grade.iter_mut().flat_map(|grade| &mut grade.parts);
        for failure in parts.filter_map(|part| part.failure.as_mut()) {
            failure.page = losses::filmed(&failure.record, folder)?;
        }
        self.losses.film(run, folder)
    }
}

/// Something to do, and perhaps the command for it, to be given in the project's folder.
pub struct Step {
    pub text: String,
    pub command: Option<String>,
}

impl Step {
    fn has_command(&self) -> bool {
        self.command.is_some()
    }

    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), command: None }
    }

    pub fn with(self, command: Option<String>) -> Self {
        Self { command, ..self }
    }
}
