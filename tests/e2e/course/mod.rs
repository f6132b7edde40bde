//! `joust course`, on classes that each test makes.

mod file;
mod frozen;
mod guide;
mod kills;
mod late;
mod links;
mod news;
mod nights;

use joust_tests::Scratch;
use serde_json::Value;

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
