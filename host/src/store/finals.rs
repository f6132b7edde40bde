//! A knockout on disk: its draw in `finals.json`, and a replay file for each game.
//!
//! Each file appears whole or not at all, so a kill costs only the games that were being played.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::exclusive;
use super::replay_file::Replay;
use crate::entry::Profile;
use crate::games::versioned::{self, Format, Stamp, Stamped};
use crate::model::{GameRef, Limits, RawStart, Record, Seed, Start};
use crate::support::files::{self, FileError, InFile};

const FORMAT: Format = Format { name: "joust-finals", newest: 1 };
const DRAW: &str = "finals.json";
const GAMES: &str = "games";
const LOCK: &str = ".lock";

/// Who plays a knockout, and on which boards. It is fixed before the first game.
#[derive(Debug, Serialize, Deserialize)]
pub struct Draw<S = Start> {
    /// The seed of the boards, and of the lots between entries that share a rank.
    pub seed: Seed,
    /// The lowest rank that takes part.
    pub top: usize,
    /// How many starts a match has on each size.
    pub rounds: u32,
    /// The limits of every game.
    pub limits: Limits,
    /// The best first.
    pub finalists: Vec<Finalist>,
    /// From the first stage to the final.
    pub stages: Vec<Boards<S>>,
}

/// An entry as it earned its place.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finalist {
    /// Its rank in the run.
    pub rank: usize,
    /// Who it is.
    #[serde(flatten)]
    pub profile: Profile,
}

/// The starts that all matches of one stage play, each from both seats.
#[derive(Debug, Serialize, Deserialize)]
pub struct Boards<S = Start> {
    /// Those that every match plays.
    pub starts: Vec<S>,
    /// Those that a level match goes on with, until it is level no more.
    pub tie_breaks: Vec<S>,
}

impl Draw<RawStart> {
    fn check(self, game: GameRef) -> Result<Draw, String> {
        let Self { seed, top, rounds, limits, finalists, stages } = self;
        let check = |starts: Vec<RawStart>| -> Result<_, String> {
            starts.into_iter().map(|raw| raw.check(game)).collect()
        };
        let stages = stages.into_iter().map(|Boards { starts, tie_breaks }| {
            Ok(Boards { starts: check(starts)?, tie_breaks: check(tie_breaks)? })
        });
        Ok(Draw {
            seed,
            top,
            rounds,
            limits,
            finalists,
            stages: stages.collect::<Result<_, String>>()?,
        })
    }
}

/// The folder of a knockout, which no other Joust writes to while this lasts.
#[derive(Debug)]
pub struct FinalsFolder {
    /// The game that its finals are of.
    pub game: GameRef,
    path: PathBuf,
    _lock: File,
}

impl FinalsFolder {
    /// Locks the folder, which is made if need be.
    pub fn lock(game: GameRef, path: &Path) -> Result<Self, FileError> {
        files::make_folder(&path.join(GAMES))?;
        let busy = "another joust is playing finals here; wait for it, or choose another --out";
        let lock = exclusive::hold(&path.join(LOCK), path, busy)?;
        Ok(Self { game, path: path.into(), _lock: lock })
    }

    /// The file that has the draw.
    pub fn draw_path(&self) -> PathBuf {
        self.path.join(DRAW)
    }

    /// The file of the game with this name.
    pub fn game_path(&self, name: &str) -> PathBuf {
        self.path.join(GAMES).join(format!("{name}.json"))
    }

    /// The stored draw, unless the folder is new.
    pub fn draw(&self) -> Result<Option<Draw>, FileError> {
        let path = self.draw_path();
        let Some(Stamped { stamp, contents }) = FORMAT.read::<Stamped<Draw<RawStart>>>(&path)?
        else {
            // Only the draw says which revisions played them.
            let games = self.path.join(GAMES);
            if fs::read_dir(&games).in_file(&games)?.next().is_some() {
                let cause =
                    format!("it has games but no {DRAW}; restore that, or choose another --out");
                return Err(FileError::new(&self.path, cause));
            }
            return Ok(None);
        };
        let Stamp { game, rules, .. } = stamp;
        if (game, rules) != (self.game, self.game.rules_version) {
            let cause = format!(
                "these are finals of {} with rules {rules}, not of {} with rules {}; choose another --out",
                game.full_name(),
                self.game.full_name(),
                self.game.rules_version
            );
            return Err(FileError::new(&path, cause));
        }
        contents.check(game).map(Some).in_file(&path)
    }

    /// Stores the draw.
    pub fn save_draw(&self, draw: &Draw) -> Result<(), FileError> {
        versioned::write(&self.draw_path(), &FORMAT.stamped(self.game, draw))
    }

    /// The game with this name, checked against the rules, if it has been played.
    pub fn record(&self, name: &str) -> Result<Option<Record>, FileError> {
        let path = self.game_path(name);
        if !path.exists() {
            return Ok(None);
        }
        let advice = "Restore the file, or delete it to play that game again";
        Ok(Some(Replay::open_own(&path).map_err(|error| error.with_advice(advice))?.record))
    }

    /// Stores a game.
    pub fn save_game(&self, name: &str, replay: &Replay) -> Result<(), FileError> {
        replay.save(&self.game_path(name))
    }
}
