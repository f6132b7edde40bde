//! What a course file says about grading one submission.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::file::{CourseFile, List, Text};
use super::parts;
use crate::assessment::grading::GradeOptions;
use crate::assessment::policy::{Policy, Setting};
use crate::build::BuildSettings;
use crate::games;
use crate::languages::open_game;
use crate::model::{GameRef, HostError, Limits, Seed};
use crate::support::decimal::Decimal;
use crate::support::files::{self, FileError, InFile};

/// The test, its policy and its limits.
#[derive(Debug)]
pub struct Marking {
    /// How many games each part has.
    pub games: u32,
    /// The test's seed, if one is set.
    pub seed: Option<Seed>,
    /// Its parts, what passes each, and for how many points.
    pub policy: Policy,
    /// The folder from which the paths of its staff entries start.
    pub staff_folder: PathBuf,
    /// The limits of every game.
    pub limits: Limits,
    /// The CPU time for one build, if it is set.
    pub build_ms: Option<u32>,
    /// The list of further crates.
    pub crates: Option<PathBuf>,
    /// The list of further packages.
    pub packages: Option<PathBuf>,
}

impl Marking {
    /// That of a file which sets nothing.
    pub fn usual(game: GameRef) -> Result<Self, String> {
        Self::of(&CourseFile::usual(), game, Path::new(""))
    }

    /// That of the course file at `path`, which must be for `game`.
    pub fn read(game: GameRef, path: &Path, builds: &BuildSettings) -> Result<Self, FileError> {
        let file = CourseFile::read(path)?;
        let folder = path.with_file_name("");
        if let Some(other) = other_game(game, &file.game, &folder, builds).in_file(path)? {
            let cause = format!(
                "this is a course of {other}, not {}; give that game, or correct `game` in this file",
                game.full_name()
            );
            return Err(FileError::new(path, cause));
        }
        Self::of(&file, game, &folder).in_file(path)
    }

    /// A grading that follows it, and has no entries yet.
    pub fn options(&self) -> GradeOptions {
        GradeOptions {
            seed: self.seed,
            games: Some(self.games),
            policy: Some(self.policy.clone()),
            staff_folder: self.staff_folder.clone(),
            cpu_ms: Some(self.limits.cpu_ms),
            memory_mib: Some(self.limits.memory_mib),
            ..GradeOptions::default()
        }
    }

    /// How a file in `folder` grades, or which key is wrong.
    pub(super) fn of(file: &CourseFile, game: GameRef, folder: &Path) -> Result<Self, String> {
        let (grades, keys, usual) = (&file.grades, &file.limits, game.limits);
        let time = |key: &str, seconds: Option<f64>| {
            seconds.map(Limits::milliseconds).transpose().map_err(|why| format!("{key}: {why}"))
        };
        Ok(Self {
            games: within("games", grades.games, 1..=u32::MAX.into())?
                .unwrap_or(game.games_per_trial),
            seed: grades.seed.as_ref().map(Text::seed).transpose()?,
            policy: policy(file, game, folder)?,
            staff_folder: folder.into(),
            limits: Limits {
                cpu_ms: time("cpu_limit", keys.cpu_limit)?.unwrap_or(usual.cpu_ms),
                memory_mib: within("memory_limit", keys.memory_limit, Limits::MEMORY_MIB)?
                    .unwrap_or(usual.memory_mib),
            },
            build_ms: time("build_limit", keys.build_limit)?,
            crates: keys.crates.as_ref().map(|crates| folder.join(crates)),
            packages: keys.packages.as_ref().map(|packages| folder.join(packages)),
        })
    }
}

/// The game that a course file in `folder` has `named`, unless that is `game`.
fn other_game(
    game: GameRef,
    named: &Path,
    folder: &Path,
    builds: &BuildSettings,
) -> Result<Option<String>, HostError> {
    let (place, as_named) = (folder.join(named), || named.display().to_string());
    let bundled = games::all().iter().find(|bundled| named.as_os_str() == bundled.name);
    let (None, Some(given)) = (bundled, game.path()) else {
        return Ok((bundled != Some(&game)).then(as_named));
    };
    if files::resolved(&place) == files::resolved(given) {
        return Ok(None);
    }
    if place.exists() {
        let theirs = open_game(&place, builds)?;
        return Ok((theirs != game).then(|| theirs.full_name()));
    }
    // A student has the game somewhere else than the file says, so only its name can tell.
    let stems = [given.file_stem(), Some(game.name.as_ref())];
    Ok((!stems.contains(&named.file_stem())).then(as_named))
}

fn policy(file: &CourseFile, game: GameRef, folder: &Path) -> Result<Policy, String> {
    let (grades, mut amendments) = (&file.grades, Vec::new());
    for (setting, List(numbers)) in [
        (Setting::PassRate, &grades.pass_rate),
        (Setting::WinRate, &grades.win_rate),
        (Setting::Points, &grades.points),
    ] {
        let key = setting.key();
        if !numbers.is_empty() && !file.parts.is_empty() {
            return Err(format!("each [[part]] has its own terms, so remove {key} from [grades]"));
        }
        let values: Result<_, _> =
            numbers.iter().map(|&number| Decimal::try_from(number)).collect();
        amendments.push((setting, values.map_err(|why| format!("{key}: {why}"))?));
    }
    if !file.parts.is_empty() {
        return parts::policy(game, &file.parts, folder);
    }
    let policy = Policy::usual(game).amended(game, &amendments);
    policy.map_err(|misfit| format!("{}: {}", misfit.setting.key(), misfit.cause))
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
