//! A whole course from one file. `docs/course.md` is the guide.
//!
//! The file stands for a few command lines, each of which does only what is new and survives a kill.

mod file;
mod keys;
mod ledger;
mod marking;
mod places;
mod steps;
mod summary;
mod template;

use std::fs::{self, File};

pub use self::file::CourseFile;
pub use self::ledger::{Change, Collected, Graded, Ledger, Ranked, State};
pub use self::marking::Marking;
pub use self::steps::{Step, Steps};
pub use self::summary::NightReport;
pub use self::template::template;
use crate::store::{LogWriter, RunLog};
use crate::support::exclusive;
use crate::support::files::{self, FileError, InFile};
use crate::support::text::Label;

impl CourseFile {
    /// The disqualified ids that have left the class. One that was never in it is a mistake.
    pub fn lapsed_ids(&self, class: &Collected, steps: &Steps) -> Result<Vec<Label>, FileError> {
        let mut absent: Vec<_> =
            self.competition.disqualify.0.iter().map(|id| Label::new(&id.0)).collect();
        absent.retain(|id| class.entries.iter().all(|row| *row.entry != **id));
        if absent.is_empty() {
            return Ok(Vec::new());
        }
        let log = LogWriter::lock(&steps.results)?;
        let known = log.existing.as_ref().map_or(&[][..], |run| &run.known_entries);
        let is_known = |id: &str| known.iter().any(|one| *one.entry == *id);
        match absent.iter().find(|id| !is_known(id)) {
            Some(id) => {
                Err(FileError::new(&self.path, format!("disqualify: no entry has the id {id}")))
            }
            None => Ok(absent),
        }
    }
}

impl Steps {
    /// Keeps any other night out of the course's folder.
    pub fn lock(&self) -> Result<File, FileError> {
        files::make_folder(&self.out)?;
        let busy = "another `joust course` is at work here; wait for that one";
        exclusive::hold(&self.out.join(".joust-course"), &self.out, busy)
    }

    /// Moves the stored games into a folder of their own, if the file now asks for other games.
    /// Aliases and the ratings of earlier nights stay where they are.
    pub fn set_other_games_aside(&self) -> Result<(), FileError> {
        let log = LogWriter::lock(&self.results)?;
        let stored = log.existing.as_ref().map(|stored| &stored.header.settings);
        let Some([then, now]) = stored.and_then(|stored| self.break_with(stored)) else {
            return Ok(());
        };
        let folder = |number: u32| self.results.join(format!("earlier-{number}"));
        let free = (1..u32::MAX).map(folder).find(|folder| !RunLog::path_in(folder).exists());
        let folder = free.ok_or("it is full of earlier runs").in_file(&self.results)?;
        files::make_folder(&folder)?;
        fs::rename(RunLog::path_in(&self.results), RunLog::path_in(&folder)).in_file(&folder)?;
        log::warn!(
            "the competition starts anew, with {now} in place of {then}; its games so far are in {}",
            folder.display()
        );
        Ok(())
    }
}
