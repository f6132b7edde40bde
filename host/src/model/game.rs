//! A game, as a value.

use std::fmt;
use std::ops::Deref;

use serde::{Serialize, Serializer};

use super::{Board, Code, Description, Match, Seed, Start};

/// A game, which lasts as long as the process. The fields of its [`Description`] can be read from it.
pub type GameRef = &'static dyn Game;

/// What a game is apart from any one [`Match`] of it: its starts and its notation.
pub trait Game: Sync + 'static {
    /// All about it that is data.
    fn description(&self) -> &Description;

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
}

impl dyn Game {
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
        self.name == other.name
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
