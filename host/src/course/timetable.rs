//! When `joust course --watch` does what.
//!
//! A **round** collects, grades and writes the feedback. The competition is played beside the rounds.

use std::collections::BTreeSet;
use std::time::Duration;

use jiff::Timestamp;
use jiff::civil::Time;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

/// After a failed round the wait doubles, but only so often.
const MOST_DOUBLINGS: u32 = 3;
const WAIT_AFTER_A_FAILED_COMPETITION: Duration = Duration::from_hours(1);

/// The times that a course file and its roster set.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Times {
    /// From the end of one round to the start of the next.
    pub interval: Duration,
    /// When the competition is played each day, by this machine's clock.
    pub competition: Time,
    /// Everyone's deadline, and the end of each late day.
    pub deadlines: BTreeSet<Timestamp>,
}

/// How much a round does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Round {
    /// It looks at the repositories, and goes on only if one has changed.
    IfNews,
    /// It takes every step.
    Full,
}

/// What is due, and what has been done.
#[derive(Debug)]
pub struct Timetable {
    /// They may change at any moment.
    pub times: Times,
    next_round: Timestamp,
    next_kind: Round,
    last_round_began: Timestamp,
    failures: u32,
    last_competition: Timestamp,
    /// When the competition is due apart from its daily time.
    extra_competition: Timestamp,
    wants_competition: bool,
}

impl Timetable {
    /// A full round is due at once, and then the competition.
    pub fn new(times: Times, now: Timestamp) -> Self {
        Self {
            times,
            next_round: now,
            next_kind: Round::Full,
            last_round_began: now,
            failures: 0,
            last_competition: now,
            extra_competition: now,
            wants_competition: false,
        }
    }

    /// Makes a full round due as soon as none is under way.
    pub fn hurry(&mut self) {
        (self.next_round, self.next_kind) = (Timestamp::MIN, Round::Full);
    }

    /// Makes the competition due after the next round, whenever it was last played.
    pub fn hurry_competition(&mut self) {
        self.extra_competition = Timestamp::MIN;
    }

    /// Whether a deadline has passed since the last round began. That round must then give way.
    pub fn is_look_due(&self, now: Timestamp) -> bool {
        self.times.deadlines.range(self.last_round_began..).next().is_some_and(|&due| due < now)
    }

    /// Whether a round should begin, if none is under way.
    pub fn is_round_due(&self, now: Timestamp) -> bool {
        self.next_round <= now || self.is_look_due(now) || self.next_competition() <= now
    }

    /// Notes that a round begins, and says of which kind.
    pub fn begin_round(&mut self, now: Timestamp) -> Round {
        // What stands at a deadline decides the prizes, so nobody should wait a day for them.
        let is_competition_due = self.next_competition() <= now || self.is_look_due(now);
        if is_competition_due {
            self.wants_competition = true;
            (self.last_competition, self.extra_competition) = (now, Timestamp::MAX);
        }
        let kind = if is_competition_due { Round::Full } else { self.next_kind };
        (self.next_round, self.next_kind, self.last_round_began) =
            (Timestamp::MAX, Round::IfNews, now);
        kind
    }

    /// Notes that a round has ended.
    pub fn end_round(&mut self, now: Timestamp, has_succeeded: bool) {
        let doublings = if has_succeeded { 0 } else { self.failures.min(MOST_DOUBLINGS) };
        self.next_round = self.next_round.min(later(now, self.times.interval * (1 << doublings)));
        if has_succeeded {
            self.failures = 0;
        } else {
            (self.failures, self.next_kind) = (self.failures.saturating_add(1), Round::Full);
        }
    }

    /// Whether the competition should begin, now that a round has ended. It says so only once.
    pub fn take_competition(&mut self) -> bool {
        std::mem::take(&mut self.wants_competition)
    }

    /// Notes that the competition has ended. A round then puts its results into the feedback.
    pub fn end_competition(&mut self, now: Timestamp, has_succeeded: bool) {
        if has_succeeded {
            self.hurry();
        } else {
            self.extra_competition = later(now, WAIT_AFTER_A_FAILED_COMPETITION);
        }
    }

    fn next_competition(&self) -> Timestamp {
        let zone = TimeZone::system();
        let today = zone.to_datetime(self.last_competition).date();
        let days = [Some(today), today.tomorrow().ok()].into_iter().flatten();
        let daily =
            days.filter_map(|day| zone.to_timestamp(day.to_datetime(self.times.competition)).ok());
        daily.filter(|&at| at > self.last_competition).fold(self.extra_competition, Ord::min)
    }
}

fn later(moment: Timestamp, wait: Duration) -> Timestamp {
    moment.checked_add(wait).unwrap_or(Timestamp::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(minutes: u64) -> Timestamp {
        later("2030-01-10T12:00:00Z".parse().unwrap(), Duration::from_mins(minutes))
    }

    /// The minute and kind of each round, and the minute of each competition. All take no time.
    fn follow(minutes: u64, deadline: u64, is_up: bool) -> (Vec<(u64, Round)>, Vec<u64>) {
        let competition = TimeZone::system().to_datetime(at(600)).time();
        let times = Times {
            interval: Duration::from_mins(5),
            competition,
            deadlines: [at(deadline)].into(),
        };
        let (mut table, mut rounds, mut competitions) =
            (Timetable::new(times, at(0)), vec![], vec![]);
        for minute in 0..minutes {
            if table.is_round_due(at(minute)) {
                rounds.push((minute, table.begin_round(at(minute))));
                table.end_round(at(minute), is_up);
                if table.take_competition() {
                    competitions.push(minute);
                    table.end_competition(at(minute), true);
                }
            }
        }
        (rounds, competitions)
    }

    #[test]
    fn a_round_is_full_only_after_a_competition_or_a_deadline() {
        let (full, if_news) = (Round::Full, Round::IfNews);
        assert_eq!(
            follow(15, 7, true).0,
            [(0, full), (1, full), (6, if_news), (8, full), (9, full), (14, if_news)]
        );
    }

    #[test]
    fn the_competition_is_played_at_the_start_after_a_deadline_and_once_a_day() {
        assert_eq!(follow(3000, 7, true).1, [0, 8, 600, 2040]);
    }

    #[test]
    fn an_outage_slows_the_rounds_but_not_the_look_at_a_deadline() {
        let (rounds, _) = follow(160, 119, false);
        assert!(rounds.iter().all(|&(_, kind)| kind == Round::Full));
        assert_eq!(
            rounds.iter().map(|it| it.0).collect::<Vec<_>>(),
            [0, 1, 11, 31, 71, 111, 120, 121]
        );
    }
}
