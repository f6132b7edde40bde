//! One entrant in one collection, with all that is known of them beforehand.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::class::Entrant;
use super::error::{CollectError, if_possible};
use super::folder::Folder;
use super::git::Git;
use super::late_days::LateDays;
use super::options::CollectOptions;
use super::past::Past;
use super::repository::Repository;
use super::tree::Tree;
use crate::entry::manifest::{Row, Status};
use crate::entry::{Decision, LatePolicy};
use crate::model::Commit;
use crate::support::files::FileError;
use crate::support::text::Label;

#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub entrant: &'a Entrant,
    pub decision: Option<&'a Decision>,
    pub options: &'a CollectOptions,
    pub folder: &'a Folder,
    pub past: &'a Past,
    /// The submissions that belong to nobody on the roster.
    pub unmatched: &'a [Label],
    /// When the collection began.
    pub began: Timestamp,
    pub late: LatePolicy,
    /// The zone of the class's deadline.
    pub zone: &'a TimeZone,
}

/// What counts of an entrant's work.
pub(super) enum Version<'a> {
    Files(Tree),
    /// What an earlier collection took, of which only the result is left.
    Earlier(&'a Row),
    /// Nothing, and why.
    Nothing(Status, String),
}

impl<'a> Context<'a> {
    /// Their rows in earlier collections, oldest first.
    pub fn rows(self) -> &'a [Row] {
        self.past.rows_of(&self.entrant.id)
    }

    /// Their row in the last collection that they were in.
    pub fn earlier(self) -> Option<&'a Row> {
        self.rows().last()
    }

    /// That row, if it is [closed](Row::closed) and staff have not reopened it.
    pub fn closed(self) -> Option<&'a Row> {
        let is_undecided =
            self.decision.is_none_or(|it| it.commit.is_none()) && self.is_built_as(None);
        self.earlier()
            .filter(|row| row.closed && row.deadline == self.entrant.deadline && is_undecided)
    }

    /// Whether that decision would build the same files in the same way as theirs does.
    pub fn is_built_as(self, other: Option<&Decision>) -> bool {
        let terms = |decision: Option<&Decision>| -> [Option<Label>; 3] {
            let Decision { project, class, graded_class, .. } =
                decision.cloned().unwrap_or_default();
            [project, class, graded_class]
        };
        terms(self.decision) == terms(other)
    }

    /// The days after their deadline on which work is still taken, if there are any. A decision
    /// comes first.
    pub fn late_days(self) -> Option<LateDays> {
        let is_decided = self.decision.is_some_and(|it| it.commit.is_some() || it.score.is_some());
        let deadline = self.entrant.deadline.filter(|_| self.late.days > 0 && !is_decided)?;
        Some(LateDays::new(self.late, deadline, self.zone))
    }

    /// Git, in an empty repository.
    pub fn git(self) -> Git<'a> {
        let (folder, scratch) = (self.folder.empty_repository(), &self.folder.scratch);
        Git { folder, scratch, time_limit: self.options.fetch_limit }
    }

    /// Joust's copy of their commits that have hashes like this one.
    pub fn repository(self, like: &Commit) -> Result<Repository<'a>, FileError> {
        Repository::open(
            Git { folder: self.folder.repository(&self.entrant.id), ..self.git() },
            like,
        )
    }

    /// Gives an entrant whose id has changed the files and commits that the former id had.
    pub fn inherit(self) -> Result<(), CollectError> {
        let id = &self.entrant.id;
        let Some(former) = self.past.former_id(id) else { return Ok(()) };
        for row in self.past.rows_of(former) {
            self.folder.copy_files(row, id)?;
        }
        let mut seen = self.past.sightings.get(former).into_iter().flatten().rev();
        let Some(like) = seen.find_map(|seen| seen.commit.as_ref()) else { return Ok(()) };
        let theirs = Git { folder: self.folder.repository(former), ..self.git() };
        // What a damaged copy lacks is fetched again when it is needed.
        if_possible(self.repository(like)?.inherit(&Repository::open(theirs, like)?)).map(drop)
    }
}
