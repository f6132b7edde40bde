//! What a student should do next, with which their page ends.

use super::grade::GradeCard;
use super::page::{FeedbackPage, Step};
use crate::model::GameRef;
use crate::support::text::counted;

/// The most pressing first. There is always one.
pub fn of(page: &FeedbackPage, game: GameRef) -> Vec<Step> {
    if page.pending.is_some() {
        return vec![Step::new(
            "If the reason at the top is something that you can mend, do that. Otherwise wait: \
             the staff have been told. Ask them if your grade stays pending.",
        )];
    }
    let grade = page.grade.as_ref();
    let mut steps = Vec::new();
    let late_work = grade.map_or(&[][..], |grade| &grade.late_work);
    if late_work.last().is_some_and(|work| work.rejected.is_some()) {
        let text = "Your newest work cannot play, for the reason under your grade. This says when it is ready:";
        steps.push(Step::new(text).with(Some(format!("joust check {game} ."))));
    } else if page.student.rejected.is_some() && late_work.is_empty() {
        steps.push(rejection(page, game));
    } else {
        steps.extend(grade.filter(|grade| !grade.is_decided).and_then(failed_part));
        steps.extend(faults(page, game));
    }
    if page.disqualified.is_some() {
        steps.insert(0, Step::new("Ask the staff what it takes to be ranked again."));
    }
    // Nothing that comes after the deadline competes.
    if steps.is_empty() && (page.losses.replays.is_empty() || page.submission.is_past_deadline) {
        return vec![Step::new("There is nothing to mend.")];
    }
    if steps.is_empty() {
        steps.push(Step::new(
            "Nothing is broken. To climb, watch a loss above, and find the turn at which you fell behind.",
        ));
    }
    let submission = page.submission;
    steps.push(Step::new(if submission.is_past_deadline && submission.takes_late_work {
        "Your deadline has passed, but a new version is still graded, with a penalty for each day. It cannot lower your grade."
    } else if submission.is_past_deadline {
        "Your deadline has passed. Ask the staff whether a new version can still count."
    } else if grade.is_some_and(|grade| grade.is_decided) {
        "Hand in the new version for the competition. The score that the staff gave you stays."
    } else {
        "Hand in the new version. This page changes once Joust has played it."
    }));
    steps
}

fn rejection(page: &FeedbackPage, game: GameRef) -> Step {
    let text = if page.submission.is_missing {
        "Joust found no work of yours. Check that you handed it in, and in the right place. This says whether it can play:"
    } else if page.build_log().is_some() {
        "Mend what the top of this page says, starting with the first error in the build log. This says when your entry is ready:"
    } else {
        "Mend what the top of this page says. This says when your entry is ready:"
    };
    Step::new(text).with(Some(format!("joust check {game} .")))
}

/// One part is enough, since the others mostly fail for the same reason. A fault comes first.
fn failed_part(grade: &GradeCard) -> Option<Step> {
    let failed = || grade.parts.iter().filter(|part| !part.earned);
    let part = failed().find(|part| part.faults > 0).or_else(|| failed().next())?;
    let problem = if part.faults > 0 { "has a fault" } else { "falls short" };
    let text = format!(
        "Find out why your entry {problem} in the part “{}”. This plays a failed game again, and \
         writes a page with your printing and drawing:",
        part.title
    );
    Some(Step::new(text).with(part.command.as_deref().map(with_page)))
}

/// Those of the competition, which the test may not have met.
fn faults(page: &FeedbackPage, game: GameRef) -> Option<Step> {
    let losses = &page.losses;
    let command = losses.command.as_deref()?;
    let parts = page.grade.as_ref().map_or(&[][..], |grade| &grade.parts);
    let faults = counted(losses.forfeit_count(), "fault");
    let seat = losses.forfeit_seat.map_or_else(String::new, |seat| {
        let is_untested = !parts.is_empty() && parts.iter().all(|part| part.seat != seat);
        let remark = if is_untested { ", a seat that the test never gives you" } else { "" };
        format!(", always as {}{remark}", game.seats[seat])
    });
    let text = format!(
        "Your entry had {faults} in the competition{seat}. This plays the first from the same seat \
         and board, against a bundled player:"
    );
    Some(Step::new(text).with(Some(with_page(command))))
}

fn with_page(command: &str) -> String {
    format!("{command} --html game.html")
}
