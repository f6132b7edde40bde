//! Decides which files count, of an entrant who has no repository, and unpacks them.
//!
//! The rule is that of commits. Files that nobody has dated are taken to be in time, and a date that
//! Gradescope gives needs no final look, since no student can forge it.

use jiff::Timestamp;

use super::class::Entrant;
use super::context::{Context, Version};
use super::error::{Attempt, SubmissionError};
use super::submission::Submission;
use super::tree::Tree;
use super::url::NoAddress;
use crate::entry::manifest::{Row, Status, Timing};
use crate::model::Blame;
use crate::support::clutter::is_clutter;
use crate::support::text::Label;

/// What is the same for all files of one collection.
#[derive(Clone, Copy, Debug)]
pub(super) struct Download {
    /// The moment of which the sources give a picture.
    pub as_of: Timestamp,
    /// The class's deadline, which is taken to be Canvas's too.
    pub deadline: Option<Timestamp>,
}

/// What counts. It also notes in `row` why.
pub(super) fn version<'a>(
    context: Context<'a>,
    download: Download,
    row: &mut Row,
) -> Attempt<Version<'a>> {
    let entrant = context.entrant;
    if context.decision.is_some_and(|decision| decision.commit.is_some()) {
        return Ok(held(
            "its decision names a commit, and it has no repository; correct the decision",
        ));
    }
    let passed = entrant.deadline.filter(|&deadline| deadline < context.began);
    let rows = || context.rows().iter().filter(|earlier| !is_anothers(earlier, row));
    let last_look = passed.and_then(|deadline| {
        let after = rows().filter(|row| row.seen_until > Some(deadline));
        after.min_by_key(|row| row.collected_at.or(row.seen_until))
    });
    let in_time = passed.and_then(|deadline| {
        rows().filter(|row| row.is_in_time(deadline)).max_by_key(|row| row.time())
    });
    let (had_files, last_files) =
        (rows().any(has_files), rows().rfind(|row| row.collected_at.is_some()));
    let settled = last_look.filter(|row| row.collected_at.is_some());

    let (late, others) = late_and_counting(entrant);
    row.late = !late.is_empty();
    let Some((submission, duplicates)) = others.split_first() else {
        let attempts = late.iter().flat_map(|submission| &submission.other_attempts);
        let attempt = attempts.filter(|&&at| Some(at) <= entrant.deadline).max();
        return Ok(match (attempt, in_time.or(settled.filter(|row| row.received_at.is_none()))) {
            (Some(&at), kept)
                if kept.and_then(Row::time) < Some(at) && context.closed().is_none() =>
            {
                held(&format!(
                    "its active attempt on Gradescope is late, and that of {at:.0} was in time. Staff can activate that one and \
                 export again, or give a `score` in a [[decision]]"
                ))
            }
            (_, Some(kept)) => Version::Earlier(kept),
            _ if had_files && late.is_empty() && last_look.is_none() => held(
                "what it handed in before is not among the submissions now. Staff can put that back, or give a `score` in a [[decision]]",
            ),
            _ => {
                row.seen_until = last_look.and_then(|row| row.seen_until).max(Some(download.as_of));
                why_nothing(context, &late)
            }
        });
    };

    let unpacked = match unpack_alike(context, submission, duplicates) {
        Err(Blame::Entry(error)) if error.is_doubt() => {
            return settled.map(Version::Earlier).ok_or(error.into());
        }
        Err(fatal @ Blame::Host(_)) => return Err(fatal),
        unpacked => unpacked,
    };
    let contents = unpacked.as_ref().ok().map(|tree| Label::new(&tree.digest()));
    let same = settled.into_iter().chain(last_files).find(|earlier| earlier.contents == contents);
    if let (Some(last), None) =
        (last_look.filter(|last| last.contents != contents), submission.received)
    {
        // That look may have been at an old download, which somebody copied after the deadline.
        let is_upload = submission.owners.iter().any(|owner| owner.service.is_some());
        let is_surely_late = !is_upload || submission.is_marked_late;
        if last.collected_at.is_some() {
            if !is_surely_late && context.closed().is_none() {
                return Ok(held(
                    "its files changed after Joust's first look after the deadline, and the download does not say when. Staff \
                     can take them by extending its deadline in the roster to a time that is still to come, or give a `score` in a \
                     [[decision]]",
                ));
            }
            row.late = true;
            return Ok(Version::Earlier(last));
        }
        row.seen_until = last.seen_until;
        if is_surely_late && context.late.days > 0 {
            row.late = true;
            return Ok(Version::Nothing(
                Status::Missing,
                "it was handed in after the deadline".into(),
            ));
        }
        return Ok(held(
            "its files came after Joust's first look after the deadline, and have no date. Staff can take them by \
             extending its deadline in the roster to a time that is still to come, or give a `score` in a [[decision]]",
        ));
    }
    (row.from, row.received_at) = (Some(submission.place.clone()), submission.received);
    row.collected_at = same.and_then(|earlier| earlier.collected_at).or(Some(context.began));
    row.timing = entrant.deadline.map(|deadline| timing(row, submission, deadline));
    if row.timing == Some(Timing::MarkedLate)
        && entrant.deadline == download.deadline
        && context.closed().is_none()
    {
        row.collected_at = None;
        return Ok(held(
            "Canvas marks it late, and gives no earlier attempt. Staff can put one that was in time in its place, extend its \
             deadline in the roster, or give a `score` in a [[decision]]",
        ));
    }
    if submission.is_marked_late && row.timing != Some(Timing::MarkedLate) {
        row.notes.push(Label::new("Canvas marks it late"));
    }
    row.seen_until = same.and_then(|earlier| earlier.seen_until).max(Some(download.as_of));
    Ok(Version::Files(unpacked?))
}

/// The submissions that are dated after the deadline, and the others. If those all have dates, only
/// the newest of them counts.
fn late_and_counting(entrant: &Entrant) -> (Vec<&Submission>, Vec<&Submission>) {
    let is_late = |submission: &&Submission| {
        submission.received.zip(entrant.deadline).is_some_and(|(at, due)| at > due)
    };
    let (late, mut others): (Vec<_>, Vec<_>) = entrant.submissions.iter().partition(is_late);
    if others.iter().all(|submission| submission.received.is_some()) {
        others =
            others.into_iter().max_by_key(|submission| submission.received).into_iter().collect();
    }
    (late, others)
}

fn timing(row: &Row, submission: &Submission, deadline: Timestamp) -> Timing {
    match row.is_in_time(deadline) {
        true => Timing::InTime,
        false if submission.is_marked_late => Timing::MarkedLate,
        false => Timing::Undated,
    }
}

/// Whether an earlier row was of another user of the service, whom the roster then led to by mistake.
fn is_anothers(earlier: &Row, row: &Row) -> bool {
    let users = |row: &Row| {
        row.members.iter().flat_map(|member| member.services.clone()).collect::<Vec<_>>()
    };
    let (then, now) = (users(earlier), users(row));
    !then.is_empty() && !now.is_empty() && now.iter().all(|user| !then.contains(user))
}

fn has_files(row: &Row) -> bool {
    row.contents.is_some() && row.status != Status::Missing
}

/// A service may give each member of a team a copy of one submission.
pub(super) fn unpack_alike(
    context: Context,
    submission: &Submission,
    duplicates: &[&Submission],
) -> Attempt<Tree> {
    let tree = unpack(context, submission)?;
    for other in duplicates {
        if unpack(context, other)?.digest() != tree.digest() {
            return Err(
                SubmissionError::Several(submission.place.clone(), other.place.clone()).into()
            );
        }
    }
    Ok(tree)
}

fn unpack(context: Context, submission: &Submission) -> Attempt<Tree> {
    let mut tree = Tree::new_in(&context.folder.scratch)?;
    for (path, item) in &submission.items {
        if item.is_link() {
            return Err(SubmissionError::Link.into());
        }
        item.copy(&mut tree, path, is_clutter)?;
    }
    Ok(tree)
}

fn why_nothing(context: Context, late: &[&Submission]) -> Version<'static> {
    let first = late.iter().filter_map(|submission| submission.received).min();
    let why = match (first, &context.entrant.address) {
        (Some(at), _) => format!("it was handed in after the deadline, at {at:.0}"),
        (_, Some(Err(why @ NoAddress::Blank(_)))) => why.to_string(),
        (_, Some(Err(why))) => return held(&why.to_string()),
        _ => "nothing was handed in".into(),
    };
    Version::Nothing(Status::Missing, why)
}

fn held(why: &str) -> Version<'static> {
    Version::Nothing(Status::Held, why.into())
}
