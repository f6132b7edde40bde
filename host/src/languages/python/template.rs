//! A new entry in Python, with a copy of the package `joust` for its editor and its tests.

use std::env;

use super::{game, harness};
use crate::build::template::file;
use crate::build::{NewProject, Template};
use crate::model::GameRef;

pub const TEMPLATE: Template = Template {
    names: &["python", "py"],
    title: "Python",
    help: "Python 3.10, with a unit test",
    project,
    game: Some(new_game),
    settle_in: |_| {},
    allows_entry_beside: true,
    has_simulator: true,
};

const IGNORED: &str = "__pycache__\n.venv\n";
const NOTE: &str =
    "# Joust plays with its own copy of this file, so a change here has no effect there.";

fn project(game: GameRef) -> Option<NewProject> {
    let kit = harness::kit(game).ok()?;
    let [strategy, test] = kit.starter;
    let own = [file(test.0, test.1), file(".gitignore", IGNORED)];
    let api =
        harness::api(kit).into_iter().map(|(path, text)| file(path, format!("{NOTE}\n{text}")));
    Some(NewProject {
        strategy: file(strategy.0, strategy.1),
        others: own.into_iter().chain(api).collect(),
        artifact: strategy.0.into(),
        commands: test_commands(),
    })
}

fn new_game() -> NewProject {
    NewProject {
        strategy: file(game::SOURCE, include_str!("game/starter/game.py")),
        others: vec![
            file("test_game.py", include_str!("game/starter/test_game.py")),
            file(".gitignore", IGNORED),
        ],
        artifact: game::SOURCE.into(),
        commands: test_commands(),
    }
}

fn test_commands() -> &'static [&'static str] {
    if env::consts::FAMILY == "windows" { &["py -m unittest"] } else { &["python3 -m unittest"] }
}
