//! Entries that were built for version 1 of the boundary still load, and are told the same.
//!
//! If one of these fails, mend the host: `tests/frozen` is never updated.

use std::fs;
use std::process::Command;

use joust_tests::{Ran, Scratch, root, sharing_dependencies};
use serde_json::Value;

const PAIRINGS: [&str; 2] = ["rust.so c.so", "c.so rust.so"];

/// A folder with a game's frozen entries, `rust.so` and `c.so`.
fn entries(game: &str) -> Scratch {
    let scratch = Scratch::default();
    let frozen = root().join("tests/frozen");
    let mut cargo = Command::new(env!("CARGO"));
    sharing_dependencies(cargo.current_dir(&frozen))
        .args(["build", "--release", "--locked", "--target-dir"])
        .arg(scratch.path("target"));
    Ran::from(&mut cargo).exits(0);
    let built = format!("target/release/libfrozen_{game}.{}", std::env::consts::DLL_EXTENSION);
    fs::copy(scratch.path(built), scratch.path("rust.so")).unwrap();

    let mut cc = Command::new("cc");
    cc.args(["-shared", "-fPIC", "-O1", "-o"]).arg(scratch.path("c.so"));
    Ran::from(cc.arg(frozen.join(format!("c/{game}.c")))).exits(0);
    scratch
}

/// All that was printed in a saved game, seat by seat.
fn printed(scratch: &Scratch, file: &str) -> String {
    let output = scratch.json(&format!("replay {file} --output"));
    let mut printouts: Vec<&Value> = output["output"].as_array().unwrap().iter().collect();
    printouts.sort_by_key(|printout| printout["seat"].as_u64());
    printouts.iter().map(|printout| printout["text"].as_str().unwrap()).collect()
}

fn version_1_holds(game: &str, start: &str) {
    let scratch = entries(game);
    let expected = fs::read_to_string(root().join(format!("tests/frozen/{game}.txt"))).unwrap();
    for pairing in PAIRINGS {
        let play = format!("match {game} {pairing} {start} --cpu-limit 7.5");
        let result = scratch.json(&format!("{play} --memory-limit 200 --save game.json"));
        assert_eq!(printed(&scratch, "game.json"), expected, "{pairing}");
        assert_eq!(scratch.read("game.json").matches("\"Témoin\"").count(), 2);
        assert_eq!(scratch.json(&format!("{play} --memory-limit 200 --in-process")), result);

        let fault = &scratch.json(&format!("{play} --memory-limit 300"))["fault"];
        assert_eq!((&fault["seat"], &fault["kind"]), (&0.into(), &"panic".into()));
        assert!(fault["message"].as_str().unwrap().contains("witness:1:2: as planned"), "{fault}");
    }
}

#[test]
fn mineopoly_entries_of_version_1_play_as_they_did() {
    version_1_holds("mineopoly", "--size 10 --seed 3");
}

#[test]
fn musketeers_entries_of_version_1_play_as_they_did() {
    version_1_holds("musketeers", "--seed 1");
}

#[test]
fn an_entry_that_uses_version_1_of_the_services_is_served_as_it_was() {
    let (scratch, frozen) = (Scratch::default(), root().join("tests/frozen/services"));
    let mut cc = Command::new("cc");
    cc.args(["-shared", "-fPIC", "-o"]).arg(scratch.path("entry.so"));
    Ran::from(cc.arg(frozen.join("entry.c"))).exits(0);
    scratch.write("then.json", fs::read(frozen.join("replay.json")).unwrap());
    scratch
        .joust("replay then.json --turn 0")
        .exits(0)
        .says("é, 2 minutes, drawing 1, in process 0");

    let play =
        "match mineopoly entry.so:word=é random --size 10 --seed 3 --cpu-limit 170 --save now.json";
    scratch.joust(play).exits(0);
    let drawings = |file| scratch.saved(file)["players"][0]["drawings"].take();
    assert_eq!(drawings("now.json"), drawings("then.json"));
    scratch.joust(&format!("{play} --in-process")).exits(0);
    assert!(scratch.read("now.json").contains("in process 1"));
    scratch.joust("match mineopoly entry.so:word=a,wrong=1 random").refuses("as planned");
}
