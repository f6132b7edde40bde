//! A game as a value, and the starts that it accepts.

use std::ffi::OsStr;
use std::fmt;
use std::ops::Deref;
use std::path::Path;

use serde::{Deserialize, Serialize, Serializer};

use super::{Board, Code, Description, HostError, Match, Plugin, Revision, Seed};
use crate::os::shell_word;

/// A game, which lasts as long as the process. The fields of its [`Description`] can be read from it.
pub type GameRef = &'static dyn Game;

/// What a game is apart from any one [`Match`] of it: its starts and its notation.
pub trait Game: Sync + 'static {
    /// All about it that is data.
    fn description(&self) -> &Description;

    /// What tells it from other revisions, if it is a course's own game.
    fn plugin(&self) -> Option<&Plugin> {
        None
    }

    /// What a worker is sent, so that `games::locate` finds the game there.
    fn locator(&self) -> &OsStr {
        self.description().name.as_ref()
    }

    /// The start of a single game, or why the board does not fit this game. What the board leaves
    /// open is filled in.
    fn chosen_start(&'static self, seed: Seed, board: Board) -> Result<Start, String>;

    /// A competition's start for one round on one size, or why there is no such size.
    fn competition_start(
        &'static self,
        run_seed: Seed,
        round: u32,
        size: Option<i32>,
    ) -> Result<Start, String>;

    /// The match before its first action, from a start that this game made.
    fn new_match(&self, start: &Start) -> Box<dyn Match>;

    /// Actions as they are stored.
    fn write_actions(&self, codes: &[Code]) -> String;

    /// The reverse of [`Self::write_actions`].
    fn parse_actions(&self, text: &str) -> Result<Vec<Code>, String>;

    /// One action, for people.
    fn describe_action(&self, code: Code) -> String;

    /// The path and the text of each file that it adds to a new entry.
    fn handouts(&'static self) -> Result<Vec<(String, String)>, HostError> {
        Ok(Vec::new())
    }

    /// Answers an entry's simulator, in whichever language. It is pure, and no request makes it panic.
    fn simulate(&self, _request: &[u8]) -> Result<Vec<u8>, String> {
        Err(format!("{} has no simulator", self.description().title))
    }
}

impl dyn Game {
    /// The revision of a course's own game.
    pub fn revision(&self) -> Option<&Revision> {
        self.plugin().map(|plugin| &plugin.revision)
    }

    /// The path by which the user named a course's own game.
    pub fn path(&self) -> Option<&Path> {
        self.plugin()?.path.as_deref()
    }

    /// Its name, with its revision if it has one.
    pub fn full_name(&self) -> String {
        match self.revision() {
            Some(revision) => format!("{self} (revision {})", revision.short()),
            None => self.to_string(),
        }
    }

    /// What names it in a command for the user's shell.
    pub fn argument(&self) -> String {
        shell_word(self.path().unwrap_or(self.name.as_ref()).as_os_str().as_encoded_bytes())
    }

    /// Fails if it is only known from a stored file, so that none of its matches can be played.
    pub fn check_loaded(&self) -> Result<(), HostError> {
        match self.plugin() {
            Some(Plugin { path: None, .. }) => Err(HostError::NoRules(self.full_name())),
            _ => Ok(()),
        }
    }

    /// A competition's starts for one round: one for each size, or just one if there are no sizes.
    pub fn starts_of_round(
        &'static self,
        run_seed: Seed,
        round: u32,
        sizes: &[i32],
    ) -> impl Iterator<Item = Result<Start, String>> {
        (0..sizes.len().max(1))
            .map(move |nth| self.competition_start(run_seed, round, sizes.get(nth).copied()))
    }

    /// Each of the sizes once, smallest first, or why the game has no such size.
    pub fn checked_sizes(&'static self, given: &[i32]) -> Result<Vec<i32>, String> {
        let mut sizes = given.to_vec();
        sizes.sort_unstable();
        sizes.dedup();
        self.starts_of_round(Seed(0), 0, &sizes).try_for_each(|start| start.map(drop))?;
        Ok(sizes)
    }
}

impl Deref for dyn Game {
    type Target = Description;

    fn deref(&self) -> &Description {
        self.description()
    }
}

impl PartialEq for dyn Game {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.revision() == other.revision()
    }
}

impl Eq for dyn Game {}

impl fmt::Display for dyn Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for dyn Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl Serialize for dyn Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}

/// A seed and a board that its game has accepted. Games' ids hash its JSON, which must never change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Start {
    #[serde(skip)]
    game: GameRef,
    seed: Seed,
    #[serde(flatten)]
    board: Board,
}

impl Start {
    /// Only `game` calls this, with a board that it has checked and filled in.
    pub fn new(game: GameRef, seed: Seed, board: Board) -> Self {
        Self { game, seed, board }
    }

    /// The game that it is a start of.
    pub fn game(&self) -> GameRef {
        self.game
    }

    /// The game's seed.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// The board's size, in a game that has several.
    pub fn size(&self) -> Option<i32> {
        self.board.size
    }

    /// The pieces, in a game whose seed does not place them.
    pub fn position(&self) -> Option<&str> {
        self.board.position.as_deref()
    }

    /// The same board with another seed.
    #[must_use]
    pub fn with_seed(&self, seed: Seed) -> Self {
        Self { seed, ..self.clone() }
    }

    /// The match before its first action.
    pub fn new_match(&self) -> Box<dyn Match> {
        self.game.new_match(self)
    }

    /// The flags, beside `--seed`, with which `joust match` begins here.
    pub fn flags(&self) -> Vec<String> {
        let is_unusual = |_: &&str| {
            !self.game.chosen_start(self.seed, Board::default()).is_ok_and(|usual| usual == *self)
        };
        let size = self.size().map(|size| ["--size".into(), size.to_string()]);
        let position =
            self.position().filter(is_unusual).map(|text| ["--position".into(), text.into()]);
        size.into_iter().chain(position).flatten().collect()
    }
}

/// A start as a file has it, before its game has checked it.
#[derive(Debug, Deserialize)]
pub struct RawStart {
    seed: Seed,
    size: Option<i32>,
    position: Option<String>,
}

impl RawStart {
    /// The start, or why `game` has none like it.
    pub fn check(self, game: GameRef) -> Result<Start, String> {
        let Self { seed, size, position } = self;
        let has_position = position.is_some();
        let start = game.chosen_start(seed, Board { size, position })?;
        // A file leaves nothing for the game to fill in.
        match (start.size() == size, start.position().is_some() == has_position) {
            (false, _) => Err("missing field `size`".into()),
            (_, false) => Err("missing field `position`".into()),
            _ => Ok(start),
        }
    }
}
