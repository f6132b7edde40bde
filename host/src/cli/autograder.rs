use std::env;
use std::fmt::{self, Display};
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};
use serde::Serialize;

use super::console::Console;
use super::game_argument::GameArgument;
use super::grade::PolicyOptions;
use super::options::{LimitOptions, settings_from_environment};
use super::outputs::Outputs;
use crate::autograder::{self, LONGEST_BUDGET, Settings, USUAL_BUDGET};
use crate::build::{BuildSettings, USUAL_BUILD_TIME};
use crate::course::Marking;
use crate::languages::{read_crate_list, read_package_list};
use crate::model::{GameRef, Seed};
use crate::support::decimal::Decimal;
use crate::support::files;
use crate::support::text::{Label, counted};

/// What an entry may use of Gradescope's usual 768 MB, beside Joust and a JVM.
const MEMORY_THAT_FITS_MIB: u32 = 512;

/// Write a Gradescope autograder
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  joust autograder mineopoly --out autograder.zip
  joust autograder mineopoly --out autograder.zip --course course.toml
  joust autograder musketeers --out autograder.zip --games 50 --win-rate 90,90,50,50")]
pub struct Autograder {
    #[command(flatten)]
    game: GameArgument,
    /// The zip to upload
    #[arg(long, value_name = "ZIP")]
    out: PathBuf,
    /// Take the test, its marking and the limits from this course file, where no flag gives them
    #[arg(long, value_name = "FILE")]
    course: Option<PathBuf>,
    /// Games in each part of the test [default: 1000 for mineopoly, 200 for musketeers]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Give every submission the same games [default: a random seed for each, and shown]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// Time by the clock for building and playing one submission
    #[arg(long, value_name = "SECONDS", default_value_t = USUAL_BUDGET, value_parser = value_parser!(u32).range(1..=i64::from(LONGEST_BUDGET)))]
    time_budget: u32,
    /// Give no points for a part that time ran out in, instead of marking the games that were played
    #[arg(long)]
    require_all_games: bool,
    /// The Joust to put into the zip, built for x86-64 Linux with glibc 2.35 or older [default: this one]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    /// More crates that Rust projects may use, as a [dependencies] table in a TOML file
    #[arg(long, value_name = "FILE", env = "JOUST_CRATES", hide_env_values = true)]
    crates: Option<PathBuf>,
    /// More packages than numpy that Python entries may import, as in a requirements.txt
    #[arg(long, value_name = "FILE", env = "JOUST_PACKAGES", hide_env_values = true)]
    packages: Option<PathBuf>,
    /// CPU time for building one project [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u64).range(1..=u64::from(LONGEST_BUDGET)))]
    build_limit: Option<u64>,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    policy: PolicyOptions,
}

#[derive(Serialize)]
struct Written<'a> {
    zip: Label,
    game: GameRef,
    max_score: Decimal,
    timeout_minutes: u32,
    #[serde(flatten)]
    settings: &'a Settings,
}

impl Autograder {
    pub fn execute(&self, console: &mut Console) -> Result<()> {
        let builds =
            BuildSettings { crates: self.crates.clone(), ..settings_from_environment()?.builds };
        let game = self.game.open(&builds)?;
        let usual = match &self.course {
            Some(path) => Marking::read(game, path, &builds)?,
            None => Marking::usual(game).map_err(anyhow::Error::msg)?,
        };
        let build_limit = usual.build_ms.map(|ms| ms.div_ceil(1000).into());
        let policy = usual.policy.amended(game, &self.policy.amendments())?;
        let (policy, mut staff) = autograder::pack_staff(game, policy, &usual.staff_folder)?;
        staff.extend(autograder::pack_game(game)?);
        let settings = Settings {
            seed: self.seed.or(usual.seed),
            games: self.games.unwrap_or(usual.games),
            policy,
            limits: self.limits.or(usual.limits),
            time_budget: self.time_budget,
            require_all_games: self.require_all_games,
            build_limit: self.build_limit.or(build_limit).unwrap_or(USUAL_BUILD_TIME.as_secs()),
        };
        let crates = self.crates.clone().or(usual.crates);
        let packages = self.packages.clone().or(usual.packages);
        let binary = self.binary.clone().map_or_else(env::current_exe, Ok)?;
        Outputs::sparing(
            [&binary]
                .into_iter()
                .chain(&crates)
                .chain(&packages)
                .chain(&self.course)
                .map(PathBuf::as_path),
        )
        .claim(&self.out)?;
        let crates = crates.as_deref().map(read_crate_list).transpose();
        let crates = crates.map_err(anyhow::Error::msg)?;
        let packages = packages.as_deref().map(read_package_list).transpose();
        let packages = packages.map_err(anyhow::Error::msg)?;
        let program = autograder::read_program(&binary)?;
        files::write(
            &self.out,
            autograder::archive(
                game,
                &settings,
                &program,
                [crates.as_deref(), packages.as_deref()],
                &staff,
            )?,
        )?;
        if settings.limits.memory_mib > MEMORY_THAT_FITS_MIB {
            log::warn!(
                "this --memory-limit may not fit into Gradescope's usual 768 MB; give its container more"
            );
        }
        console.show(&Written {
            zip: Label::of_path(&self.out),
            game,
            max_score: settings.policy.terms().iter().map(|terms| terms.points).sum(),
            timeout_minutes: settings.timeout_minutes(),
            settings: &settings,
        })
    }
}

impl Display for Written<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { zip, max_score, timeout_minutes, settings, .. } = self;
        let budget = counted(settings.time_budget, "second");
        writeln!(f, "Wrote {zip}, which gives each submission {budget}. On Gradescope:")?;
        writeln!(f, "  1. Make a programming assignment with {max_score} autograder points.")?;
        writeln!(f, "  2. Set its autograder's time-out to at least {timeout_minutes} minutes.")?;
        writeln!(f, "  3. Upload the zip, with Ubuntu 22.04 as the base image.")
    }
}
