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

/// What a request starts with if only a unit test may make it. An entry could otherwise play a
/// built-in's moves as its own, or run a course's game outside the sandbox.
pub const MATCH_ADDRESS: &[u8] = b"match\0";

/// The answer to a simulator's request, which starts with a line that names its game.
pub fn simulate(request: &[u8]) -> Vec<u8> {
    let addressed = all().iter().find_map(|game| {
        Some((game, request.strip_prefix(game.name.as_bytes())?.strip_prefix(b"\n")?))
    });
    simulators_answer(match addressed {
        Some((game, rest)) => game.simulate(rest),
        None if request.starts_with(MATCH_ADDRESS) => {
            Err("only a unit test can simulate a built-in or a course's own game".into())
        }
        None => Err("this request to the simulator names no game".into()),
    })
}

/// An answer as it travels. Its last byte is 1 if the rest is the reason for a refusal, and otherwise 0.
pub fn simulators_answer(answer: Result<Vec<u8>, String>) -> Vec<u8> {
    let is_refusal = answer.is_err();
    let mut bytes = answer.unwrap_or_else(String::into_bytes);
    bytes.push(is_refusal.into());
    bytes
}
