//! Decides which version of a submission counts, and unpacks it.
//!
//! A student writes a commit's date, but not the moment at which Joust saw it, so that comes first.

use jiff::Timestamp;

use super::class::Entrant;
use super::error::{Flaw, Trouble};
use super::fetching::{Look, Setback};
use super::job::Job;
use super::past::{is_in_time, last_in_time};
use super::repository::NoCommit;
use super::sources::Submission;
use super::tree::{Tree, is_clutter};
use super::url::NoAddress;
use crate::entry::manifest::{Row, Sighting, Status, Timing};
use crate::support::text::Label;

/// What counts.
pub(super) enum Version<'a> {
    Files(Tree),
    /// What an earlier collection took, of which only the result is left.
    Earlier(&'a Row),
    /// Nothing, and why.
    Nothing(Status, String),
}

impl Job<'_> {
    /// Also notes in `row` what it is, and why it counts.
    pub fn version(
        &self,
        entrant: &Entrant,
        look: Option<&Look>,
        row: &mut Row,
    ) -> Result<Version<'_>, Trouble> {
        match look {
            Some(look) => self.commit(entrant, look, row),
            None => self.upload(entrant, row),
        }
    }

    fn commit(
        &self,
        entrant: &Entrant,
        look: &Look,
        row: &mut Row,
    ) -> Result<Version<'_>, Trouble> {
        let history = look.history();
        let passed = self.passed_deadline(entrant, history.last().map(|seen| seen.at));
        if let Some(kept) = self.held_before_commits(entrant, &history, passed) {
            row.late = true;
            return Ok(Version::Earlier(kept));
        }
        let mut unreachable = None;
        match &look.setback {
            Some(Setback::Unreachable(why)) => {
                row.unreachable = true;
                unreachable = Some(format!("its repository could not be reached ({why})"));
            }
            // What was seen stays, whatever has become of the repository since the deadline.
            Some(_) if passed.is_some() && !history.is_empty() => {}
            Some(Setback::Empty(why)) => {
                if matches!(why, NoCommit::Empty) {
                    let same = self.earlier(entrant).filter(|earlier| {
                        is_of_empty_repository(earlier) && earlier.from == row.from
                    });
                    row.collected_at = same.map_or(Some(self.began), |same| same.collected_at);
                }
                return Ok(Version::Nothing(Status::Missing, why.to_string()));
            }
            Some(Setback::Refused(flaw)) => {
                return Ok(Version::Nothing(Status::Failed, flaw.to_string()));
            }
            None => {}
        }
        let repository = self.repository(entrant)?;
        let earlier = self.earlier(entrant).filter(|earlier| earlier.status != Status::Missing);
        let Some((seen, timing)) = counting(&history, passed) else {
            let why = unreachable.unwrap_or_default();
            let status =
                if entrant.submissions.is_empty() { Status::Missing } else { Status::Failed };
            let kept = earlier
                .filter(|earlier| passed.is_none_or(|deadline| is_in_time(earlier, deadline)));
            row.notes.extend(kept.map(|_| keeps_earlier(&why)));
            return Ok(kept.map_or(Version::Nothing(status, why), Version::Earlier));
        };
        if let Some(why) = unreachable {
            row.notes.push(if earlier.is_some() { keeps_earlier(&why) } else { Label::new(&why) });
        }
        if !repository.has(&seen.commit) {
            let is_that = |earlier: &&Row| earlier.collected_at == Some(seen.at);
            let lost = format!(
                "the commit {} is no longer in its repository or in this folder",
                seen.commit
            );
            return Ok(earlier
                .filter(is_that)
                .map_or(Version::Nothing(Status::Failed, lost), Version::Earlier));
        }

        row.commit = match passed {
            Some(deadline) if timing == Timing::ByDates => {
                repository.dated_by(&seen.commit, deadline)?
            }
            _ => Some(seen.commit.clone()),
        };
        row.late = history.last().map(|newest| &newest.commit) != row.commit.as_ref();
        let Some(commit) = &row.commit else {
            return Ok(Version::Nothing(
                Status::Missing,
                "all its commits are dated after the deadline".into(),
            ));
        };
        (row.collected_at, row.timing) = (Some(seen.at), entrant.deadline.map(|_| timing));
        let mut tree = Tree::new_in(&self.folder.scratch)?;
        repository.export(commit, &mut tree)?;
        Ok(Version::Files(tree))
    }

    /// What was seen in time of a repository that got its first commit only afterwards: plain
    /// files, or nothing.
    fn held_before_commits(
        &self,
        entrant: &Entrant,
        history: &[&Sighting],
        passed: Option<Timestamp>,
    ) -> Option<&Row> {
        if counting(history, passed)?.1 == Timing::InTime {
            return None;
        }
        let place = entrant.place();
        let is_of_this = |row: &&Row| {
            if is_of_empty_repository(row) {
                row.from == place
            } else {
                row.commit.is_none() && !entrant.submissions.is_empty()
            }
        };
        last_in_time(self.past.rows_of(&entrant.id).filter(is_of_this), passed)
    }

    fn upload(&self, entrant: &Entrant, row: &mut Row) -> Result<Version<'_>, Trouble> {
        let passed = self.passed_deadline(entrant, None);
        let handed_in = self.past.rows_of(&entrant.id).filter(|row| !is_of_empty_repository(row));
        let seen_in_time = last_in_time(handed_in, passed);
        let is_late = |submission: &&Submission| {
            submission.received.zip(entrant.deadline).is_some_and(|(at, due)| at > due)
        };
        let (late, mut others): (Vec<_>, Vec<_>) = entrant.submissions.iter().partition(is_late);
        row.late = !late.is_empty();
        if others.iter().all(|submission| submission.received.is_some()) {
            others = others
                .into_iter()
                .max_by_key(|submission| submission.received)
                .into_iter()
                .collect();
        }
        let Some((submission, duplicates)) = others.split_first() else {
            return Ok(seen_in_time.map_or_else(|| why_nothing(entrant, &late), Version::Earlier));
        };

        let unpacked = self.unpack_alike(submission, duplicates);
        let contents = unpacked.as_ref().ok().map(|tree| Label::new(&tree.digest()));
        let earlier = seen_in_time.or_else(|| self.earlier(entrant));
        let same = earlier.filter(|earlier| contents.is_some() && earlier.contents == contents);
        if let (Some(kept), None, None) = (seen_in_time, same, submission.received) {
            row.late = true;
            return Ok(Version::Earlier(kept));
        }
        (row.from, row.received_at) = (Some(submission.place.clone()), submission.received);
        row.collected_at = same.and_then(|earlier| earlier.collected_at).or(Some(self.began));
        row.timing = entrant.deadline.map(|deadline| {
            if is_in_time(row, deadline) {
                Timing::InTime
            } else if submission.is_marked_late {
                Timing::MarkedLate
            } else {
                Timing::Undated
            }
        });
        if submission.is_marked_late && row.timing != Some(Timing::MarkedLate) {
            row.notes.push(Label::new("Canvas marks it late"));
        }
        Ok(Version::Files(unpacked?))
    }

    /// A service may give each member of a team a copy of one submission.
    fn unpack_alike(
        &self,
        submission: &Submission,
        duplicates: &[&Submission],
    ) -> Result<Tree, Trouble> {
        let tree = self.unpack(submission)?;
        for other in duplicates {
            if self.unpack(other)?.digest() != tree.digest() {
                return Err(Flaw::Several(submission.place.clone(), other.place.clone()).into());
            }
        }
        Ok(tree)
    }

    fn unpack(&self, submission: &Submission) -> Result<Tree, Trouble> {
        let mut tree = Tree::new_in(&self.folder.scratch)?;
        for (path, item) in &submission.items {
            if item.is_link() {
                return Err(Flaw::Link.into());
            }
            item.copy(&mut tree, path, is_clutter)?;
        }
        Ok(tree)
    }

    /// The entrant's deadline, if it was over when their submission was looked at.
    fn passed_deadline(
        &self,
        entrant: &Entrant,
        last_seen: Option<Timestamp>,
    ) -> Option<Timestamp> {
        entrant
            .deadline
            .filter(|&deadline| deadline < last_seen.unwrap_or(self.began).max(self.began))
    }
}

/// The last sighting in time. Without one it is the first of all, so that a commit that is pushed
/// later still can never count, whatever its date.
fn counting<'a>(
    history: &[&'a Sighting],
    deadline: Option<Timestamp>,
) -> Option<(&'a Sighting, Timing)> {
    match history.iter().rfind(|seen| deadline.is_none_or(|deadline| seen.at <= deadline)) {
        Some(seen) => Some((seen, Timing::InTime)),
        None => Some((history.first()?, Timing::ByDates)),
    }
}

/// Whether the row is of a repository that was seen to have no commits.
fn is_of_empty_repository(row: &Row) -> bool {
    row.status == Status::Missing && row.collected_at.is_some() && row.contents.is_none()
}

fn keeps_earlier(why: &str) -> Label {
    Label::new(&format!("{why}, so it keeps its earlier entry"))
}

fn why_nothing(entrant: &Entrant, late: &[&Submission]) -> Version<'static> {
    let first = late.iter().filter_map(|submission| submission.received).min();
    match (first, &entrant.address) {
        (Some(at), _) => Version::Nothing(
            Status::Missing,
            format!("it was handed in after the deadline, at {at:.0}"),
        ),
        (_, Some(Err(why @ NoAddress::Blank(_)))) => {
            Version::Nothing(Status::Missing, why.to_string())
        }
        (_, Some(Err(why))) => Version::Nothing(Status::Failed, why.to_string()),
        _ => Version::Nothing(Status::Missing, "nothing was handed in".into()),
    }
}
