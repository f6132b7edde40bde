//! Reports on a stored run, and writes its pages.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::privacy::PublicRun;
use super::private_files::{Outlet, keep_out_of_sites};
use super::site::{Nights, write_feedback, write_site};
use crate::assessment::stored::Sheet;
use crate::entry::manifest::folder_name;
use crate::model::EntryId;
use crate::report::run::RunReport;
use crate::store::{Aliases, Roster, RunLog, Submissions};
use crate::support::files::{FileError, InFile};
use crate::tournament::{self, Results, Standings};

/// What the pages call the students.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Naming {
    /// By aliases if the run has a class in it, or has ever had aliases.
    #[default]
    Usual,
    /// By their aliases.
    Aliases,
    /// By their ids, and the names that they chose.
    Names,
}

impl Naming {
    /// The aliases for the pages of a run, unless those have names.
    pub fn aliases(self, log: &RunLog) -> Result<Option<Aliases>, FileError> {
        let hides = match self {
            Self::Usual => {
                log.roster.iter().any(Roster::has_class) || Aliases::exist_in(log.folder())
            }
            Self::Aliases => true,
            Self::Names => false,
        };
        hides.then(|| Aliases::assign(log)).transpose()
    }
}

/// Which pages to write.
#[derive(Clone, Debug, Default)]
pub struct PublishOptions {
    /// The folder for the public site.
    pub site: Option<PathBuf>,
    /// The folder that gets a private folder for each student.
    pub feedback: Option<PathBuf>,
    /// The folder of the grades that the feedback shows.
    pub grades: Option<PathBuf>,
    /// A collection that may be newer than the run, and that the feedback then follows.
    pub collection: Option<PathBuf>,
    /// The only students whose feedback is written, unless everyone's is.
    pub only: Option<BTreeSet<EntryId>>,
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
    options.publish(&RunLog::open(folder)?)
}

impl PublishOptions {
    fn publish(&self, log: &RunLog) -> Result<Published, FileError> {
        let results = Results::open(log)?;
        let game = log.header.game();
        let sheet = self.grades.as_deref().map(|folder| Sheet::open(game, folder)).transpose()?;
        self.check_privacy(log)?;
        let has_pages = self.site.is_some() || self.feedback.is_some();
        if has_pages {
            game.check_loaded().in_file(log.folder())?;
        }
        let needs_names = has_pages || self.naming == Naming::Aliases;
        let aliases = if needs_names { self.naming.aliases(log)? } else { None };
        let standings = Standings::of(&results);
        let pages = if has_pages {
            self.write_pages(log, &results, &standings, aliases.as_ref(), sheet.as_ref())
        } else {
            Ok(())
        };
        let mut report = RunReport::new(&results, standings);
        report.aliases = aliases.map(|aliases| {
            results.schedule.roster.ids().map(|id| (id.clone(), aliases.of(id))).collect()
        });
        if self.feedback.is_some() {
            let roster = &results.schedule.roster;
            let students = roster.ids().filter(|id| !roster.staff.contains(id));
            let folders = students.map(|id| (id.clone(), folder_name(id)));
            report.feedback_folders = folders.filter(|(id, folder)| **id != **folder).collect();
        }
        Ok(Published { report, pages })
    }

    fn write_pages(
        &self,
        log: &RunLog,
        results: &Results,
        standings: &Standings,
        aliases: Option<&Aliases>,
        sheet: Option<&Sheet>,
    ) -> Result<(), FileError> {
        let run = PublicRun::new(log, results, standings, aliases);
        let nights = Nights::of(log, results, standings, &run)?;
        if let Some(folder) = &self.feedback {
            let (roster, submissions) =
                (&results.schedule.roster, Submissions::read(log.folder())?);
            let (roster, submissions) = match &self.collection {
                Some(newer) => tournament::as_collected(run.game(), (roster, &submissions), newer)?,
                None => (roster.clone(), submissions),
            };
            write_feedback(
                folder,
                &run,
                &nights,
                (&roster, &submissions),
                sheet,
                self.only.as_ref(),
            )?;
        }
        if let Some(folder) = &self.site {
            write_site(folder, &run, &nights)?;
        }
        Ok(())
    }

    /// Fails if anything that only staff may see would be handed on with the pages.
    fn check_privacy(&self, log: &RunLog) -> Result<(), FileError> {
        let (site, feedback) = (self.site.as_deref(), self.feedback.as_deref());
        let written = [
            (feedback, "the students' private feedback"),
            (self.csv.as_deref(), "the students' ids"),
        ];
        for (private, holding) in written {
            let Some(private) = private else { continue };
            keep_out_of_sites(private, holding)?;
            site.map_or(Ok(()), |site| Outlet::Site(site).keep_out(private, holding))?;
        }
        if let (Some(feedback), Some(csv)) = (feedback, &self.csv) {
            Outlet::Feedback(feedback).keep_out(csv, "everyone's results")?;
        }
        for outlet in site.map(Outlet::Site).into_iter().chain(feedback.map(Outlet::Feedback)) {
            outlet.keep_out(log.folder(), "the run's ids, seed and printing")?;
            outlet.check_contents()?;
            let sources = log.known_entries.iter().filter_map(|known| known.source.as_path());
            for entry in sources.filter(|path| path.exists()) {
                outlet.keep_out(entry, "an entry")?;
            }
        }
        Ok(())
    }
}
