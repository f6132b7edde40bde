//! What a run's ranks are worth.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The prizes of a run. The default is the course's own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prizes {
    /// The lowest rank in the Hall of Fame, or 0 for none.
    pub hall_of_fame: usize,
    /// The extra credit.
    pub extra_credit: Credit,
}

impl Default for Prizes {
    fn default() -> Self {
        Self { hall_of_fame: 8, extra_credit: Credit { least: 2.5, most: 10.0 } }
    }
}

/// Extra credit that rises evenly with the rank.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Credit {
    /// What an entry gets for taking part, before its rank adds to that.
    pub least: f64,
    /// What the winner gets.
    pub most: f64,
}

impl Credit {
    const HIGHEST: f64 = 1e6;

    /// The same, or why no course can mean it.
    pub fn checked(self) -> Result<Self, String> {
        if (0.0..=self.most).contains(&self.least) && self.most <= Self::HIGHEST {
            return Ok(self);
        }
        Err(format!(
            "extra credit rises from the least to the most, within 0 to {}, and {self} does not",
            Self::HIGHEST
        ))
    }

    /// The credit for a rank among `total` ranked entries.
    pub fn for_rank(self, rank: usize, total: usize) -> f64 {
        self.least + (self.most - self.least) * (total + 1 - rank) as f64 / total as f64
    }
}

impl FromStr for Credit {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |text: &str| text.trim().parse().ok();
        let ends = text.split_once(',').and_then(|(least, most)| number(least).zip(number(most)));
        let (least, most) = ends.ok_or("expected the least and the most, such as 2.5,10")?;
        Self { least, most }.checked()
    }
}

impl fmt::Display for Credit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.least, self.most)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credit_must_rise_between_two_sound_numbers() {
        assert_eq!("0, 5".parse(), Ok(Credit { least: 0.0, most: 5.0 }));
        for text in ["5", "5,1", "-1,5", "1,inf", "NaN,5", "1,NaN", "1,2,3"] {
            assert!(text.parse::<Credit>().is_err(), "{text}");
        }
    }
}
