//! Entries for the tests to play, and what came of them.

use std::env;
use std::process::Command;

use joust_tests::{Ran, Scratch, binary};
use serde_json::Value;

/// The interpreter that Joust finds.
pub fn python(scratch: &Scratch) -> Command {
    let mut command = Command::new(env::var_os("JOUST_PYTHON").unwrap_or("python3".into()));
    command.current_dir(scratch.path("")).arg("-B").env("JOUST", binary());
    command
}

/// What that interpreter prints for a line of code.
pub fn ask_python(scratch: &Scratch, code: &str) -> String {
    Ran::from(python(scratch).args(["-c", code])).exits(0).out.trim().into()
}

/// The source of a Three Musketeers agent with this class name and these further members.
pub fn agent(class: &str, members: &str) -> String {
    let members = members.replace('\n', "\n    ");
    format!(
        "from joust.musketeers import Agent
class {class}(Agent):
    def choose_move(self, position, rng):
        return position.legal_moves()[0]
    {members}\n"
    )
}

/// Writes `rogue/entry.py`, a Mine-opoly strategy that runs one of the `acts` in turn 2. Act `n` is
/// on line `n + 2`, and may span several with `\n` in a string. `more` follows them.
pub fn rogue(scratch: &Scratch, imports: &str, acts: &[&str], more: &str) {
    let acts = acts.iter().enumerate().map(|(index, act)| format!("def act_{index}(): {act}"));
    let acts = acts.collect::<Vec<_>>().join("\n");
    let source = format!(
        "import {imports}\n{acts}\n{more}
import joust
from joust.mineopoly import Action, MinePlayerStrategy
class Rogue(MinePlayerStrategy):
    def turn_action(self, view):
        if view.turn == 2:
            globals()[f'act_{{joust.parameter(\"act\", 0)}}']()
        return Action.NOTHING\n"
    );
    scratch.write("rogue/entry.py", source);
}

/// The arguments of a match in which the rogue does this act.
pub fn acting(index: usize, flags: &str) -> String {
    format!("mineopoly rogue:act={index} miner --size 15 {flags}")
}

/// The record of that match.
pub fn act(scratch: &Scratch, index: usize, flags: &str) -> Value {
    game(scratch, &acting(index, flags))
}

/// The record of one game, with a secret in the environment.
pub fn game(scratch: &Scratch, arguments: &str) -> Value {
    let seed = if arguments.contains("--seed") { "" } else { "--seed 1" };
    let mut command = scratch.command(&format!("match {arguments} {seed} --save game.json"));
    Ran::from(command.env("HUSH", "hush")).exits(0);
    scratch.saved("game.json")
}

/// All that the first player printed.
pub fn printed(record: &Value) -> String {
    let turns = record["players"][0]["output"].as_array().into_iter().flatten();
    turns.map(|turn| turn["text"].as_str().unwrap()).collect()
}
