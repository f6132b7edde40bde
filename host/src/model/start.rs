//! What a game begins from.

use serde::{Deserialize, Serialize};

use super::{GameRef, Match, Seed};

/// A board, as far as the seed does not decide it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Board {
    /// Its size, in a game that has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<i32>,
    /// The pieces to start with, in the game's own notation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<String>,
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
