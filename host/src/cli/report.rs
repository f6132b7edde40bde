use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgGroup, Args};

use super::console::Console;
use super::game_argument::RulesOption;
use super::options::settings_from_environment;
use super::outputs::{CsvOptions, Outputs};
use crate::assessment::stored::Sheet;
use crate::report::run::RunReport;
use crate::store::RunLog;
use crate::web::{self, Naming, PublishOptions, Published};

/// Show the standings of a stored run, without playing
#[derive(Debug, Args)]
#[command(group = ArgGroup::new("pages").args(["html", "feedback"]).multiple(true))]
#[command(after_help = "\
Examples:
  joust report results --csv standings.csv --html site
  joust report results --html site --feedback feedback --grades grades")]
pub struct Report {
    /// The run's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Also write a static site, without the entries' printing and without local paths
    #[arg(long, value_name = "DIR")]
    html: Option<PathBuf>,
    /// Put ids and self-chosen names on the pages, where a class otherwise has aliases
    #[arg(long, requires = "pages", conflicts_with = "anonymous")]
    named: bool,
    /// Use aliases even without a class, and list whose each is even without pages
    #[arg(long)]
    anonymous: bool,
    /// Also write a private folder for each entry, with its build log, faults and losses
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// Add the grades that `joust grade --out` stored here to the feedback
    #[arg(long, value_name = "DIR", requires = "feedback")]
    grades: Option<PathBuf>,
    #[command(flatten)]
    rules: RulesOption,
    #[command(flatten)]
    csv: CsvOptions,
}

impl Report {
    pub fn execute(&self, console: &mut Console) -> Result<()> {
        self.rules.load_for(&self.folder, &settings_from_environment()?.builds)?;
        let stored =
            [Some(RunLog::path_in(&self.folder)), self.grades.as_deref().map(Sheet::path_in)];
        let mut outputs = Outputs::sparing(stored.iter().flatten().map(PathBuf::as_path));
        outputs.will_store_run(&self.folder);
        for folder in self.html.iter().chain(&self.feedback) {
            outputs.will_make(folder);
        }
        self.csv.claim(&mut outputs)?;
        let options = PublishOptions {
            site: self.html.clone(),
            feedback: self.feedback.clone(),
            grades: self.grades.clone(),
            csv: self.csv.path().map(Into::into),
            naming: naming(self.named, self.anonymous),
            ..PublishOptions::default()
        };
        let Published { report, pages } = web::publish(&self.folder, &options)?;
        let shown = show(&report, &self.csv, console);
        pages.map_err(Into::into).and(shown)
    }
}

/// What `--named` and `--anonymous` ask for.
pub fn naming(named: bool, anonymous: bool) -> Naming {
    match (named, anonymous) {
        (_, true) => Naming::Aliases,
        (true, false) => Naming::Names,
        (false, false) => Naming::Usual,
    }
}

/// Prints the standings, even if their CSV cannot be written.
pub fn show(report: &RunReport, csv: &CsvOptions, console: &mut Console) -> Result<()> {
    let saved = csv.save(|| report.csv_rows());
    let shown = console.show(report);
    saved.map_err(Into::into).and(shown)
}
