//! What a course takes after its deadline, and what that costs.

use serde::{Deserialize, Serialize};

use crate::support::decimal::Decimal;

const ALL: Decimal = Decimal::whole(100);

/// The `[late]` table of a course file. With no days, nothing late is taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LatePolicy {
    /// Work up to so many days late is graded.
    pub days: u32,
    /// The share of its score that it loses for each day begun.
    pub percent_per_day: Decimal,
}

/// How late some work is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lateness {
    /// The days begun since its deadline.
    pub days: u32,
    /// The share of its score that it loses.
    pub percent: Decimal,
}

impl LatePolicy {
    /// The most days that a policy can have.
    pub const MOST_DAYS: u32 = 100;

    /// The policy, or why no course can mean it.
    pub fn new(days: u32, percent_per_day: Option<Decimal>) -> Result<Self, String> {
        let percent_per_day = match percent_per_day {
            None if days > 0 => {
                return Err("say what a day costs in percent, even if it is 0".into());
            }
            percent => percent.unwrap_or_default(),
        };
        if days > Self::MOST_DAYS {
            Err(format!("{days} days is over the limit of {}", Self::MOST_DAYS))
        } else if percent_per_day > ALL {
            Err(format!("{percent_per_day} is over 100 percent"))
        } else if (1..100).contains(&percent_per_day.hundredths) {
            let meant = percent_per_day.hundredths;
            Err(format!("a day's cost is in percent, so write {meant} for {percent_per_day}"))
        } else {
            Ok(Self { days, percent_per_day })
        }
    }

    /// What work costs that is so many days late.
    pub fn after(self, days: u32) -> Lateness {
        let hundredths = self.percent_per_day.hundredths.saturating_mul(days);
        Lateness { days, percent: Decimal { hundredths }.min(ALL) }
    }
}

impl Lateness {
    /// The points that it takes from a score, rounded down to a hundredth.
    pub fn penalty(self, score: Decimal) -> Decimal {
        let share = u64::from(score.hundredths) * u64::from(self.percent.min(ALL).hundredths);
        Decimal { hundredths: (share / u64::from(ALL.hundredths)) as u32 }
    }

    /// What is left of a score.
    pub fn rest_of(self, score: Decimal) -> Decimal {
        Decimal { hundredths: score.hundredths - self.penalty(score).hundredths }
    }
}
