//! A run's log on disk: `games.jsonl` in its folder. Lines are only ever appended.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::log_line::{self, FORMAT, GAME_START, GameHeading, Line};
use super::log_reader::Lines;
use super::side_file::{ALIASES, HISTORY, SUBMISSIONS};
use super::{Annulments, Header, Roster, StoredGame};
use crate::entry::Known;
use crate::model::Revision;
use crate::support::files::{self, FileError, InFile};

const FILE_NAME: &str = "games.jsonl";

/// A log whose lines were all intact when it was opened.
#[derive(Clone, Debug)]
pub struct RunLog {
    path: PathBuf,
    /// Its first line.
    pub header: Header,
    /// Its latest roster, unless the run was ended before it wrote one.
    pub roster: Option<Roster>,
    /// Whether its last games are of a roster whose line has been deleted.
    pub lacks_roster: bool,
    /// The revisions in `roster`.
    revisions: HashSet<Revision>,
    /// Every entry that it has had, as each was last seen, the latest first.
    pub known_entries: Vec<Known>,
    /// Every revision that it has had.
    pub known_revisions: HashSet<Revision>,
    /// The [terms](Roster::terms) of every roster that it has had.
    pub known_terms: Vec<Roster>,
    /// The games that were to be played again.
    pub annulments: Annulments,
    /// Where its last whole line ends. What follows was torn, or has been written since.
    pub(super) length: u64,
}

impl RunLog {
    /// Where the run in `folder` has its log.
    pub fn path_in(folder: &Path) -> PathBuf {
        folder.join(FILE_NAME)
    }

    /// Every file that the run in `folder` may keep.
    pub fn files_in(folder: &Path) -> [PathBuf; 4] {
        [FILE_NAME, ALIASES.name, HISTORY.name, SUBMISSIONS.name].map(|name| folder.join(name))
    }

    /// Whether a file starts as a log does, whatever its name.
    pub fn is_at(path: &Path) -> bool {
        files::start_of(path, 64).contains(Header::START)
    }

    /// Reads the log in `folder`.
    pub fn open(folder: &Path) -> Result<Self, FileError> {
        Self::open_if_begun(folder)?
            .ok_or("its run was ended before it stored anything; run it again")
            .in_file(folder)
    }

    /// The same, or `None` if the run was ended before it wrote its roster.
    pub fn open_if_begun(folder: &Path) -> Result<Option<Self>, FileError> {
        let path = Self::path_in(folder);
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
        match Self::scan(&path)? {
            Some(log) if log.lacks_roster => Err(log.missing_roster()),
            Some(log) if log.roster.is_some() => Ok(Some(log)),
            _ => Ok(None),
        }
    }

    /// The log's file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The run's folder.
    pub fn folder(&self) -> &Path {
        folder_of(&self.path)
    }

    /// What is wrong with a log that [lacks its roster](Self::lacks_roster), and what to do.
    pub fn missing_roster(&self) -> FileError {
        let cause = "a roster line is missing, and with it the run's --rounds and --no-printing; \
            give `joust run` the entries, --rounds, and --no-printing or --allow-printing";
        let terms = ". Also give --staff or --no-staff, and any --gauntlet, --disqualify, \
            --hall-of-fame and --extra-credit that it had";
        let terms = if self.header.has_had_terms() { terms } else { "" };
        FileError::new(&self.path, format!("{cause}{terms}"))
    }

    /// Calls `visit` with each game and the offset of its line, until that breaks.
    pub fn for_each_game(
        &self,
        mut visit: impl FnMut(u64, StoredGame) -> Result<ControlFlow<()>, FileError>,
    ) -> Result<(), FileError> {
        let mut lines = Lines::open(&self.path, 0)?;
        while lines.end < self.length {
            if !lines.advance()? {
                return Err(FileError::new(&self.path, "it changed while it was read"));
            }
            if let Some(game) = lines.decode_game(self.header.game())?
                && visit(lines.start, game)?.is_break()
            {
                break;
            }
        }
        Ok(())
    }

    /// The one game whose id starts with `id`: this attempt at it, or else the last.
    pub fn find(&self, id: &str, attempt: Option<u32>) -> Result<StoredGame, FileError> {
        let mut found: Option<(u64, StoredGame)> = None;
        self.for_each_game(|offset, game: StoredGame| {
            if !game.id.starts_with(id) || attempt.is_some_and(|wanted| wanted != game.attempt) {
                return Ok(ControlFlow::Continue(()));
            }
            let is_settled = *game.id == *id && !self.annulments.covers(&game);
            match &found {
                Some((_, known)) if known.id != game.id => {
                    let cause = format!("several games' ids start with {id}; give more of it");
                    return Err(FileError::new(&self.path, cause));
                }
                Some((_, known)) if known.attempt >= game.attempt => {}
                _ => found = Some((offset, game)),
            }
            Ok(if is_settled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        let Some((offset, _)) = found else {
            let attempt =
                attempt.map(|number| format!(" and attempt {number}")).unwrap_or_default();
            let cause = format!("no game has the id {id}{attempt}; `joust games` lists them");
            return Err(FileError::new(&self.path, cause));
        };
        self.game_at(offset)
    }

    /// The game whose line starts at `offset`, checked against the rules.
    pub fn game_at(&self, offset: u64) -> Result<StoredGame, FileError> {
        let mut lines = Lines::open(&self.path, offset)?;
        lines.advance()?;
        let game: StoredGame = lines
            .decode_game(self.header.game())?
            .ok_or("it changed while it was read")
            .in_file(&self.path)?;
        game.record
            .verify()
            .map_err(|why| format!("game {}: {why}", game.id))
            .in_file(&self.path)?;
        Ok(game)
    }

    /// Checks every line. It is `None` for a log that was ended before its first line was whole.
    pub(super) fn scan(path: &Path) -> Result<Option<Self>, FileError> {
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
                return Err(lines.error(&damage(lines.text(), log.is_some())));
            }
            match &mut log {
                Some(log) => log.take_in(&lines)?,
                None => log = Some(Self::starting_with(path, &lines)?),
            }
        }
        Ok(log)
    }

    fn starting_with(path: &Path, line: &Lines) -> Result<Self, FileError> {
        Ok(Self {
            path: path.into(),
            header: line
                .decode()?
                .ok_or_else(|| line.error("a log starts with its run's settings"))?,
            roster: None,
            lacks_roster: false,
            revisions: HashSet::new(),
            known_entries: Vec::new(),
            known_revisions: HashSet::new(),
            known_terms: Vec::new(),
            annulments: Annulments::default(),
            length: line.end,
        })
    }

    /// Takes note of an intact line after the first.
    fn take_in(&mut self, line: &Lines) -> Result<(), FileError> {
        if line.text().starts_with(GAME_START.as_bytes()) {
            let game = GameHeading::of(line.text()).ok_or_else(|| line.error("it is no game"))?;
            // Joust stores only games of the roster that is in force.
            self.lacks_roster |=
                self.roster.as_ref().is_none_or(|roster| game.round >= roster.rounds)
                    || !game.revisions.iter().all(|revision| self.revisions.contains(revision));
            // This stands in for an annulment whose line has been deleted.
            self.annulments.raise(game.id, game.attempt);
        } else if let Some(roster) = line.decode::<Roster>()? {
            self.take_in_roster(roster);
        } else if let Some(annulments) = line.decode::<Annulments>()? {
            self.annulments.include(&annulments);
        } else if line.text().starts_with(Header::START.as_bytes()) {
            return Err(line.error(
                "another log starts here. Give each its own folder; `joust merge` joins the shards of one run",
            ));
        } else {
            return Err(line.error(
                "this Joust knows no line of this type, so it cannot tell which games count; update Joust",
            ));
        }
        self.length = line.end;
        Ok(())
    }

    fn take_in_roster(&mut self, roster: Roster) {
        let before = std::mem::take(&mut self.known_entries);
        let mut seen = HashSet::new();
        let everyone = roster.known().chain(before);
        self.known_entries = everyone.filter(|known| seen.insert(known.entry.clone())).collect();
        self.revisions = roster.entries.iter().map(|entry| entry.revision.clone()).collect();
        self.known_revisions.extend(self.revisions.iter().cloned());
        self.known_terms.push(roster.terms());
        (self.roster, self.lacks_roster) = (Some(roster), false);
    }
}

pub(super) fn folder_of(log: &Path) -> &Path {
    log.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// What to say of a line that is not as it was written.
fn damage(line: &[u8], follows_header: bool) -> String {
    let or_delete = if !follows_header {
        ""
    } else if line.starts_with(GAME_START.as_bytes()) {
        ", or delete this line and run again to replay what it held"
    } else {
        ", or delete this line and run again. It may have held the run's --rounds, --no-printing, \
         --staff, --gauntlet, --disqualify, prizes or --replay-forfeits, so give those again"
    };
    format!("it is damaged, and nothing was changed. Restore the file{or_delete}")
}
