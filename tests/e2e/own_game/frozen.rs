//! A game and its entries that were built for version 1 still load, and its stored files still open.
//!
//! If one of these fails, mend the host: `tests/frozen` is never updated.

use std::env::consts::DLL_EXTENSION;
use std::fs;
use std::process::Command;

use joust_tests::{Ran, Scratch, root, sharing_dependencies};

#[test]
fn a_game_and_entries_of_version_1_play_as_they_did() {
    let (scratch, frozen) = (Scratch::default(), root().join("tests/frozen/own-game"));
    let mut cargo = Command::new(env!("CARGO"));
    sharing_dependencies(cargo.current_dir(&frozen)).args(["build", "--release", "--locked"]);
    Ran::from(cargo.arg("--target-dir").arg(scratch.path("target"))).exits(0);
    for (built, name) in [("game", "game.so"), ("player", "rust.so")] {
        let built = scratch.path(format!("target/release/libfrozen_{built}.{DLL_EXTENSION}"));
        fs::copy(built, scratch.path(name)).unwrap();
    }
    let mut cc = Command::new("cc");
    cc.args(["-shared", "-fPIC", "-o"]).arg(scratch.path("c.so")).arg(frozen.join("player.c"));
    Ran::from(&mut cc).exits(0);

    let expected = fs::read_to_string(frozen.join("printed.txt")).unwrap();
    for pairing in ["rust.so c.so", "c.so rust.so"] {
        scratch.joust(&format!("match game.so {pairing} --seed -2 --save game.json")).exits(0);
        let output = scratch.json("replay game.json --rules game.so --output");
        let texts =
            output["output"].as_array().unwrap().iter().map(|one| one["text"].as_str().unwrap());
        assert_eq!(texts.collect::<String>(), expected, "{pairing}");
    }
    let shown = scratch.joust("replay game.json --rules game.so --turn 1").exits(0);
    shown.says("Sommes é").says("([7])").says("None").says("(odd): name 2147483647");
    scratch.joust("grade game.so c.so --games 1").exits(0).says("size 3");
    scratch.joust("new game.so entry --lang c").exits(0);
    assert_eq!(scratch.read("entry/notes.txt"), "as planned");
    scratch
        .joust("match game.so c.so c.so --size 4")
        .refuses("it panicked at sums:1:2: as planned");
}

/// `tests/slow/own_game.rs` also plays it through.
#[test]
fn a_stored_run_of_a_courses_own_game_opens() {
    let scratch = Scratch::default();
    scratch.write(
        "run/games.jsonl",
        fs::read(root().join("tests/frozen/own-game/games.jsonl")).unwrap(),
    );
    let report = scratch.json("report run");
    assert!(report["game"] == "coins" && report["standings"][0]["games"] == 4, "{report}");
}
