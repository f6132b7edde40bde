use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::{Args, value_parser};

use super::console::{self, Console};
use super::game_argument::GameArgument;
use super::options::TrialOptions;
use super::status::Status;
use crate::collect::{
    self, Access, CollectOptions, Collector, Deadline, FETCH_LIMITS, USUAL_FETCH_LIMIT,
};
use crate::course;
use crate::entry::LatePolicy;
use crate::report::collection::CollectionReport;
use crate::support::decimal::Decimal;

/// Fetch and build every student's submission into a folder of entries
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  joust collect mineopoly --roster roster.csv --url 'https://example.edu/{id}.git' --out class
  joust collect mineopoly submissions.zip --deadline '2026-03-14 23:59' --out class
  joust run mineopoly class --out results")]
pub struct Collect {
    #[command(flatten)]
    game: GameArgument,
    /// Folders or zips with one submission for each student, such as the download of Canvas, Moodle or Gradescope
    #[arg(value_name = "SOURCE", required_unless_present = "url")]
    sources: Vec<PathBuf>,
    /// The folder of entries; collecting into it again builds only what has changed
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The class's students, with a header
    #[arg(long, value_name = "CSV")]
    roster: Option<PathBuf>,
    /// The roster's column of ids [default: id, username, github_username or identifier]
    #[arg(long, value_name = "NAME", requires = "roster")]
    #[expect(clippy::doc_markdown, reason = "this is shown as plain text")]
    id_column: Option<String>,
    /// Where each student's repository is, with columns of the roster in braces
    #[arg(long, value_name = "PATTERN", requires = "roster")]
    url: Option<String>,
    /// The branch to take [default: each repository's own default]
    #[arg(long, value_name = "NAME")]
    branch: Option<String>,
    /// Take nothing later, as in '2026-03-14 23:59 America/Chicago'; without a zone, this machine's [default: the stored one]
    #[arg(long, value_name = "TIME")]
    deadline: Option<Deadline>,
    /// Also take work up to this many days late, to be graded but not to compete [default: the stored number, or 0]
    #[arg(long, value_name = "N")]
    late_days: Option<u32>,
    /// The share of its score that late work loses for each day begun
    #[arg(long, value_name = "PERCENT", requires = "late_days")]
    percent_per_day: Option<Decimal>,
    /// A course file, or another TOML file, with a [[decision]] for each case that staff have settled [default: the stored ones]
    #[arg(long, value_name = "FILE")]
    decisions: Option<PathBuf>,
    /// The time that git gets for each step on one repository [default: 120]
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(FETCH_LIMITS))]
    fetch_limit: Option<u32>,
    /// Another term's submissions, which are only compared with; repeatable
    #[arg(long, value_name = "SOURCE")]
    earlier: Vec<PathBuf>,
    /// A project that you handed out to start from, so that playing as it does is no sign of a copy; repeatable
    #[arg(long, value_name = "ENTRY")]
    starter: Vec<PathBuf>,
    /// Also write each entry's code to DIR/ID, for a tool such as JPlag
    #[arg(long, value_name = "DIR")]
    #[expect(clippy::doc_markdown, reason = "this is shown as plain text")]
    export_sources: Option<PathBuf>,
    #[command(flatten)]
    trial: TrialOptions,
}

impl Collect {
    pub fn execute(self, console: &mut Console) -> Result<Status> {
        let late = self.late_days.map(|days| LatePolicy::new(days, self.percent_per_day));
        let options = CollectOptions {
            sources: self.sources,
            earlier: self.earlier,
            starters: self.starter,
            out: self.out,
            roster: self.roster,
            id_column: self.id_column,
            url: self.url,
            branch: self.branch,
            deadline: self.deadline,
            late: late
                .transpose()
                .map_err(|why| anyhow!("--late-days and --percent-per-day: {why}"))?,
            decisions: self.decisions.as_deref().map(course::read_decisions).transpose()?,
            fetch_limit: self
                .fetch_limit
                .map_or(USUAL_FETCH_LIMIT, |seconds| Duration::from_secs(seconds.into())),
        };
        let game = self.game.open(&self.trial.builds())?;
        let arena = self.trial.arena(game)?;
        if let Some(folder) = &self.export_sources {
            collect::check_export(folder, &options)?;
        }
        let bar = console::progress_bar(0);
        let progress = |stage, done, count| console::show_stage(&bar, stage, done, count);
        let mut collection =
            Collector::new(game, &options)?.collect(&arena, Access::Exclusive, &progress)?;
        collect::find_copies(&arena, &options, &mut collection.manifest, &progress)?;
        drop(bar);
        if let Some(folder) = &self.export_sources {
            collect::export_sources(folder, &options.out, &collection.manifest)?;
        }
        console.show(&CollectionReport::new(&collection))?;
        Ok(Status::held_if(collection.needs_staff()))
    }
}
