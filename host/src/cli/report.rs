use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::console::Console;
use super::outputs::{CsvOptions, Outputs};
use crate::assessment::stored::Sheet;
use crate::games::{Game, with_game};
use crate::report::run::RunReport;
use crate::store::{Aliases, RunLog};
use crate::tournament::{Results, Standings};
use crate::web::{self, PublishOptions};

/// Show the standings of a stored run, without playing
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  joust report results --csv standings.csv --html site
  joust report results --html site --anonymous --feedback feedback --grades grades")]
pub struct Report {
    /// The run's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Also write a static site, without the entries' printing and without local paths
    #[arg(long, value_name = "DIR")]
    html: Option<PathBuf>,
    /// Put aliases in place of ids and names on the pages, and list whose each alias is
    #[arg(long)]
    anonymous: bool,
    /// Also write a private folder for each entry, with its build log, faults and losses
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// Add the grades that `joust grade --out` stored here to the feedback
    #[arg(long, value_name = "DIR", requires = "feedback")]
    grades: Option<PathBuf>,
    #[command(flatten)]
    csv: CsvOptions,
}

impl Report {
    pub fn execute(&self, console: &mut Console) -> Result<()> {
        let log = RunLog::open(&self.folder)?;
        let sheet = self.grades.as_deref().map(Sheet::path_in);
        let mut outputs = Outputs::sparing(sheet.as_deref().into_iter().chain([log.path()]));
        outputs.will_store_run(&self.folder);
        for folder in self.html.iter().chain(&self.feedback) {
            outputs.will_make(folder);
        }
        self.csv.claim(&mut outputs)?;
        with_game!(log.header.game(), G => self.report::<G>(&log, console))
    }

    fn report<G: Game>(&self, log: &RunLog, console: &mut Console) -> Result<()> {
        let results = Results::<G>::open(log)?;
        let options = PublishOptions {
            site: self.html.clone(),
            feedback: self.feedback.clone(),
            grades: self.grades.as_deref().map(Sheet::open::<G>).transpose()?,
            aliases: self.anonymous.then(|| Aliases::assign::<G>(log)).transpose()?,
        };
        if self.anonymous {
            for private in self.csv.path().into_iter().chain(self.grades.as_deref()) {
                options.keep_private(private, "the students' ids")?;
            }
        }
        let standings = Standings::of(&results);
        let published = web::publish(log, &results, &standings, &options);
        let mut report = RunReport::new(&results, standings);
        report.aliases = options.aliases.map(|aliases| {
            results.schedule.roster.ids().map(|id| (id.clone(), aliases.of(id))).collect()
        });
        let shown = show(&report, &self.csv, console);
        published.map_err(Into::into).and(shown)
    }
}

/// Prints the standings, even if their CSV cannot be written.
pub fn show(report: &RunReport, csv: &CsvOptions, console: &mut Console) -> Result<()> {
    let saved = csv.save(|| report.csv_rows());
    let shown = console.show(report);
    saved.map_err(Into::into).and(shown)
}
