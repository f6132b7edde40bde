//! What it takes to pass the assignment's test, and what that is worth. No policy changes a game.

use serde::{Deserialize, Serialize};

use crate::model::{GameRef, Trial};
use crate::support::decimal::Decimal;

const USUAL_PASS_RATE: Decimal = Decimal::whole(99);
const ALL: Decimal = Decimal::whole(100);

/// What one trial asks, and gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// The share of its games, in percent, in which the entry must reach the target or else win.
    pub rate: Decimal,
    /// The points for passing it.
    pub points: Decimal,
}

/// The terms of each of a game's trials, in their order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Policy(Vec<Terms>);

/// Changes to a policy. Each list has one value for all trials, one for each, or none.
#[derive(Clone, Debug, Default)]
pub struct Amendments {
    /// In percent, for a game whose trials have a target score.
    pub pass_rate: Vec<Decimal>,
    /// In percent, for a game whose trials have none.
    pub win_rate: Vec<Decimal>,
    /// The points for passing.
    pub points: Vec<Decimal>,
}

/// An amendment that does not fit the game.
#[derive(Debug, thiserror::Error)]
#[error("--{name}: {cause}")]
pub struct Misfit {
    /// Which, as its flag is called.
    pub name: &'static str,
    /// What is wrong with it.
    pub cause: String,
}

impl Policy {
    /// The course's own: 100 points in equal parts, a target in 99% of games, and no wins needed.
    pub fn usual(game: GameRef) -> Self {
        let points = Decimal { hundredths: ALL.hundredths / game.trials.len() as u32 };
        let terms = |trial: &Trial| Terms {
            rate: if trial.target.is_some() { USUAL_PASS_RATE } else { Decimal::default() },
            points,
        };
        Self(game.trials.iter().map(terms).collect())
    }

    /// Whether the game's test is about reaching a score, and not about winning.
    pub fn has_targets(game: GameRef) -> bool {
        game.trials.iter().all(|trial| trial.target.is_some())
    }

    /// This policy with the values that were given.
    pub fn amended(mut self, game: GameRef, changes: &Amendments) -> Result<Self, Misfit> {
        let (pass, win) = (("pass-rate", &changes.pass_rate), ("win-rate", &changes.win_rate));
        let ((name, rates), (other_name, other_rates), counts) = if Self::has_targets(game) {
            (pass, win, "the games that reach a target score, not wins")
        } else {
            (win, pass, "wins, and has no target score")
        };
        if !other_rates.is_empty() {
            let cause = format!("the test of {} counts {counts}", game.title);
            return Err(Misfit { name: other_name, cause });
        }
        if let Some(rate) = rates.iter().find(|&&rate| rate > ALL) {
            return Err(Misfit { name, cause: format!("{rate} is over 100 percent") });
        }
        // Taken as a percentage, a share such as 0.99 would pass nearly everyone.
        if let Some(rate) = rates.iter().find(|rate| (1..100).contains(&rate.hundredths)) {
            let cause = format!("this is in percent, so write {} for {rate}", rate.hundredths);
            return Err(Misfit { name, cause });
        }
        self.set(name, rates, |terms| &mut terms.rate)?;
        self.set("points", &changes.points, |terms| &mut terms.points)?;
        Ok(self)
    }

    /// Each trial's terms.
    pub fn terms(&self) -> &[Terms] {
        &self.0
    }

    /// The changes that turn any policy of its game into this one.
    pub fn as_amendments(&self, game: GameRef) -> Amendments {
        let rates = self.0.iter().map(|terms| terms.rate).collect();
        let points = self.0.iter().map(|terms| terms.points).collect();
        let (pass_rate, win_rate) =
            if Self::has_targets(game) { (rates, Vec::new()) } else { (Vec::new(), rates) };
        Amendments { pass_rate, win_rate, points }
    }

    /// The flags that give `joust grade` this policy.
    pub fn flags(&self, game: GameRef) -> Vec<String> {
        let list = |field: fn(&Terms) -> Decimal| {
            let mut values: Vec<_> = self.0.iter().map(|terms| field(terms).to_string()).collect();
            if values.iter().all(|value| *value == values[0]) {
                values.truncate(1);
            }
            values.join(",")
        };
        let rate = if Self::has_targets(game) { "--pass-rate" } else { "--win-rate" };
        vec![rate.into(), list(|terms| terms.rate), "--points".into(), list(|terms| terms.points)]
    }

    fn set(
        &mut self,
        name: &'static str,
        values: &[Decimal],
        field: fn(&mut Terms) -> &mut Decimal,
    ) -> Result<(), Misfit> {
        let (given, parts) = (values.len(), self.0.len());
        if given > 1 && given != parts {
            let cause =
                format!("the test has {parts} parts, so give one number or {parts}, not {given}");
            return Err(Misfit { name, cause });
        }
        for (terms, &value) in self.0.iter_mut().zip(values.iter().cycle()) {
            *field(terms) = value;
        }
        Ok(())
    }
}

impl Terms {
    /// Whether `successes` out of `games` is often enough.
    pub fn are_met(self, successes: u32, games: u32) -> bool {
        u64::from(ALL.hundredths) * u64::from(successes)
            >= u64::from(self.rate.hundredths) * u64::from(games)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rates_and_points_are_exact() {
        let number = |text: &str| text.parse::<Decimal>().unwrap();
        let terms = Terms { rate: number("99.1"), points: Decimal::default() };
        assert!(terms.are_met(991, 1000) && !terms.are_met(990, 1000));
        assert_eq!(["0.1", "0.2"].map(number).into_iter().sum::<Decimal>().to_string(), "0.3");
        for bad in ["-1", "0.001", "NaN", "inf", "", "9%"] {
            assert!(bad.parse::<Decimal>().is_err(), "{bad}");
        }
    }
}
