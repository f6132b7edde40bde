use std::path::PathBuf;

use anyhow::{Error, Result, ensure};
use clap::{Args, value_parser};

use super::console::{self, Console};
use super::options::{PlayOptions, SizeOptions, Trust};
use super::report::Exports;
use crate::entry::{Candidate, Profile};
use crate::games::{Game, GameName, with_game};
use crate::model::Seed;
use crate::report::run::RunReport;
use crate::store::{LogWriter, MOST_ROUNDS, Roster, RunLog, Settings, Shard};
use crate::support::text::counted;
use crate::tournament::{self, Results, Schedule, Standings};
use crate::worker::Capture;

const USUAL_ROUNDS: u32 = 5;

/// How much of each entry's printing the log keeps for each of its thousands of games.
const LOGGED_OUTPUT_BYTES: usize = 4 << 10;

/// Play a round robin and rank the entries
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  joust run mineopoly
  joust run mineopoly submissions --out results     run it again to play only what is new
  joust run musketeers submissions greedy --rounds 20 --csv standings.csv")]
pub struct Run {
    /// The game
    game: GameName,
    /// Plugin libraries, folders of them, and built-ins' names [default: the built-ins]
    #[arg(value_name = "ENTRY|FOLDER")]
    entries: Vec<PathBuf>,
    /// Store every game here, and resume the run that is here, by default with its settings
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How many starts each pair plays on each size, each from both seats [default: 5]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MOST_ROUNDS)))]
    rounds: Option<u32>,
    #[command(flatten)]
    sizes: SizeOptions,
    /// Play only share I of N of the pairings, for `joust merge` to join
    #[arg(long, value_name = "I/N", requires = "seed")]
    shard: Option<Shard>,
    /// Disqualify entries that print, as the course does
    #[arg(long)]
    no_printing: bool,
    /// Take back the --no-printing of a stored run
    #[arg(long, conflicts_with = "no_printing")]
    allow_printing: bool,
    #[command(flatten)]
    exports: Exports,
    #[command(flatten)]
    play: PlayOptions,
}

impl Run {
    pub fn execute(&self, console: &mut Console) -> Result<()> {
        with_game!(self.game, G => self.play::<G>(console))
    }

    fn play<G: Game>(&self, console: &mut Console) -> Result<()> {
        let sizes = self.sizes.chosen::<G>()?;
        let candidates = self.candidates::<G>()?;
        let mut log = self.out.as_deref().map(LogWriter::lock).transpose()?;
        let stored = log.as_ref().and_then(|log| log.existing.clone());
        let settings = self.settings::<G>(sizes, stored.as_ref());
        log.as_ref().map_or(Ok(()), |log| log.check::<G>(&settings))?;
        let last_roster = stored.as_ref().and_then(|log| log.roster.as_ref());
        let is_builtin =
            |profile: &Profile| G::builtins().iter().any(|builtin| *builtin.id == *profile.source);
        ensure!(
            !self.entries.is_empty()
                || last_roster.is_none_or(|roster| roster.entries.iter().all(is_builtin)),
            "name the entries again: without them, the built-ins would replace those of the stored run"
        );

        let capture = Capture {
            output_bytes: if log.is_some() { LOGGED_OUTPUT_BYTES } else { 0 },
            ..Capture::default()
        };
        let arena = self.play.arena(settings.limits, Trust::default(), capture)?;
        let (entries, rejected) = arena.admit_all::<G>(&candidates)?;

        let roster = Roster {
            rounds: self.rounds.or(last_roster.map(|roster| roster.rounds)).unwrap_or(USUAL_ROUNDS),
            no_printing: self.no_printing
                || (!self.allow_printing && last_roster.is_some_and(|roster| roster.no_printing)),
            entries: entries.iter().map(|entry| entry.profile.clone()).collect(),
            rejected,
        };
        if entries.len() < 2 {
            log::warn!(
                "there are no games to play: only {} can play",
                counted(entries.len(), "entry")
            );
        }

        let mut results =
            Results::load(Schedule::new(settings, roster).map_err(Error::msg)?, stored.as_ref())?;
        if let Some(log) = &mut log {
            log.begin::<G>(&results.schedule.settings, &results.schedule.roster)?;
        }
        let missing = results.missing().count();
        log::info!(
            "playing {} with seed {}",
            counted(missing, "game"),
            results.schedule.settings.seed
        );
        let bar = console::progress_bar(missing);
        tournament::play_missing(&mut results, &entries, &arena, log.as_mut(), || bar.inc(1))?;
        drop(bar);
        log.map_or(Ok(()), LogWriter::finish)?;

        let mut report = RunReport::new(&results, Standings::of(&results));
        report.played = missing;
        self.exports.show(&report, console)
    }

    fn candidates<G: Game>(&self) -> Result<Vec<Candidate>> {
        let builtins: Vec<PathBuf> =
            G::builtins().iter().map(|builtin| builtin.id.into()).collect();
        super::options::candidates::<G>(if self.entries.is_empty() {
            &builtins
        } else {
            &self.entries
        })
    }

    /// The flags that were given, then what is stored, then the defaults.
    fn settings<G: Game>(&self, sizes: Option<Vec<i32>>, stored: Option<&RunLog>) -> Settings {
        let usual = stored.map_or_else(
            || Settings {
                seed: Seed::random(),
                sizes: G::SIZES.into(),
                limits: G::DEFAULT_BUDGET.into(),
                shard: None,
            },
            |log| log.header.settings.clone(),
        );
        let sizes = sizes.unwrap_or(usual.sizes);
        Settings {
            seed: self.play.seed.unwrap_or(usual.seed),
            sizes,
            limits: self.play.limits(usual.limits),
            shard: self.shard.or(usual.shard),
        }
    }
}
