//! A project's folder as an entry.

mod blame;
mod cache;
mod confinement;
mod failures;
mod folders;
mod rust;
mod toolchains;

use joust_tests::{Ran, Scratch};

/// A scratch folder with a Mine-opoly starter at each of `folders`.
fn starters(language: &str, folders: &[&str]) -> Scratch {
    let scratch = Scratch::default();
    for folder in folders {
        scratch.joust(&format!("new mineopoly {folder} --lang {language}")).exits(0);
    }
    scratch
}

fn append(scratch: &Scratch, file: &str, text: &str) {
    scratch.write(file, format!("{}\n{text}\n", scratch.read(file)));
}

/// One short game of `entry`, and whatever flags follow it.
fn play(scratch: &Scratch, entry: &str) -> Ran {
    scratch.joust(&format!("match mineopoly {entry} random --size 10 --seed 1"))
}

/// The same with a cache of the test's own, and a line on standard error for each build.
fn play_with_own_cache(scratch: &Scratch, entry: &str, before: &str) -> Ran {
    scratch.shell(&format!(
        "export JOUST_CACHE=cache; {before} joust match mineopoly {entry} random --size 10 --seed 1 -v"
    ))
}

/// The sorted ids of those that played, and each rejected id with its reason.
fn run(scratch: &Scratch, entries: &str) -> (Vec<String>, Vec<(String, String)>) {
    let results = scratch.json(&format!("run mineopoly {entries} random --rounds 1 --sizes 10"));
    let rows = |list: &str| results[list].as_array().unwrap().iter();
    let text = |row: &serde_json::Value, field: &str| row[field].as_str().unwrap().to_owned();
    let mut played: Vec<_> = rows("standings").map(|row| text(row, "entry")).collect();
    played.retain(|id| id != "random");
    played.sort();
    (played, rows("rejected").map(|row| (text(row, "entry"), text(row, "reason"))).collect())
}

#[track_caller]
fn assert_rejected(rejected: &[(String, String)], expected: &[(&str, &str)]) {
    assert_eq!(rejected.len(), expected.len(), "{rejected:#?}");
    for ((id, reason), (expected_id, part)) in rejected.iter().zip(expected) {
        assert!(id == expected_id && reason.contains(part), "no {part:?} for {id} in {reason:?}");
    }
}

/// Puts a shell script where `PATH=$PWD/bin:$PATH` finds it.
fn install_script(scratch: &Scratch, name: &str, script: &str) {
    scratch.write("script", format!("#!/bin/sh\n{script}\n"));
    // A file that this process wrote could still be open in another thread's child, and not start.
    scratch.shell(&format!("mkdir -p bin; cp script bin/{name}; chmod 755 bin/{name}")).exits(0);
}

fn real_cc(scratch: &Scratch) -> String {
    scratch.shell("command -v cc").exits(0).out.trim().into()
}
