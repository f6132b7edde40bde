//! Decides which commit of a repository counts.
//!
//! It is the newest that is dated in time, and is there when Joust first looks after the deadline.
//! That look is final, since a student can write any date into a commit.

use jiff::Timestamp;

use super::context::{Context, Version};
use super::error::{Attempt, SubmissionError, if_possible};
use super::polling::Poll;
use super::repository::{Dated, Repository};
use super::upstream::FetchError;
use crate::entry::manifest::{Row, Sighting, Status, Timing};
use crate::model::{Blame, Commit};
use crate::support::text::Label;

/// What counts. It also notes in `row` which commit that is, and why.
pub(super) fn version<'a>(
    context: Context<'a>,
    poll: &Poll,
    row: &mut Row,
) -> Attempt<Version<'a>> {
    row.unreachable = poll.is_unreachable();
    let mut chosen = choose(context, poll, row);
    if matches!(chosen, Err(Blame::Entry(SubmissionError::Git(_)))) && poll.mend_copy(context)? {
        chosen = choose(context, poll, row);
    }
    if let (Ok(Version::Nothing(Status::Missing, why)), [place, ..]) = (&chosen, context.unmatched)
    {
        let why = format!(
            "{why}, and a submission fits nobody, so it may be theirs. Staff can look at {place}, and mend the roster, take that away, or give a `score` in a [[decision]]"
        );
        row.seen_until = None;
        return Ok(Version::Nothing(Status::Held, why));
    }
    let Err(Blame::Entry(error @ (SubmissionError::Git(_) | SubmissionError::Slow(_)))) = chosen
    else {
        return chosen;
    };
    let why = match (context.decision.and_then(|it| it.commit.as_ref()), &poll.found) {
        (Some(digits), Ok(_)) => format!(
            "its decision names the commit {digits}, and no branch of its repository has one such commit. Staff can correct the decision"
        ),
        (None, _) if let Some(last) = final_row(context) => return Ok(Version::Earlier(last)),
        (_, Ok(_)) => format!(
            "the commit that counts cannot be read, in its repository or in Joust's copy: {error}. Staff can name a `commit` or a `score` in a [[decision]]"
        ),
        (_, Err(error)) => unanswered(error),
    };
    Ok(Version::Nothing(Status::Held, why))
}

fn choose<'a>(context: Context<'a>, poll: &Poll, row: &mut Row) -> Attempt<Version<'a>> {
    let history = poll.history();
    let newest = history.iter().rev().find_map(|seen| seen.commit.as_ref());
    let deadline = context.entrant.deadline.filter(|&deadline| deadline < poll.at);
    if let Some(digits) = context.decision.and_then(|decision| decision.commit.as_ref()) {
        let Some(newest) = newest else { return Ok(without_poll(context, poll, deadline, row)) };
        let commit = context.repository(newest)?.resolve(digits)?;
        let first = history.iter().find(|seen| seen.commit.as_ref() == Some(&commit));
        row.collected_at = first.map(|seen| seen.at).or(Some(poll.at));
        row.seen_until = Some(poll.at);
        return export(context, commit, row);
    }
    if let Some(closed) = context.closed().filter(|closed| is_of_this(closed, poll, row)) {
        row.late = closed.late || newest != closed.commit.as_ref();
        let Some(commit) = &closed.commit else { return Ok(Version::Earlier(closed)) };
        (row.collected_at, row.seen_until) = (closed.collected_at, closed.seen_until);
        (row.timing, row.closed) = (closed.timing, true);
        return export(context, commit.clone(), row);
    }

    let looked = || history.iter().copied().filter(|seen| !seen.unseen);
    let last = match deadline {
        Some(deadline) => looked().find(|seen| seen.is_after(deadline)),
        None => looked().next_back().filter(|seen| seen.until.unwrap_or(seen.at) == poll.at),
    };
    let Some(last) = last else { return Ok(without_poll(context, poll, deadline, row)) };
    row.seen_until = last.until.or(Some(last.at));
    let Some(deadline) = deadline else {
        let Some(commit) = &last.commit else { return Ok(empty(poll)) };
        (row.collected_at, row.timing) =
            (Some(last.at), context.entrant.deadline.map(|_| Timing::InTime));
        row.newer_branch = newer_branch(context, poll, commit)?;
        return export(context, commit.clone(), row);
    };

    // Plain files, from before there was a repository
    let files =
        || context.rows().iter().filter(|row| row.commit.is_none() && row.contents.is_some());
    let ended =
        |row: &&Row| row.seen_until.is_some_and(|until| deadline < until && until < last.at);
    let in_time = looked().rfind(|seen| seen.at <= deadline && seen.commit.is_some());
    let found = match &last.commit {
        Some(tip) if !files().any(|row| ended(&row)) => {
            let seen = in_time.and_then(|seen| seen.commit.as_ref());
            dated_in_time(&context.repository(tip)?, tip, seen, deadline)?
        }
        _ => None,
    };
    row.late = newest != found.as_ref();
    let Some(commit) = found else {
        let kept = files().find(ended).or_else(|| files().rfind(|row| row.is_in_time(deadline)));
        return Ok(match (kept, &last.commit, newest) {
            (Some(kept), ..) => Version::Earlier(kept),
            (_, _, None) => empty(poll),
            (_, None, _) => {
                missing("its repository had no commits when Joust first looked after the deadline")
            }
            _ => missing("all its commits are dated after the deadline"),
        });
    };
    let seen = looked().find(|seen| seen.at <= deadline && seen.commit.as_ref() == Some(&commit));
    if seen.is_none()
        && history.iter().any(|it| it.unseen && it.is_after(deadline) && it.at < last.at)
    {
        let why = format!(
            "Joust could not see into its repository when it first looked after the deadline, and only a date says \
             that the commit {} was in time. Staff can name that `commit`, or a `score`, in a [[decision]]",
            commit.short()
        );
        return Ok(Version::Nothing(Status::Held, why));
    }
    row.timing = Some(if seen.is_some() { Timing::InTime } else { Timing::ByDates });
    row.collected_at = Some(seen.unwrap_or(last).at);
    row.newer_branch = newer_branch(context, poll, &commit)?;
    export(context, commit, row)
}

fn export<'a>(context: Context<'a>, commit: Commit, row: &mut Row) -> Attempt<Version<'a>> {
    let repository = context.repository(&commit)?;
    Ok(Version::Files(repository.export(row.commit.insert(commit))?))
}

/// The newest work that leads to `tip` and is dated in time. What Joust has `seen` in time is so
/// whatever its date, and whatever has been pushed over it.
pub(super) fn dated_in_time(
    repository: &Repository,
    tip: &Commit,
    seen: Option<&Commit>,
    deadline: Timestamp,
) -> Attempt<Option<Commit>> {
    if seen == Some(tip) {
        return Ok(seen.cloned());
    }
    let mut heads = repository.heads_by(tip, deadline)?;
    if let Some(seen) = seen.filter(|_| heads.first().is_none_or(|head| head.commit != *tip)) {
        let date = repository.date_of(seen)?;
        let (mut newer, mut is_built_on) = (Vec::new(), false);
        for head in heads.into_iter().filter(|head| head.commit != *seen) {
            let builds_on = repository.leads_to(seen, &head.commit)?;
            is_built_on |= builds_on;
            if builds_on || (head.date > date && !repository.leads_to(&head.commit, seen)?) {
                newer.push(head);
            }
        }
        if newer.is_empty() || (!is_built_on && repository.leads_to(seen, tip)?) {
            newer.push(Dated { date, commit: seen.clone() });
        }
        heads = newer;
    }
    if let [one, other, ..] = &heads[..] {
        return Err(SubmissionError::doubt(&format!(
            "the commits {} and {} are both dated in time, and were merged only after the deadline. Staff can name the \
             `commit` that counts in a [[decision]]",
            one.commit.short(),
            other.commit.short()
        ))
        .into());
    }
    Ok(heads.pop().map(|head| head.commit))
}

/// The branch with the newest work that is not on the one that is taken, if that is no older than
/// the commit that `counts`.
fn newer_branch(context: Context, poll: &Poll, counts: &Commit) -> Attempt<Option<Label>> {
    let Ok(branches) = &poll.found else {
        let same = context.earlier().filter(|earlier| earlier.commit.as_ref() == Some(counts));
        return Ok(same.and_then(|earlier| earlier.newer_branch.clone()));
    };
    if branches.others.is_empty() {
        return Ok(None);
    }
    let repository = context.repository(counts)?;
    let tips = branches.others.iter().map(|(_, tip)| tip);
    // A branch that was too large to fetch costs nobody their grade.
    let Some(newest) =
        if_possible(repository.newest_outside(tips, Some(&branches.taken)))?.flatten()
    else {
        return Ok(None);
    };
    if newest.date < repository.date_of(counts)? {
        return Ok(None);
    }
    let branch = branches.others.iter().find(|(_, tip)| *tip == newest.commit);
    Ok(branch.map(|(name, _)| name.clone()))
}

/// What becomes of an entrant whom no look that counts has seen.
fn without_poll<'a>(
    context: Context<'a>,
    poll: &Poll,
    deadline: Option<Timestamp>,
    row: &mut Row,
) -> Version<'a> {
    let history = poll.history();
    let had_commits = history.iter().any(|seen| seen.commit.is_some());
    let Err(error) = &poll.found else { return empty(poll) };
    let status = match error {
        FetchError::Empty | FetchError::NoBranch(_) | FetchError::NotFound(_) => Status::Missing,
        FetchError::Damaged(_) => Status::Failed,
        FetchError::Refused(_) if deadline.is_none() || !had_commits => Status::Failed,
        FetchError::Unreachable(_) if !had_commits && let Some(last) = final_row(context) => {
            return Version::Earlier(last);
        }
        _ => return Version::Nothing(Status::Held, unanswered(error)),
    };
    row.seen_until = Some(poll.at);
    Version::Nothing(status, error.to_string())
}

/// Their last row, if it rests on a look after the deadline that they have now.
fn final_row(context: Context<'_>) -> Option<&Row> {
    context.earlier().filter(|row| {
        let was_decided = row.decision.as_ref().is_some_and(|decision| decision.commit.is_some());
        row.status != Status::Held
            && !was_decided
            && row.deadline == context.entrant.deadline
            && row.deadline.is_some_and(|deadline| row.seen_until > Some(deadline))
    })
}

/// Whether a closed row is of the repository and the branch that are asked for now.
fn is_of_this(closed: &Row, poll: &Poll, row: &Row) -> bool {
    let is_older = |seen: &&Sighting| closed.seen_until.is_some_and(|until| seen.at < until);
    let is_reached_at_last = closed.unreachable && poll.found.is_ok();
    let was_empty = closed.commit.is_none() && closed.from == row.from && !is_reached_at_last;
    poll.history().iter().any(is_older) || (was_empty && closed.status != Status::Held)
}

fn unanswered(error: &FetchError) -> String {
    let remedy = match error {
        FetchError::NoDefault => {
            "name the `commit` that counts in a [[decision]], or the branch for the class"
        }
        FetchError::Refused(_) => {
            "name a `commit` that Joust has seen, or a `score`, in a [[decision]]"
        }
        _ => "collect again once that is mended, or give a `score` in a [[decision]]",
    };
    format!("{error}. Staff can {remedy}")
}

fn empty(poll: &Poll) -> Version<'static> {
    match &poll.found {
        Err(error @ FetchError::NoBranch(_)) => missing(&error.to_string()),
        _ => missing(&FetchError::Empty.to_string()),
    }
}

fn missing(why: &str) -> Version<'static> {
    Version::Nothing(Status::Missing, why.into())
}
