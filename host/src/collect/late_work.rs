//! Finds the work that came on the late days.
//!
//! The end of each day is a deadline like the first: what is dated by then, and is there when Joust
//! first looks afterwards, is of that day. Every version that Joust has seen stays beside that one,
//! since a grade must not fall when another follows it.

use jiff::Timestamp;

use super::commits::dated_in_time;
use super::context::Context;
use super::error::{Attempt, CollectError, SubmissionError};
use super::files;
use super::late_days::LateDays;
use super::polling::Poll;
use super::tree::Tree;
use super::upstream::FetchError;
use crate::entry::manifest::{LateWork, Row, Status};
use crate::model::Commit;
use crate::support::text::Label;

const REMEDY: &str = "Staff can extend its deadline, or give a `score` in a [[decision]]";

/// Gives the row that some files would have, had they come in time.
type Build<'a> = &'a dyn Fn(Attempt<Tree>) -> Result<Row, CollectError>;

struct Search<'a> {
    context: Context<'a>,
    days: &'a LateDays,
    /// The entrant's row for the work that was in time.
    row: &'a Row,
    build: Build<'a>,
    found: Vec<LateWork>,
}

/// The late work of an entrant whose `row` is otherwise finished.
pub(super) fn find(
    context: Context,
    poll: Option<&Poll>,
    as_of: Timestamp,
    row: &Row,
    build: Build,
) -> Result<Vec<LateWork>, CollectError> {
    let Some(days) = context.late_days().filter(|_| !row.closed) else {
        return Ok(Vec::new());
    };
    let mut search = Search { context, days: &days, row, build, found: Vec::new() };
    match poll {
        // Nothing is graded until that is settled.
        _ if row.status == Status::Held => return Ok(search.earlier().into()),
        Some(poll) => search.repository(poll)?,
        None => search.uploads(as_of)?,
    }
    Ok(search.found)
}

impl<'a> Search<'a> {
    fn earlier(&self) -> &'a [LateWork] {
        self.context.earlier().map_or(&[], |row| &row.late_work)
    }

    fn repository(&mut self, poll: &Poll) -> Result<(), CollectError> {
        let history = poll.history();
        let looked = || history.iter().copied().filter(|seen| !seen.unseen);
        for (day, &end) in (0..).zip(self.days.ends()).skip(1) {
            for seen in looked().filter(|seen| self.days.day_of(seen.at) == Some(day)) {
                seen.commit.iter().try_for_each(|commit| self.add_commit(day, commit))?;
            }
            let Some(last) = looked().find(|seen| seen.is_after(end)) else { break };
            let Some(tip) = &last.commit else { continue };
            let seen = looked().rev().filter(|it| it.at <= end).find_map(|it| it.commit.as_ref());
            let was_hidden =
                history.iter().any(|it| it.unseen && it.is_after(end) && it.at < last.at);
            match dated_in_time(&self.context.repository(tip)?, tip, seen, end) {
                Ok(Some(commit)) if was_hidden && self.is_new(&commit) => self.doubt(
                    day,
                    &format!(
                        "Joust could not see into its repository then, and only a date says when the commit {} came",
                        commit.short()
                    ),
                ),
                Ok(commit) => commit.iter().try_for_each(|commit| self.add_commit(day, commit))?,
                Err(blame) => self.doubt(day, &blame.of_entry()?.to_string()),
            }
        }

        let last_look = looked().next_back().map(|seen| seen.until.unwrap_or(seen.at));
        let open_day = last_look.map_or(0, |at| self.days.begun_by(at)).max(1);
        if let Err(
            error @ (FetchError::Unreachable(_) | FetchError::NoDefault | FetchError::Refused(_)),
        ) = &poll.found
            && open_day <= self.days.policy.days.min(self.days.begun_by(poll.at))
            && last_look.is_some()
        {
            self.doubt(open_day, &error.to_string());
        }
        Ok(())
    }

    fn is_new(&self, commit: &Commit) -> bool {
        let known = self.found.iter().map(|work| &work.commit).chain([&self.row.commit]);
        !known.flatten().any(|known| known == commit)
    }

    fn add_commit(&mut self, day: u32, commit: &Commit) -> Result<(), CollectError> {
        if !self.is_new(commit) {
            return Ok(());
        }
        let context = self.context;
        let in_doubt = |error| match error {
            SubmissionError::Git(_) | SubmissionError::Slow(_) => SubmissionError::doubt(&format!(
                "the commit {} cannot be read: {error}",
                commit.short()
            )),
            error => error,
        };
        let export = || {
            context.repository(commit)?.export(commit).map_err(|blame| blame.map_entry(in_doubt))
        };
        self.add(LateWork { commit: Some(commit.clone()), ..self.on(day) }, export)
    }

    fn uploads(&mut self, as_of: Timestamp) -> Result<(), CollectError> {
        let submissions = &self.context.entrant.submissions;
        for submission in submissions {
            let day = submission.received.and_then(|at| self.days.day_of(at));
            if let Some(day) = day {
                let work = LateWork { handed_in: submission.received, ..self.on(day) };
                self.add_files(work, files::unpack_alike(self.context, submission, &[]))?;
            }
        }
        let undated: Vec<_> = submissions.iter().filter(|it| it.received.is_none()).collect();
        if let Some((submission, duplicates)) = undated.split_first().filter(|_| self.row.late) {
            self.add_undated(files::unpack_alike(self.context, submission, duplicates), as_of)?;
        }
        self.keep_replaced()?;

        let attempts = submissions.iter().flat_map(|submission| &submission.other_attempts);
        let newest = attempts.filter_map(|&at| Some((at, self.days.day_of(at)?))).max();
        if let Some((at, day)) = newest
            && self.found.iter().all(|work| work.handed_in < Some(at))
        {
            self.doubt(day, &format!("its attempt of {at:.0} on Gradescope is not the active one"));
        }
        self.found.sort_by_key(|work| (work.lateness.days, work.handed_in));
        Ok(())
    }

    /// Files without a date are of the day of the look before, if no whole day lies in between.
    fn add_undated(&mut self, files: Attempt<Tree>, as_of: Timestamp) -> Result<(), CollectError> {
        let contents = files.as_ref().ok().map(|tree| Label::new(&tree.digest()));
        let versions = || self.earlier().iter().filter(|work| work.handed_in.is_some());
        let same = versions().find(|work| contents.is_some() && work.contents == contents);
        let last_look = versions().map(|work| work.seen_until).fold(self.row.seen_until, Ord::max);
        let handed_in = same.map_or(last_look, |work| work.handed_in);
        let Some(day) = handed_in.and_then(|at| self.days.day_of(at)) else { return Ok(()) };
        if same.is_none() && self.days.begun_by(as_of) > day + 1 {
            self.doubt(
                day,
                "its files have no date, and Joust did not look on each of the late days",
            );
            return Ok(());
        }
        self.add_files(LateWork { handed_in, seen_until: Some(as_of), ..self.on(day) }, files)
    }

    /// Keeps the files that a later upload has taken the place of.
    fn keep_replaced(&mut self) -> Result<(), CollectError> {
        for old in self.earlier() {
            let is_there =
                |work: &LateWork| work.contents == old.contents && work.handed_in == old.handed_in;
            let day = old.handed_in.and_then(|at| self.days.day_of(at));
            if let Some(day) = day.filter(|_| !self.found.iter().any(is_there)) {
                let work = LateWork { lateness: self.days.policy.after(day), ..old.clone() };
                let lost = "it must be built again, and its files are not there now";
                self.add(
                    work,
                    || Err(SubmissionError::doubt(&format!("{lost}. {REMEDY}")).into()),
                )?;
            }
        }
        Ok(())
    }

    fn add_files(&mut self, work: LateWork, files: Attempt<Tree>) -> Result<(), CollectError> {
        let contents = files.as_ref().ok().map(|tree| Label::new(&tree.digest()));
        self.add(LateWork { contents, ..work }, || files)
    }

    /// Adds a version, which is built unless it has been.
    fn add(
        &mut self,
        work: LateWork,
        files: impl FnOnce() -> Attempt<Tree>,
    ) -> Result<(), CollectError> {
        let context = self.context;
        let is_sound = |old: &&LateWork| {
            (&old.commit, &old.contents) == (&work.commit, &work.contents)
                && (old.commit.is_some() || old.contents.is_some())
                && old.status != Status::Held
                && old.artifact.iter().all(|it| context.folder.read(self.row, it).is_some())
                && context.is_built_as(context.earlier().and_then(|row| row.decision.as_ref()))
        };
        let (status, reason, log, artifact) =
            if let Some(old) = self.earlier().iter().find(is_sound) {
                (old.status, old.reason.clone(), old.log.clone(), old.artifact.clone())
            } else {
                let Row { status, reason, log, artifact, .. } = (self.build)(files())?;
                (status, reason, log, artifact)
            };
        self.found.push(LateWork { status, reason, log, artifact, ..work });
        Ok(())
    }

    /// Notes that there may be work of this day which Joust cannot grade.
    fn doubt(&mut self, day: u32, why: &str) {
        let reason = Some(Label::new(&format!("{why}. {REMEDY}, if that stays so")));
        self.found.push(LateWork { status: Status::Held, reason, ..self.on(day) });
    }

    fn on(&self, day: u32) -> LateWork {
        LateWork { lateness: self.days.policy.after(day), ..LateWork::default() }
    }
}
