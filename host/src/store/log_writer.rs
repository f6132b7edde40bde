//! Appends to a run's log.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use same_file::Handle;

use super::exclusive;
use super::log_file::folder_of;
use super::log_line::{self, Line, WITH_ANNULMENTS, WITH_HELD, WITH_TERMS};
use super::log_reader::Lines;
use super::{Annulments, Header, Roster, RunLog, Settings, StoredGame};
use crate::model::GameRef;
use crate::os;
use crate::support::files::{self, FileError, InFile};

/// Looking a path up is slow on a network's disk, so it is not done for every game.
const BETWEEN_LOOKS: Duration = Duration::from_secs(1);

/// This keeps a line far below the longest that is read.
const ANNULMENTS_PER_LINE: usize = 100_000;

/// The one writer of a log.
#[derive(Debug)]
pub struct LogWriter {
    path: PathBuf,
    file: File,
    /// What was there when it was opened.
    pub existing: Option<RunLog>,
    length: u64,
    /// When the path last led to `file`.
    last_seen: Instant,
    /// The file and the folders that were made for the lock, innermost first.
    made: Vec<PathBuf>,
}

impl Drop for LogWriter {
    /// A run that stored nothing leaves nothing.
    fn drop(&mut self) {
        if self.length == 0 && self.check_in_place().and_then(|()| self.check_length()).is_ok() {
            for path in &self.made {
                fs::remove_file(path).or_else(|_| fs::remove_dir(path)).ok();
            }
        }
    }
}

impl LogWriter {
    /// Locks the log in `folder`, which is made if need be. Nothing is written yet.
    pub fn lock(folder: &Path) -> Result<Self, FileError> {
        let path = RunLog::path_in(folder);
        let is_new = |path: &&Path| path.symlink_metadata().is_err();
        let made = path.ancestors().take_while(is_new).map(Path::to_owned).collect();
        files::make_folder(folder)?;
        let file =
            File::options().read(true).append(true).create(true).open(&path).in_file(&path)?;
        let busy = "another joust is writing to it; wait for that one, or choose another --out";
        let file = exclusive::lock(file, &path, busy)?;
        let existing = RunLog::scan(&path)?;
        let length = existing.as_ref().map_or(0, |log| log.length);
        Ok(Self { path, file, existing, length, last_seen: Instant::now(), made })
    }

    /// The run's folder.
    pub fn folder(&self) -> &Path {
        folder_of(&self.path)
    }

    /// Fails unless the log is new, or is of a run with these settings.
    pub fn check(&self, game: GameRef, settings: &Settings) -> Result<(), FileError> {
        let Some(RunLog { header, .. }) = &self.existing else { return Ok(()) };
        let difference = if header.game() != game {
            Some([header.game(), game].map(|game| format!("the game {}", game.full_name())))
        } else if header.stamp.rules != game.rules_version {
            Some([header.stamp.rules, game.rules_version].map(|rules| format!("rules {rules}")))
        } else {
            header.settings.difference(settings)
        };
        let Some([stored, asked]) = difference else { return Ok(()) };
        let cause = format!(
            "the run stored here has {stored}, not {asked}; keep its settings, or choose another --out"
        );
        Err(FileError::new(&self.path, cause))
    }

    /// Repairs a torn end, and writes whichever of the header and the roster is new.
    pub fn begin(
        &mut self,
        game: GameRef,
        settings: &Settings,
        roster: &Roster,
    ) -> Result<(), FileError> {
        self.check(game, settings)?;
        self.repair().in_file(&self.path)?;
        if self.existing.is_none() {
            self.write(&Header::new(game, settings.clone()).encode().in_file(&self.path)?)?;
        }
        if roster.all_held().next().is_some() {
            self.raise_version(WITH_HELD)?;
        } else if roster.has_terms() {
            self.raise_version(WITH_TERMS)?;
        }
        let is_current = |log: &RunLog| log.roster.as_ref() == Some(roster) && !log.lacks_roster;
        if !self.existing.as_ref().is_some_and(is_current) {
            self.write(&roster.encode().in_file(&self.path)?)?;
        }
        Ok(())
    }

    /// Appends a game, and gives the offset of its line.
    pub fn append(&mut self, game: &StoredGame) -> Result<u64, FileError> {
        self.write(&game.encode().in_file(&self.path)?)
    }

    /// Writes those of `annulments` that the log did not have when it was opened.
    pub fn annul(&mut self, annulments: &Annulments) -> Result<(), FileError> {
        let known = |id| self.existing.as_ref().map_or(0, |log| log.annulments.attempt(id));
        let new: Vec<_> =
            annulments.games.iter().filter(|&(id, &attempt)| attempt > known(id)).collect();
        if !new.is_empty() {
            self.raise_version(WITH_ANNULMENTS)?;
        }
        for part in new.chunks(ANNULMENTS_PER_LINE) {
            let games = part.iter().map(|&(id, &attempt)| (id.clone(), attempt)).collect();
            self.write(&Annulments { games }.encode().in_file(&self.path)?)?;
        }
        Ok(())
    }

    /// Waits until everything is on the disk, in the file that was opened.
    pub fn finish(&mut self) -> Result<(), FileError> {
        self.file.sync_data().in_file(&self.path)?;
        self.check_in_place()?;
        self.check_length()
    }

    /// Makes the log one of at least `version`, so that a Joust that would misread what follows
    /// refuses it. This is the only change that is ever made to a line.
    fn raise_version(&mut self, version: u32) -> Result<(), FileError> {
        self.check_in_place()?;
        let mut lines = Lines::open(&self.path, 0)?;
        lines.advance()?;
        let Some(header) = log_line::raised(lines.text(), version) else { return Ok(()) };
        // Our own handle can only append.
        let overwrite = |mut file: File| {
            file.seek(SeekFrom::Start(lines.text_start()))?;
            file.write_all(&header)?;
            file.sync_data()
        };
        File::options().write(true).open(&self.path).and_then(overwrite).in_file(&self.path)
    }

    fn check_in_place(&mut self) -> Result<(), FileError> {
        let ours = self.file.try_clone().and_then(Handle::from_file).in_file(&self.path)?;
        if !self.path.is_file() || Handle::from_path(&self.path).in_file(&self.path)? != ours {
            return Err(self.tampered());
        }
        self.last_seen = Instant::now();
        Ok(())
    }

    fn check_length(&self) -> Result<(), FileError> {
        let length = self.file.metadata().in_file(&self.path)?.len();
        if length == self.length { Ok(()) } else { Err(self.tampered()) }
    }

    fn tampered(&self) -> FileError {
        FileError::new(
            &self.path,
            "something else replaced, removed or changed it while games were being stored, so it \
             lacks some; run the same command again",
        )
    }

    fn repair(&mut self) -> io::Result<()> {
        if self.file.metadata()?.len() > self.length {
            log::warn!("{}: dropping a last line that was cut short", self.path.display());
            os::shrink(&self.file, self.length)?;
        }
        let mut last = [b'\n'];
        if self.length > 0 {
            self.file.seek(SeekFrom::End(-1))?;
            self.file.read_exact(&mut last)?;
        }
        if last != [b'\n'] {
            self.file.write_all(b"\n")?;
            self.length += 1;
        }
        Ok(())
    }

    fn write(&mut self, line: &[u8]) -> Result<u64, FileError> {
        if self.last_seen.elapsed() > BETWEEN_LOOKS {
            self.check_in_place()?;
        }
        self.check_length()?;
        let offset = self.length;
        if let Err(error) = self.file.write_all(line) {
            // If even this fails, the next run repairs the torn line.
            os::shrink(&self.file, offset).ok();
            let cause = format!(
                "cannot write to it: {error}. The games so far are kept; run the same command to go on"
            );
            return Err(FileError::new(&self.path, cause));
        }
        self.length += line.len() as u64;
        Ok(offset)
    }
}
