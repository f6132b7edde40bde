//! What a course file says about grading one submission.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::file::{CourseFile, List, Text};
use crate::assessment::policy::{Amendments, Policy};
use crate::model::{GameRef, Limits, Seed};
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
    pub fn usual(game: GameRef) -> Result<Self, String> {
        Self::of(&CourseFile::usual(game))
    }

    /// How the file grades, or which key is wrong.
    pub fn of(file: &CourseFile) -> Result<Self, String> {
        let (grades, keys, usual) = (&file.grades, &file.limits, file.game.limits);
        let decimals = |key: &str, List(numbers): &List<f64>| {
            let list = numbers.iter().map(|&number| Decimal::try_from(number));
            list.collect::<Result<Vec<_>, _>>().map_err(|why| format!("{key}: {why}"))
        };
        let policy = Policy::usual(file.game).amended(
            file.game,
            &Amendments {
                pass_rate: decimals("pass_rate", &grades.pass_rate)?,
                win_rate: decimals("win_rate", &grades.win_rate)?,
                points: decimals("points", &grades.points)?,
            },
        );
        let policy = policy.map_err(|it| format!("{}: {}", it.name.replace('-', "_"), it.cause))?;
        let time = |key: &str, seconds: Option<f64>| {
            seconds.map(Limits::milliseconds).transpose().map_err(|why| format!("{key}: {why}"))
        };
        time("build_limit", keys.build_limit)?;
        Ok(Self {
            games: within("games", grades.games, 1..=u32::MAX.into())?
                .unwrap_or(file.game.games_per_trial),
            seed: grades.seed.as_ref().map(Text::seed).transpose()?,
            policy,
            limits: Limits {
                cpu_ms: time("cpu_limit", keys.cpu_limit)?.unwrap_or(usual.cpu_ms),
                memory_mib: within("memory_limit", keys.memory_limit, Limits::MEMORY_MIB)?
                    .unwrap_or(usual.memory_mib),
            },
            build_limit: keys.build_limit,
            crates: keys.crates.as_ref().map(PathBuf::from),
        })
    }
}

/// A key's number, unless it is out of range.
pub(super) fn within<T: Copy + Display + Into<i64>>(
    key: &str,
    number: Option<T>,
    range: RangeInclusive<i64>,
) -> Result<Option<T>, String> {
    match number {
        Some(number) if !range.contains(&number.into()) => {
            Err(format!("{key}: {number} is not in {} to {}", range.start(), range.end()))
        }
        number => Ok(number),
    }
}
