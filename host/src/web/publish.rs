//! Writes the pages of a stored run.

use std::path::{Path, PathBuf};

use super::privacy::PublicRun;
use super::site::{Nights, write_feedback, write_site};
use crate::assessment::stored::Sheet;
use crate::games::Game;
use crate::store::{Aliases, RunLog};
use crate::support::files::{self, FileError};
use crate::tournament::{Results, Standings};

/// Which pages to write.
#[derive(Debug, Default)]
pub struct PublishOptions {
    /// The folder for the public site.
    pub site: Option<PathBuf>,
    /// The folder that gets a private folder for each student.
    pub feedback: Option<PathBuf>,
    /// What stands in for ids and names, if they are to be hidden.
    pub aliases: Option<Aliases>,
    /// The grades that the feedback shows.
    pub grades: Option<Sheet>,
}

impl PublishOptions {
    /// Fails if a file or folder that only staff may see would be part of the site.
    pub fn keep_private(&self, private: &Path, holding: &str) -> Result<(), FileError> {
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

/// Writes the pages of the run in `log`, in place of those that are there.
pub fn publish<G: Game>(
    log: &RunLog,
    results: &Results<G>,
    standings: &Standings,
    options: &PublishOptions,
) -> Result<(), FileError> {
    if options.site.is_none() && options.feedback.is_none() {
        return Ok(());
    }
    if let Some(folder) = &options.feedback {
        options.keep_private(folder, "the students' private feedback")?;
    }
    if options.aliases.is_some() {
        options.keep_private(log.folder(), "the ids and whose each alias is")?;
    }
    let run = PublicRun::new(log, results, standings, options.aliases.as_ref());
    let nights = Nights::of(log, results, standings, &run)?;
    if let Some(folder) = &options.feedback {
        let roster = &results.schedule.roster;
        write_feedback(folder, &run, &nights, roster, log.folder(), options.grades.as_ref())?;
    }
    if let Some(folder) = &options.site {
        write_site(folder, &run, &nights)?;
    }
    Ok(())
}
