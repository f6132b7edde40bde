use std::path::PathBuf;

use anyhow::{Error, Result, bail, ensure};
use clap::{Args, value_parser};

use super::console::{self, Console};
use super::options::{FolderOptions, PlayOptions, SizeOptions, Trust};
use super::outputs::{CsvOptions, Outputs};
use crate::entry::{Candidate, Profile, Rejection};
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

/// What `--replay-forfeits` holds when it has no id.
const EVERYONE: &str = "";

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
    /// Projects, libraries, folders of either, and built-ins' names [default: the built-ins]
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
    /// Play the stored games that this entry forfeited again, or without an id everyone's; repeatable
    #[arg(long, value_name = "ID", num_args = 0..=1, default_missing_value = EVERYONE, requires = "out")]
    replay_forfeits: Vec<String>,
    #[command(flatten)]
    csv: CsvOptions,
    #[command(flatten)]
    play: PlayOptions,
    #[command(flatten)]
    folders: FolderOptions,
}

impl Run {
    pub fn execute(&self, console: &mut Console) -> Result<()> {
        with_game!(self.game, G => self.play::<G>(console))
    }

    fn play<G: Game>(&self, console: &mut Console) -> Result<()> {
        let sizes = self.sizes.chosen::<G>()?;
        let mut candidates = self.candidates::<G>()?;
        self.check_outputs(&candidates)?;
        let mut log = self.out.as_deref().map(LogWriter::lock).transpose()?;
        let stored = log.as_ref().and_then(|log| log.existing.clone());
        let settings = self.settings::<G>(sizes, stored.as_ref());
        if let (Some(log), Some(stored)) = (&log, &stored) {
            log.check::<G>(&settings)?;
            self.check_resumable(stored)?;
            Candidate::keep_ids::<G>(&mut candidates, &stored.known_entries);
        }
        let last_roster = stored.as_ref().and_then(|log| log.roster.as_ref());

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
        if let Some(last) = last_roster {
            check_not_emptied(last, &roster)?;
        }
        if entries.len() < 2 {
            log::warn!(
                "there are no games to play: only {} can play",
                counted(entries.len(), "entry")
            );
        }

        let mut results =
            self.results(Schedule::new(settings, roster).map_err(Error::msg)?, stored.as_ref())?;
        if let Some(log) = &mut log {
            log.begin::<G>(&results.schedule.settings, &results.schedule.roster)?;
            log.annul(&results.schedule.annulments)?;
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
        if let Some(log) = log {
            log.finish()?;
        }

        let mut report = RunReport::new(&results, Standings::of(&results));
        report.played = missing;
        super::report::show(&report, &self.csv, console)
    }

    fn check_outputs(&self, candidates: &[Candidate]) -> Result<()> {
        let mut outputs =
            Outputs::sparing(candidates.iter().filter_map(|candidate| candidate.origin.path()));
        if let Some(folder) = &self.out {
            ensure!(
                self.replay_forfeits.is_empty() || RunLog::path_in(folder).exists(),
                "{}: no run is stored here, so there are no forfeits to play again",
                folder.display()
            );
            outputs.will_store_run(folder);
        }
        self.csv.claim(&mut outputs)
    }

    /// Fails if the command leaves out something that the log cannot supply.
    fn check_resumable(&self, stored: &RunLog) -> Result<()> {
        let restates_roster = self.rounds.is_some() && (self.no_printing || self.allow_printing);
        ensure!(
            !stored.lacks_roster || restates_roster,
            "{}: {}",
            stored.path().display(),
            RunLog::LACKS_ROSTER
        );
        ensure!(
            !self.entries.is_empty() || stored.roster.iter().flat_map(libraries).next().is_none(),
            "name the entries again: without them, the built-ins would replace those of the stored run"
        );
        Ok(())
    }

    /// The stored games that still count.
    fn results<G: Game>(
        &self,
        mut schedule: Schedule<G>,
        stored: Option<&RunLog>,
    ) -> Result<Results<G>> {
        for id in &self.replay_forfeits {
            ensure!(
                id == EVERYONE || schedule.roster.find(id).is_some(),
                "--replay-forfeits: no entry that can play has the id {id}; `joust report` lists them"
            );
        }
        let Some(log) = stored else { return Ok(Results::load(schedule, None)?) };
        schedule.annulments = log.annulments.clone();
        let results = Results::load(schedule, stored)?;
        if self.replay_forfeits.is_empty() {
            return Ok(results);
        }
        let is_chosen =
            |entry: &str| self.replay_forfeits.iter().any(|id| id == EVERYONE || id == entry);
        Ok(results.annul_forfeits(log, is_chosen)?)
    }

    fn candidates<G: Game>(&self) -> Result<Vec<Candidate>> {
        let builtins: Vec<PathBuf> =
            G::builtins().iter().map(|builtin| builtin.id.into()).collect();
        let entries = if self.entries.is_empty() { &builtins } else { &self.entries };
        super::options::candidates::<G>(entries, &self.folders)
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

fn libraries(roster: &Roster) -> impl Iterator<Item = &Profile> {
    roster.entries.iter().filter(|profile| profile.source.is_path())
}

/// Fails if something that cannot play, such as an archive, was named in place of a run's entries.
fn check_not_emptied(last: &Roster, new: &Roster) -> Result<()> {
    let Some(Rejection { entry, reason, .. }) = new.rejected.first() else { return Ok(()) };
    let is_rejected = |old: &Profile| new.rejected.iter().any(|new| new.entry == old.entry);
    let loses_everyone = new.entries.is_empty() && !last.entries.is_empty();
    let loses_the_libraries = libraries(new).next().is_none()
        && libraries(last).next().is_some()
        && !libraries(last).any(is_rejected);
    if loses_everyone || loses_the_libraries {
        bail!(
            "no library that was named can play, so the stored run is left as it is. {entry} is rejected: {reason}"
        );
    }
    Ok(())
}
