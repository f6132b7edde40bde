//! The parts of the assignment's test, what it takes to pass each, and what that is worth.

use serde::{Deserialize, Serialize};

use super::part::Part;
use crate::model::GameRef;
use crate::support::decimal::Decimal;

const ALL: Decimal = Decimal::whole(100);

/// What one part asks, and gives. No terms change a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// The share of its games, in percent, in which the entry must reach the target or else win.
    pub rate: Decimal,
    /// The points for passing it.
    pub points: Decimal,
}

/// A test's parts with their terms. In a file, these are two fields of the object that holds it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Policy {
    /// One for each part.
    #[serde(rename = "policy")]
    terms: Vec<Terms>,
    /// The course's own parts. Without any, the game's are played.
    #[serde(rename = "parts", default, skip_serializing_if = "Vec::is_empty")]
    own_parts: Vec<Part>,
}

/// One of the numbers in each part's terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// The rate of the parts that have a target score.
    PassRate,
    /// The rate of those that have none.
    WinRate,
    /// The points of all parts.
    Points,
}

/// New values for settings. Each list has one value for all its parts, one for each, or none.
pub type Amendments = Vec<(Setting, Vec<Decimal>)>;

/// An amendment that does not fit the test.
#[derive(Debug, thiserror::Error)]
#[error("--{}: {cause}", setting.flag())]
pub struct PolicyError {
    /// Which.
    pub setting: Setting,
    /// What is wrong with it.
    pub cause: String,
}

impl Policy {
    /// The game's own test, which has 100 points in equal parts.
    pub fn usual(game: GameRef) -> Self {
        // Hundredths that are left over go to the last parts.
        let points_up_to = |parts: usize| ALL.hundredths * parts as u32 / game.trials.len() as u32;
        let terms = game.trials.iter().enumerate().map(|(nth, trial)| Terms {
            rate: Decimal::whole(trial.percent.into()),
            points: Decimal { hundredths: points_up_to(nth + 1) - points_up_to(nth) },
        });
        Self { terms: terms.collect(), own_parts: Vec::new() }
    }

    /// A course's own test, which has at least one part.
    pub fn own(parts: Vec<(Part, Terms)>) -> Self {
        let (own_parts, terms) = parts.into_iter().unzip();
        Self { terms, own_parts }
    }

    /// Whether its parts are the course's own, and not the game's.
    pub fn is_own(&self) -> bool {
        !self.own_parts.is_empty()
    }

    /// Its parts, in their order.
    pub fn parts(&self, game: GameRef) -> Vec<Part> {
        if self.is_own() { self.own_parts.clone() } else { Part::usual(game) }
    }

    /// Each part's terms.
    pub fn terms(&self) -> &[Terms] {
        &self.terms
    }

    /// Whether it has terms for each part, which one from a file may not.
    pub fn fits(&self, game: GameRef) -> bool {
        self.terms.len() == self.parts(game).len()
    }

    /// This policy with the values that were given.
    pub fn amended(mut self, game: GameRef, changes: &Amendments) -> Result<Self, PolicyError> {
        for (setting, values) in changes.iter().filter(|(_, values)| !values.is_empty()) {
            self.set(game, *setting, values)
                .map_err(|cause| PolicyError { setting: *setting, cause })?;
        }
        Ok(self)
    }

    /// The changes that turn any policy with these parts into this one.
    pub fn as_amendments(&self, game: GameRef) -> Amendments {
        let parts = self.parts(game);
        let values_of = |setting: Setting| {
            let terms = parts.iter().zip(self.terms.clone());
            let mut values: Vec<_> = terms
                .filter(|(part, _)| setting.concerns(part))
                .map(|(_, mut terms)| *setting.of(&mut terms))
                .collect();
            let first = *values.first()?;
            if values.iter().all(|&value| value == first) {
                values.truncate(1);
            }
            Some((setting, values))
        };
        [Setting::PassRate, Setting::WinRate, Setting::Points]
            .into_iter()
            .filter_map(values_of)
            .collect()
    }

    fn set(&mut self, game: GameRef, setting: Setting, values: &[Decimal]) -> Result<(), String> {
        let test = if self.is_own() { "the course" } else { game.title };
        let parts = self.parts(game);
        let terms = parts.iter().zip(&mut self.terms).filter(|(part, _)| setting.concerns(part));
        let fields: Vec<_> = terms.map(|(_, terms)| setting.of(terms)).collect();
        let (given, wanted) = (values.len(), fields.len());
        if wanted == 0 {
            let counts = match setting {
                Setting::PassRate => "wins, and has no target score",
                _ => "the games that reach a target score, not wins",
            };
            return Err(format!("the test of {test} counts {counts}"));
        }
        values.iter().try_for_each(|&value| setting.check(value))?;
        if given > 1 && given != wanted {
            return Err(format!(
                "it is for {wanted} of the test's parts, so give one number or {wanted}, not {given}"
            ));
        }
        for (field, &value) in fields.into_iter().zip(values.iter().cycle()) {
            *field = value;
        }
        Ok(())
    }
}

impl Setting {
    /// Its name in a course file.
    pub fn key(self) -> &'static str {
        match self {
            Self::PassRate => "pass_rate",
            Self::WinRate => "win_rate",
            Self::Points => "points",
        }
    }

    /// Its flag's name.
    pub fn flag(self) -> String {
        self.key().replace('_', "-")
    }

    /// Fails if it cannot have this value.
    pub fn check(self, value: Decimal) -> Result<(), String> {
        match value.hundredths {
            _ if self == Self::Points => Ok(()),
            // Taken as a percentage, a share such as 0.99 would pass nearly everyone.
            percent @ 1..100 => Err(format!("this is in percent, so write {percent} for {value}")),
            _ if value > ALL => Err(format!("{value} is over 100 percent")),
            _ => Ok(()),
        }
    }

    fn concerns(self, part: &Part) -> bool {
        self == Self::Points || part.target.is_some() == (self == Self::PassRate)
    }

    fn of(self, terms: &mut Terms) -> &mut Decimal {
        if self == Self::Points { &mut terms.points } else { &mut terms.rate }
    }
}

impl Terms {
    /// Whether `successes` out of `games` is often enough.
    pub fn are_met(self, successes: u32, games: u32) -> bool {
        successes >= self.needed(games)
    }

    /// The fewest successes that are enough in so many games.
    pub fn needed(self, games: u32) -> u32 {
        (u64::from(self.rate.hundredths) * u64::from(games)).div_ceil(ALL.hundredths.into()) as u32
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
