//! Points and percentages.

use std::fmt::{self, Display};
use std::iter::Sum;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const LARGEST: f64 = 100_000.0;

/// A number with at most two decimals, which adds and compares exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "f64", try_from = "f64")]
pub struct Decimal {
    /// A hundred times the number.
    pub hundredths: u32,
}

impl Decimal {
    /// A number without decimals.
    pub const fn whole(number: u32) -> Self {
        Self { hundredths: 100 * number }
    }
}

impl From<Decimal> for f64 {
    fn from(decimal: Decimal) -> Self {
        Self::from(decimal.hundredths) / 100.0
    }
}

impl TryFrom<f64> for Decimal {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let hundredths = (number * 100.0).round();
        if (0.0..=LARGEST).contains(&number) && (number * 100.0 - hundredths).abs() < 1e-6 {
            return Ok(Self { hundredths: hundredths as u32 });
        }
        Err(format!("expected a number from 0 to {LARGEST}, with at most two decimals"))
    }
}

impl FromStr for Decimal {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse().unwrap_or(f64::NAN).try_into()
    }
}

impl Sum for Decimal {
    fn sum<I: Iterator<Item = Self>>(numbers: I) -> Self {
        Self { hundredths: numbers.map(|number| number.hundredths).sum() }
    }
}

impl Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}
