//! What a course file says about grading one submission.

use std::path::PathBuf;

use super::file::{CourseFile, List, Text};
use crate::assessment::policy::{Amendments, Policy};
use crate::games::Game;
use crate::model::{Limits, Seed};
use crate::support::decimal::Decimal;

/// The test, its policy and its limits.
#[derive(Debug)]
pub struct Marking {
    /// How many games each part has.
    pub games: u32,
    /// The test's seed, if one is set.
    pub seed: Option<Seed>,
    /// What passes, and for how many points.
    pub policy: Policy,
    /// The limits of every game.
    pub limits: Limits,
    /// The seconds of CPU for one build, if they are set.
    pub build_limit: Option<f64>,
    /// The list of further crates, as a path from the file's folder.
    pub crates: Option<PathBuf>,
}

impl Marking {
    /// That of a file which sets nothing.
    pub fn usual<G: Game>() -> Result<Self, String> {
        CourseFile::usual(G::NAME).marking::<G>()
    }
}

impl CourseFile {
    /// How it grades, or which key is wrong.
    pub fn marking<G: Game>(&self) -> Result<Marking, String> {
        let (grades, keys) = (&self.grades, &self.limits);
        let decimals = |key: &str, List(numbers): &List<f64>| {
            let list = numbers.iter().map(|&number| Decimal::try_from(number));
            list.collect::<Result<Vec<_>, _>>().map_err(|why| format!("{key}: {why}"))
        };
        let policy = Policy::usual::<G>().amended::<G>(&Amendments {
            pass_rate: decimals("pass_rate", &grades.pass_rate)?,
            win_rate: decimals("win_rate", &grades.win_rate)?,
            points: decimals("points", &grades.points)?,
        });
        let policy = policy.map_err(|it| format!("{}: {}", it.name.replace('-', "_"), it.cause))?;
        Ok(Marking {
            games: grades.games.unwrap_or(G::GAMES_PER_TRIAL),
            seed: grades.seed.as_ref().map(Text::seed).transpose()?,
            policy,
            limits: self.game_limits(),
            build_limit: keys.build_limit,
            crates: keys.crates.as_ref().map(PathBuf::from),
        })
    }
}
