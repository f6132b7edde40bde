use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::Result;
use clap::{Args, value_parser};

use super::console::{self, Console};
use super::game_argument::GameArgument;
use super::options::{EVERYONE, PlayOptions, SizeOptions, Trust, candidates, entry_filter};
use super::outputs::{CsvOptions, Outputs};
use crate::arena::Arena;
use crate::model::GameRef;
use crate::report::run::RunReport;
use crate::store::{Credit, MOST_ROUNDS, Shard};
use crate::tournament::{FinishedRun, RunOptions, RunPlan};

/// Play a round robin and rank the entries
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  joust run mineopoly
  joust run mineopoly submissions --out results     run it again to play only what is new
  joust run mineopoly submissions --staff miner --staff blocker --gauntlet
  joust run musketeers submissions greedy --rounds 20 --csv standings.csv")]
pub struct Run {
    #[command(flatten)]
    game: GameArgument,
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
    terms: Terms,
    #[command(flatten)]
    play: PlayOptions,
}

/// Who competes for what. A stored run keeps all of this.
#[derive(Debug, Args)]
#[command(next_help_heading = "Staff and prizes")]
struct Terms {
    /// An opponent that takes no rank, prize or credit; repeatable
    #[arg(long, value_name = "ENTRY")]
    staff: Vec<PathBuf>,
    /// Take back the --staff of a stored run
    #[arg(long, conflicts_with_all = ["staff", "gauntlet"])]
    no_staff: bool,
    /// Play each entry against the staff alone
    #[arg(long)]
    gauntlet: bool,
    /// Take back the --gauntlet of a stored run
    #[arg(long, conflicts_with = "gauntlet")]
    round_robin: bool,
    /// Take an entry out of the standings, so that its games count for nobody; repeatable
    #[arg(long, value_name = "ID")]
    disqualify: Vec<String>,
    /// Take back a --disqualify of a stored run, or without an id all that are not given again; repeatable
    #[arg(long, value_name = "ID", num_args = 0..=1, default_missing_value = EVERYONE, requires = "out")]
    reinstate: Vec<String>,
    /// The competition's name, for the standings and the site
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The lowest rank in the Hall of Fame [default: 8]
    #[arg(long, value_name = "N")]
    hall_of_fame: Option<usize>,
    /// The extra credit for taking part, and the winner's [default: 2.5,10]
    #[arg(long, value_name = "LEAST,MOST")]
    extra_credit: Option<Credit>,
}

impl Run {
    pub fn execute(&self, console: &mut Console) -> Result<()> {
        let game = self.game.open(&self.play.builds())?;
        let plan = RunPlan::new(game, self.options(game)?)?;
        let inputs = plan.candidates().iter().filter_map(|candidate| candidate.origin.path());
        let mut outputs = Outputs::sparing(inputs);
        if let Some(folder) = &self.out {
            outputs.will_store_run(folder);
        }
        self.csv.claim(&mut outputs)?;

        let arena = self.play.arena(game, plan.limits(), Trust::default(), plan.capture())?;
        let FinishedRun { results, standings, played } = play_with_bar(plan, &arena)?;
        let mut report = RunReport::new(&results, standings);
        report.played = played;
        super::report::show(&report, &self.csv, console)
    }

    fn options(&self, game: GameRef) -> Result<RunOptions> {
        let terms = &self.terms;
        let sizes = self.sizes.chosen(game)?;
        let find = |arguments: &[PathBuf]| {
            (!arguments.is_empty()).then(|| candidates(game, arguments)).transpose()
        };
        Ok(RunOptions {
            entries: find(&self.entries)?.unwrap_or_default(),
            staff: if terms.no_staff { Some(Vec::new()) } else { find(&terms.staff)? },
            gauntlet: switch(terms.gauntlet, terms.round_robin),
            out: self.out.clone(),
            seed: self.play.seed,
            sizes,
            cpu_ms: self.play.limits.cpu_limit,
            memory_mib: self.play.limits.memory_limit,
            shard: self.shard,
            rounds: self.rounds,
            no_printing: switch(self.no_printing, self.allow_printing),
            reinstate: entry_filter(&terms.reinstate),
            disqualify: terms.disqualify.clone(),
            replay_forfeits: entry_filter(&self.replay_forfeits),
            title: terms.title.clone(),
            hall_of_fame: terms.hall_of_fame,
            extra_credit: terms.extra_credit,
        })
    }
}

/// Plays a run, and shows how far it is.
fn play_with_bar(plan: RunPlan, arena: &Arena) -> Result<FinishedRun> {
    let bar = OnceLock::new();
    let progress = |done: usize, total| {
        bar.get_or_init(|| console::progress_bar(total)).set_position(done as u64);
    };
    Ok(plan.play(arena, progress)?)
}

/// What a flag and the one that takes it back say, if either was given.
fn switch(on: bool, off: bool) -> Option<bool> {
    (on || off).then_some(on)
}
