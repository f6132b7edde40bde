//! Reports on a stored run, and writes its pages.

use std::path::{Path, PathBuf};

use super::privacy::PublicRun;
use super::site::{Nights, write_feedback, write_site};
use crate::assessment::stored::Sheet;
use crate::games::{Game, with_game};
use crate::report::run::RunReport;
use crate::store::{Aliases, RunLog};
use crate::support::files::{self, FileError};
use crate::tournament::{Results, Standings};

/// What the pages call the students.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Naming {
    /// Staff have not said.
    #[default]
    Usual,
    /// By their aliases.
    Aliases,
    /// By their ids, and the names that they chose.
    Names,
}

/// Which pages to write.
#[derive(Debug, Default)]
pub struct PublishOptions {
    /// The folder for the public site.
    pub site: Option<PathBuf>,
    /// The folder that gets a private folder for each student.
    pub feedback: Option<PathBuf>,
    /// The folder of the grades that the feedback shows.
    pub grades: Option<PathBuf>,
    /// Where the caller will save the standings, which must not be published.
    pub csv: Option<PathBuf>,
    /// What the pages call the students.
    pub naming: Naming,
}

/// What came of [`publish`].
#[derive(Debug)]
pub struct Published {
    /// The standings, which hold even if a page could not be written.
    pub report: RunReport,
    /// Whether the pages were written.
    pub pages: Result<(), FileError>,
}

/// Ranks the run in `folder`, and writes its pages in place of those that are there.
pub fn publish(folder: &Path, options: &PublishOptions) -> Result<Published, FileError> {
    let log = RunLog::open(folder)?;
    with_game!(log.header.game(), G => options.publish::<G>(&log))
}

impl PublishOptions {
    fn publish<G: Game>(&self, log: &RunLog) -> Result<Published, FileError> {
        let results = Results::<G>::open(log)?;
        let sheet = self.grades.as_deref().map(Sheet::open::<G>).transpose()?;
        let aliases =
            (self.naming == Naming::Aliases).then(|| Aliases::assign::<G>(log)).transpose()?;
        if aliases.is_some() {
            for private in self.csv.iter().chain(&self.grades) {
                self.keep_private(private, "the students' ids")?;
            }
        }
        let standings = Standings::of(&results);
        let pages = self.write_pages(log, &results, &standings, aliases.as_ref(), sheet.as_ref());
        let mut report = RunReport::new(&results, standings);
        report.aliases = aliases.map(|aliases| {
            results.schedule.roster.ids().map(|id| (id.clone(), aliases.of(id))).collect()
        });
        Ok(Published { report, pages })
    }

    fn write_pages<G: Game>(
        &self,
        log: &RunLog,
        results: &Results<G>,
        standings: &Standings,
        aliases: Option<&Aliases>,
        sheet: Option<&Sheet>,
    ) -> Result<(), FileError> {
        if self.site.is_none() && self.feedback.is_none() {
            return Ok(());
        }
        if let Some(folder) = &self.feedback {
            self.keep_private(folder, "the students' private feedback")?;
        }
        if aliases.is_some() {
            self.keep_private(log.folder(), "the ids and whose each alias is")?;
        }
        let run = PublicRun::new(log, results, standings, aliases);
        let nights = Nights::of(log, results, standings, &run)?;
        if let Some(folder) = &self.feedback {
            write_feedback(folder, &run, &nights, &results.schedule.roster, log.folder(), sheet)?;
        }
        if let Some(folder) = &self.site {
            write_site(folder, &run, &nights)?;
        }
        Ok(())
    }

    /// Fails if a file or folder that only staff may see would be part of the site.
    fn keep_private(&self, private: &Path, holding: &str) -> Result<(), FileError> {
        match &self.site {
            Some(site) if files::is_inside(private, site) => Err(FileError::new(
                private,
                format!(
                    "it holds {holding}, and would be published with the site in {}; keep them apart",
                    site.display()
                ),
            )),
            _ => Ok(()),
        }
    }
}
