//! A run's log on disk: `games.jsonl` in its folder. Lines are only ever appended.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::log_line::{self, FORMAT, Line};
use super::{Header, Roster, Settings, StoredGame};
use crate::games::Game;
use crate::support::files::{self, FileError, InFile};

const FILE_NAME: &str = "games.jsonl";

/// Far more than the roster of the largest run.
const LONGEST_LINE: u64 = 16 << 20;

/// A log whose lines were all intact when it was opened.
#[derive(Clone, Debug)]
pub struct RunLog {
    path: PathBuf,
    /// Its first line.
    pub header: Header,
    /// Its latest roster, unless the run was ended before it wrote one.
    pub roster: Option<Roster>,
    /// Where its last whole line ends. What follows was torn, or has been written since.
    length: u64,
}

impl RunLog {
    /// Reads the log in `folder`.
    pub fn open(folder: &Path) -> Result<Self, FileError> {
        Self::open_if_begun(folder)?
            .ok_or("its run was ended before it stored anything; run it again")
            .in_file(folder)
    }

    /// The same, or `None` if the run was ended before it wrote its roster.
    pub fn open_if_begun(folder: &Path) -> Result<Option<Self>, FileError> {
        let path = folder.join(FILE_NAME);
        if folder.is_file() {
            return Err(FileError::new(
                folder,
                "this is a file; name the folder that `joust run --out` made",
            ));
        }
        if !path.exists() {
            return Err(FileError::new(
                folder,
                format!("no run is stored here: `joust run --out` writes {FILE_NAME}"),
            ));
        }
        Ok(Self::scan(&path)?.filter(|log| log.roster.is_some()))
    }

    /// The log's file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Calls `visit` with each game and the offset of its line, until that breaks.
    pub fn for_each_game<G: Game>(
        &self,
        mut visit: impl FnMut(u64, StoredGame<G>) -> Result<ControlFlow<()>, FileError>,
    ) -> Result<(), FileError> {
        let mut lines = Lines::open(&self.path, 0)?;
        while lines.end < self.length && lines.advance()? {
            if let Some(game) = lines.decode()?
                && visit(lines.start, game)?.is_break()
            {
                break;
            }
        }
        Ok(())
    }

    /// The game whose line starts at `offset`, checked against the rules.
    pub fn game_at<G: Game>(&self, offset: u64) -> Result<StoredGame<G>, FileError> {
        let mut lines = Lines::open(&self.path, offset)?;
        lines.advance()?;
        let game: StoredGame<G> =
            lines.decode()?.ok_or("it changed while it was read").in_file(&self.path)?;
        game.record
            .verify()
            .map_err(|why| format!("game {}: {why}", game.id))
            .in_file(&self.path)?;
        Ok(game)
    }

    /// Checks every line. It is `None` for a log that was ended before its first line was whole.
    fn scan(path: &Path) -> Result<Option<Self>, FileError> {
        let mut lines = Lines::open(path, 0)?;
        let mut log: Option<Self> = None;
        while lines.advance()? {
            let intact = log_line::is_intact(lines.text());
            if !intact && lines.is_torn() {
                break;
            }
            if log.is_none() {
                FORMAT
                    .check(&String::from_utf8_lossy(lines.text()))
                    .map_err(|why| lines.error(&why))?;
            }
            if !intact {
                let or_delete = if log.is_some() {
                    ", or delete this line and run again to replay what it held"
                } else {
                    ""
                };
                return Err(lines.error(&format!(
                    "it is damaged, and nothing was changed. Restore the file{or_delete}"
                )));
            }
            if let Some(log) = &mut log {
                log.roster = lines.decode()?.or(log.roster.take());
                log.length = lines.end;
            } else {
                let header = lines
                    .decode()?
                    .ok_or_else(|| lines.error("a log starts with its run's settings"))?;
                log = Some(Self { path: path.into(), header, roster: None, length: lines.end });
            }
        }
        Ok(log)
    }
}

/// The lines of a log that are not blank.
struct Lines<'a> {
    path: &'a Path,
    reader: BufReader<File>,
    line: Vec<u8>,
    number: u64,
    start: u64,
    end: u64,
}

impl<'a> Lines<'a> {
    fn open(path: &'a Path, offset: u64) -> Result<Self, FileError> {
        if !path.is_file() {
            return Err(FileError::new(path, "it is not a regular file"));
        }
        let mut file = File::open(path).in_file(path)?;
        file.seek(SeekFrom::Start(offset)).in_file(path)?;
        Ok(Self {
            path,
            reader: BufReader::with_capacity(1 << 16, file),
            line: Vec::new(),
            number: 0,
            start: offset,
            end: offset,
        })
    }

    fn advance(&mut self) -> Result<bool, FileError> {
        loop {
            self.line.clear();
            let length = (&mut self.reader)
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut self.line)
                .in_file(self.path)? as u64;
            (self.number, self.start, self.end) = (self.number + 1, self.end, self.end + length);
            if length == LONGEST_LINE {
                return Err(self.error("it is longer than any line that Joust writes"));
            }
            if length == 0 || !self.text().is_empty() {
                return Ok(length > 0);
            }
        }
    }

    /// The line without what an editor may have put around it.
    fn text(&self) -> &[u8] {
        self.line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.line).trim_ascii()
    }

    /// Whether this is the start of a line whose writing was interrupted. A first line must also
    /// look like ours, and hold no other line ends, so that a file which is not as we wrote it is never cut.
    fn is_torn(&self) -> bool {
        let looks_like_header = self.line.iter().zip(Header::START.bytes()).all(|(&a, b)| a == b);
        !self.line.ends_with(b"\n")
            && !self.text().contains(&b'\r')
            && (self.start > 0 || looks_like_header)
    }

    fn decode<L: Line>(&self) -> Result<Option<L>, FileError> {
        L::decode(self.text()).map_err(|why| self.error(&why))
    }

    fn error(&self, cause: &str) -> FileError {
        FileError::new(self.path, format!("line {}: {cause}", self.number))
    }
}

/// The one writer of a log.
#[derive(Debug)]
pub struct LogWriter {
    path: PathBuf,
    file: File,
    /// What was there when it was opened.
    pub existing: Option<RunLog>,
    length: u64,
}

impl LogWriter {
    /// Locks the log in `folder`, which is made if need be. Nothing is written yet.
    pub fn lock(folder: &Path) -> Result<Self, FileError> {
        files::make_folder(folder)?;
        let path = folder.join(FILE_NAME);
        let file =
            File::options().read(true).append(true).create(true).open(&path).in_file(&path)?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                return Err(FileError::new(
                    &path,
                    "another joust is writing to it; wait for that one, or choose another --out",
                ));
            }
            Err(TryLockError::Error(error)) => {
                log::warn!(
                    "{}: cannot lock it ({error}), so make sure that no other joust writes there",
                    path.display()
                );
            }
        }
        let existing = RunLog::scan(&path)?;
        Ok(Self { length: existing.as_ref().map_or(0, |log| log.length), path, file, existing })
    }

    /// Fails unless the log is new, or is of a run with these settings.
    pub fn check<G: Game>(&self, settings: &Settings) -> Result<(), FileError> {
        let Some(RunLog { header, .. }) = &self.existing else { return Ok(()) };
        let games = (header.game() != G::NAME)
            .then(|| [header.game(), G::NAME].map(|game| format!("the game {game}")));
        games.or_else(|| header.settings.difference(settings)).map_or(Ok(()), |[stored, asked]| {
            let cause = format!("the run stored here has {stored}, not {asked}; keep its settings, or choose another --out");
            Err(FileError::new(&self.path, cause))
        })
    }

    /// Repairs a torn end, and writes whichever of the header and the roster is new.
    pub fn begin<G: Game>(
        &mut self,
        settings: &Settings,
        roster: &Roster,
    ) -> Result<(), FileError> {
        self.check::<G>(settings)?;
        self.repair().in_file(&self.path)?;
        if self.existing.is_none() {
            self.write(&Header::new::<G>(settings.clone()).encode().in_file(&self.path)?)?;
        }
        if self.existing.as_ref().and_then(|log| log.roster.as_ref()) != Some(roster) {
            self.write(&roster.encode().in_file(&self.path)?)?;
        }
        Ok(())
    }

    /// Appends a game, and gives the offset of its line.
    pub fn append<G: Game>(&mut self, game: &StoredGame<G>) -> Result<u64, FileError> {
        self.write(&game.encode().in_file(&self.path)?)
    }

    /// Waits until everything is on the disk.
    pub fn finish(self) -> Result<(), FileError> {
        self.file.sync_data().in_file(&self.path)
    }

    fn repair(&mut self) -> io::Result<()> {
        if self.file.metadata()?.len() > self.length {
            log::warn!("{}: dropping a last line that was cut short", self.path.display());
            self.file.set_len(self.length)?;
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
        let offset = self.length;
        if let Err(error) = self.file.write_all(line) {
            // If even this fails, the next run repairs the torn line.
            self.file.set_len(offset).ok();
            let cause = format!(
                "cannot write to it: {error}. The games so far are kept; run the same command to go on"
            );
            return Err(FileError::new(&self.path, cause));
        }
        self.length += line.len() as u64;
        Ok(offset)
    }
}
