//! The registry of games, and a folder for each, which implements the traits of `model`.

pub mod course_files;
mod literal;
pub mod loaded;
pub mod mineopoly;
pub mod musketeers;
pub mod versioned;

use std::ffi::OsStr;
use std::sync::Mutex;

use crate::model::GameRef;
use crate::support::lock;
use crate::support::text::Label;

static GAMES: Mutex<&[GameRef]> = Mutex::new(&[&mineopoly::Mineopoly, &musketeers::Musketeers]);

/// Every game that this process knows, the bundled ones first.
pub fn all() -> &'static [GameRef] {
    *lock(&GAMES)
}

/// The same, and one that stands for every loaded game, since those all have one kind of entry.
pub fn kinds() -> impl Iterator<Item = GameRef> {
    all().iter().copied().chain([loaded::stand_in()])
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
    let found = kinds().find(|game| game.locator() == locator);
    found.ok_or_else(|| format!("a worker does not know the game {}", locator.display()))
}

/// The game that a stored file names.
fn named(name: &str) -> Result<GameRef, String> {
    all().iter().copied().find(|game| game.name == name).ok_or_else(|| {
        let known: Vec<_> = all().iter().map(|game| format!("`{game}`")).collect();
        format!("unknown variant `{}`, expected {}", Label::name(name), known.join(" or "))
    })
}

/// The answer to a simulator's request, which starts with a line that names its game. The answer's
/// last byte is 1 if the rest is the reason for a refusal, and otherwise 0.
pub fn simulate(request: &[u8]) -> Vec<u8> {
    let addressed = all().iter().find_map(|game| {
        Some((game, request.strip_prefix(game.name.as_bytes())?.strip_prefix(b"\n")?))
    });
    let answer = addressed.ok_or_else(|| "this request to the simulator names no game".into());
    let (mut bytes, is_refusal) = match answer.and_then(|(game, rest)| game.simulate(rest)) {
        Ok(answer) => (answer, false),
        Err(why) => (why.into_bytes(), true),
    };
    bytes.push(is_refusal.into());
    bytes
}
