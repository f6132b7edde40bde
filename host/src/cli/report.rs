use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::console::Console;
use super::outputs::{CsvOptions, Outputs};
use crate::games::{Game, with_game};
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
    csv: CsvOptions,
}

impl Report {
    pub fn execute(&self, console: &mut Console) -> Result<()> {
        let log = RunLog::open(&self.folder)?;
        let mut outputs = Outputs::sparing([log.path()]);
        if let Some(folder) = &self.html {
            outputs.will_make(folder);
        }
        self.csv.claim(&mut outputs)?;
        with_game!(log.header.game(), G => self.report::<G>(&log, console))
    }

    fn report<G: Game>(&self, log: &RunLog, console: &mut Console) -> Result<()> {
        let results = Results::<G>::open(log)?;
        let standings = Standings::of(&results);
        let published = match &self.html {
            Some(folder) => web::write_site(folder, &results, &standings, log),
            None => Ok(()),
        };
        let shown = show(&RunReport::new(&results, standings), &self.csv, console);
        published.map_err(Into::into).and(shown)
    }
}

/// Prints the standings, even if their CSV cannot be written.
pub fn show(report: &RunReport, csv: &CsvOptions, console: &mut Console) -> Result<()> {
    let saved = csv.save(|| report.csv_rows());
    let shown = console.show(report);
    saved.map_err(Into::into).and(shown)
}
