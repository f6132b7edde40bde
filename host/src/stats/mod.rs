//! Statistics: ratings, the sequential test, and intervals for rates.

mod matrix;
pub mod ratings;
pub mod sprt;

/// The half-width of a 95% interval, in standard deviations.
const Z_95: f64 = 1.959_963_984_540_054;

/// An estimate with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The best guess.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Estimate {
    /// A success rate with Wilson's interval, which stays sound at 0% and 100%.
    pub fn rate(successes: u32, trials: u32) -> Self {
        let trials = f64::from(trials.max(1));
        let value = f64::from(successes) / trials;
        let pull = Z_95 * Z_95 / trials;
        let centre = (value + pull / 2.0) / (1.0 + pull);
        let reach = Z_95 * ((value * (1.0 - value) + pull / 4.0) / trials).sqrt() / (1.0 + pull);
        Self {
            value,
            low: (centre - reach).clamp(0.0, value),
            high: (centre + reach).clamp(value, 1.0),
        }
    }

    fn around(value: f64, variance: f64) -> Self {
        let reach = Z_95 * variance.max(0.0).sqrt();
        Self { value, low: value - reach, high: value + reach }
    }

    fn map(self, convert: impl Fn(f64) -> f64) -> Self {
        Self { value: convert(self.value), low: convert(self.low), high: convert(self.high) }
    }

    /// Rounded, so that the last bits of floating-point arithmetic never show in the results.
    #[must_use]
    pub fn rounded(self) -> Self {
        self.map(|value| (value * 1e4).round() / 1e4 + 0.0)
    }
}

/// The share of the points that a player expects with this lead in rating.
fn expected_score(lead: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-lead / 400.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_intervals_match_the_textbook() {
        assert_eq!(
            Estimate::rate(81, 263).rounded(),
            Estimate { value: 0.308, low: 0.2553, high: 0.3662 }
        );
        assert_eq!(
            Estimate::rate(0, 20).rounded(),
            Estimate { value: 0.0, low: 0.0, high: 0.1611 }
        );
    }
}
