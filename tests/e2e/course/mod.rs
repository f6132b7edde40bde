//! `joust course`, on classes that each test makes.

mod file;
mod frozen;
mod guide;
mod kills;
mod mishaps;
mod nights;

use joust_tests::Scratch;
use serde_json::Value;

/// The settings that make a night quick.
pub const QUICK: &str = "
[grades]
games = 2
seed = 1
pass_rate = [0, 0, 0, 100]
points = [1, 2, 3, 4]
[competition]
rounds = 1
sizes = [10]
seed = 1
";

fn edit(scratch: &Scratch, file: &str, old: &str, new: &str) {
    let text = scratch.read(file);
    assert!(text.contains(old), "no {old:?} in {text}");
    scratch.write(file, text.replacen(old, new, 1));
}

/// The ids of the entries that a night lists as changed.
fn changed(night: &Value) -> Vec<&str> {
    let changes = night["changes"].as_array().unwrap();
    changes.iter().map(|change| change["entry"].as_str().unwrap()).collect()
}

/// The entries that played their test, as `--verbose` tells.
fn graded(log: &str) -> Vec<&str> {
    log.lines().filter_map(|line| line.strip_prefix("info: grading ")).collect()
}
