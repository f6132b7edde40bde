//! The registry of games, and a folder for each, which implements the traits of `model`.

pub mod course_files;
mod literal;
pub mod mineopoly;
pub mod musketeers;
pub mod versioned;

use std::ffi::OsStr;
use std::sync::Mutex;

use clap::ValueEnum;
use clap::builder::PossibleValue;
use serde::{Deserialize, Deserializer, de};

use crate::model::GameRef;
use crate::support::lock;

static GAMES: Mutex<&[GameRef]> = Mutex::new(&[&mineopoly::Mineopoly, &musketeers::Musketeers]);

/// Every game that this process knows, the bundled ones first.
pub fn all() -> &'static [GameRef] {
    *lock(&GAMES)
}

/// Adds a game, unless its name is taken. Command lines and files can name it from then on.
pub fn register(game: GameRef) -> Result<(), String> {
    let mut games = lock(&GAMES);
    if games.contains(&game) {
        return Err(format!("there is already a game called {game}"));
    }
    *games = [*games, &[game]].concat().leak();
    Ok(())
}

/// In a worker: the game that has this [locator](crate::model::Game::locator) in the host.
pub fn locate(locator: &OsStr) -> Result<GameRef, String> {
    let found = all().iter().copied().find(|game| game.locator() == locator);
    found.ok_or_else(|| format!("a worker does not know the game {}", locator.display()))
}

impl ValueEnum for GameRef {
    fn value_variants<'a>() -> &'a [Self] {
        all()
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name).help(self.title))
    }
}

impl<'de> Deserialize<'de> for GameRef {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        all().iter().copied().find(|game| game.name == name).ok_or_else(|| {
            let known: Vec<_> = all().iter().map(|game| format!("`{game}`")).collect();
            de::Error::custom(format!("unknown variant `{name}`, expected {}", known.join(" or ")))
        })
    }
}
