//! The loaded games that this process knows of, with or without their code.

use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};

use super::facts::Facts;
use super::game::{LoadedGame, STAND_IN_NAME};
use super::rules::{Bug, Rules, State};
use crate::model::{GameRef, Plugin, Revision};
use crate::support::lock;

/// Those with their code come first.
static KNOWN: Mutex<Vec<GameRef>> = Mutex::new(Vec::new());

/// Adds a game that the user has named, or says what is wrong with its facts. Files that were
/// stored under this revision of it can be played through from then on.
pub fn add(
    facts: &str,
    revision: Revision,
    path: &Path,
    rules: Box<dyn Rules>,
) -> Result<GameRef, String> {
    let game = new_game(Facts::parse(facts)?, revision, Some(path.into()), rules);
    lock(&KNOWN).insert(0, game);
    Ok(game)
}

/// The game that a stored file is about. Unless the user has named it, it has no code and cannot be played.
pub fn stored(name: &str, Plugin { revision, facts, .. }: Plugin) -> Result<GameRef, String> {
    let mut known = lock(&KNOWN);
    let is_it = |game: &&GameRef| game.name == name && game.revision() == Some(&revision);
    if let Some(&game) = known.iter().find(is_it) {
        return Ok(game);
    }
    let facts = Facts::parse(&facts.to_string()).ok().filter(|facts| facts.name == name);
    let facts = facts.ok_or("it is damaged: what it says of its game makes no sense")?;
    let game = new_game(facts, revision, None, Box::new(Absent));
    known.push(game);
    Ok(game)
}

/// What stands for every loaded game where only its entries matter, as in their workers.
pub fn stand_in() -> GameRef {
    static STAND_IN: LazyLock<GameRef> = LazyLock::new(|| {
        let facts = Facts { name: STAND_IN_NAME.into(), ..Facts::default() };
        new_game(facts, Revision::default(), None, Box::new(Absent))
    });
    *STAND_IN
}

fn new_game(
    facts: Facts,
    revision: Revision,
    path: Option<PathBuf>,
    rules: Box<dyn Rules>,
) -> GameRef {
    let plugin = Plugin { revision, facts: serde_json::json!(facts), path };
    LoadedGame::leak(facts, plugin, rules)
}

struct Absent;

impl Rules for Absent {
    fn start(&self, _: u64, _: Option<i32>) -> Result<Box<dyn State>, Bug> {
        Err(Bug("its code was not named".into()))
    }

    fn describe_action(&self, _: u32) -> Result<Option<String>, Bug> {
        Ok(None)
    }
}
