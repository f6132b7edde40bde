//! Which of a student's versions gives their grade, once late work has paid its penalty.

use super::grade::{Grade, LateResult};
use crate::entry::Lateness;
use crate::support::text::{Label, counted};

/// The grade that is worth most, and the earliest of several. So late work never lowers a grade.
///
/// Late work that is in doubt holds the student, unless it could not be worth more.
pub(super) fn best(in_time: Grade, late: Vec<(Lateness, Grade)>) -> Grade {
    let Some(mut most) = in_time.score().filter(|_| in_time.decided.is_none()) else {
        return in_time;
    };
    let (mut best, mut doubts, mut results) = (in_time, Vec::new(), Vec::new());
    for (lateness, grade) in late {
        let mut grade = Grade { lateness: Some(lateness), ..grade };
        let Some(score) = grade.score() else {
            let days = counted(lateness.days, "day");
            let why = grade.held.unwrap_or_default();
            grade.held =
                Some(Label::new(&format!("work that is {days} late may count, but {why}")));
            doubts.push((lateness.rest_of(grade.max_score()), grade));
            continue;
        };
        results.push(LateResult {
            lateness,
            commit: grade.commit.clone(),
            earned: grade.earned(),
            score,
            rejected: grade.rejected.clone(),
        });
        if score > most {
            (most, best) = (score, grade);
        }
    }
    match doubts.into_iter().find(|&(at_most, _)| at_most > most) {
        Some((_, held)) => Grade { commit: best.commit, lateness: None, ..held },
        None => Grade { late_work: results, ..best },
    }
}
