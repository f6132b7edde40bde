use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::console::Console;
use crate::games::{Game, with_game};
use crate::report::csv;
use crate::report::run::RunReport;
use crate::store::RunLog;
use crate::tournament::{Results, Standings};
use crate::web;

/// Show the standings of a stored run, without playing
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  joust report results --csv standings.csv --html site")]
pub struct Report {
    /// The run's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Also write a static site, without the entries' printing and without local paths
    #[arg(long, value_name = "DIR")]
    html: Option<PathBuf>,
    #[command(flatten)]
    exports: Exports,
}

/// The flags of every command that shows standings.
#[derive(Debug, Args)]
pub struct Exports {
    /// Also write the standings as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

impl Report {
    pub fn execute(&self, console: &mut Console) -> Result<()> {
        let log = RunLog::open(&self.folder)?;
        with_game!(log.header.game(), G => self.report::<G>(&log, console))
    }

    fn report<G: Game>(&self, log: &RunLog, console: &mut Console) -> Result<()> {
        let results = Results::<G>::open(log)?;
        let standings = Standings::of(&results);
        let published = self
            .html
            .as_ref()
            .map_or(Ok(()), |folder| web::write_site(folder, &results, &standings, log));
        let shown = self.exports.show(&RunReport::new(&results, standings), console);
        published.map_err(Into::into).and(shown)
    }
}

impl Exports {
    /// Prints the standings, even if a file cannot be written.
    pub fn show(&self, report: &RunReport, console: &mut Console) -> Result<()> {
        let saved = self.csv.as_ref().map_or(Ok(()), |path| csv::save(path, report.csv_rows()));
        let shown = console.show(report);
        saved.map_err(Into::into).and(shown)
    }
}
