//! The days after an entrant's deadline on which work is still taken.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::entry::LatePolicy;

/// Each day ends at the deadline's time on the clock, even if the clocks change.
#[derive(Debug)]
pub(super) struct LateDays {
    pub policy: LatePolicy,
    /// The deadline, the end of each day, and the end of the day after those.
    ends: Vec<Timestamp>,
}

impl LateDays {
    pub fn new(policy: LatePolicy, deadline: Timestamp, zone: &TimeZone) -> Self {
        let due = deadline.to_zoned_datetime(zone.clone());
        let end = |days| due.saturating_add(jiff::Span::new().days(days)).timestamp();
        Self { policy, ends: (0..=policy.days.min(LatePolicy::MOST_DAYS) + 1).map(end).collect() }
    }

    /// The deadline, and the end of each day.
    pub fn ends(&self) -> &[Timestamp] {
        &self.ends[..self.ends.len() - 1]
    }

    /// How many days have begun by then. It counts no further than two past the last.
    pub fn begun_by(&self, moment: Timestamp) -> u32 {
        self.ends.partition_point(|&end| end < moment) as u32
    }

    /// The day that a moment is on, if it is on one.
    pub fn day_of(&self, moment: Timestamp) -> Option<u32> {
        Some(self.begun_by(moment)).filter(|day| (1..=self.policy.days).contains(day))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_ends_at_the_deadlines_time_when_the_clocks_change() {
        let zone = TimeZone::posix("CST6CDT,M3.2.0,M11.1.0").unwrap();
        let at = |text: &str| text.parse::<Timestamp>().unwrap();
        let policy = LatePolicy { days: 2, ..LatePolicy::default() };
        let days = LateDays::new(policy, at("2026-03-07T23:59-06:00"), &zone);
        let moments = ["07T23:59-06:00", "08T23:59-05:00", "09T00:00-05:00", "10T00:00-05:00"];
        assert_eq!(
            moments.map(|it| days.day_of(at(&format!("2026-03-{it}")))),
            [None, Some(1), Some(2), None]
        );
    }
}
