use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::console::Console;
use super::outputs::{CsvOptions, Outputs};
use crate::report::run::RunReport;
use crate::store::RunLog;
use crate::support::text::counted;
use crate::tournament;

/// Join the shards of one run
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  joust merge shards/* --out results")]
pub struct Merge {
    /// The shards' folders
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The folder for the whole run; games that are there already stay
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    csv: CsvOptions,
}

impl Merge {
    pub fn execute(&self, console: &mut Console) -> Result<()> {
        let mut outputs = Outputs::default();
        outputs.will_store_run(&self.out);
        self.csv.claim(&mut outputs)?;
        let mut logs = Vec::new();
        for folder in &self.shards {
            match RunLog::open_if_begun(folder)? {
                Some(log) => logs.push(log),
                None => {
                    log::warn!("{}: its run was ended before it stored anything", folder.display());
                }
            }
        }
        let (first, rest) = logs.split_first().context("there is nothing to merge")?;
        let merged = tournament::merge(first, rest, &self.out)?;
        let mut report = RunReport::new(&merged.results, merged.standings);
        report.unfinished_shards = merged.unfinished_shards;
        if report.missing > 0 {
            let shards: Vec<_> =
                report.unfinished_shards.iter().map(|shard| format!(", shard {shard}")).collect();
            log::warn!(
                "missing: {}{}. Finish those and merge again, or play them with `joust run` and --out {}",
                counted(report.missing, "game"),
                shards.concat(),
                self.out.display()
            );
        }
        super::report::show(&report, &self.csv, console)
    }
}
