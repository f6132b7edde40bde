//! A printed `reproduce` line reproduces, or says why it cannot.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;

use joust_tests::{Ran, Scratch, assert_hides, assert_holds};
use serde_json::Value;

const RUN: &str = "run mineopoly in random --sizes 10 --rounds 1 --seed 1 --out run";

fn follow(scratch: &Scratch, fault: &Value) -> Ran {
    scratch.shell(&format!("{} --json", fault["reproduce"].as_str().unwrap()))
}

#[test]
fn after_a_resubmission_the_line_says_that_the_file_has_changed() {
    let scratch = Scratch::default();
    scratch.rogue("in/a.so", "turn panic");
    let ranked = scratch.json(RUN)["standings"][1]["first_fault"].take();
    let graded =
        scratch.joust("grade mineopoly in --games 1 --json").json()["sizes"][0]["first_fault"]
            .take();
    for fault in [&ranked, &graded] {
        assert_eq!(follow(&scratch, fault).exits(0).json()["fault"]["message"], fault["message"]);
    }
    scratch.rogue("in/a.so", "play idle_from 0");
    scratch.json(RUN);
    let old = scratch.joust("games run --all --fault --json").json_lines()[0]["fault"].take();
    for fault in [&ranked, &graded, &old] {
        follow(&scratch, fault).refuses("in/a.so: it has changed since that game");
    }
}

#[test]
fn the_line_keeps_the_way_in_which_the_game_was_played() {
    let scratch = Scratch::default();
    scratch.rogue("in/a.so", "turn panic");
    for flag in ["--unconfined", "--in-process", "--unconfined --keep-state"] {
        let fault = scratch.game_of("in/a.so", flag)["fault"].take();
        flag.split(' ').for_each(|word| assert_holds(&fault["reproduce"], word));
        assert_eq!(follow(&scratch, &fault).exits(0).json()["fault"], fault);
    }
    scratch.json(&format!("{RUN} --unconfined"));
    scratch.json(&RUN.replace("--rounds 1", "--rounds 2"));
    assert_holds(
        &scratch.json("report run")["standings"][1]["first_fault"]["reproduce"],
        "--unconfined",
    );
    let games = scratch.joust("games run --json").json_lines();
    let has_flag =
        |game: &Value| game["fault"]["reproduce"].as_str().unwrap().contains("--unconfined");
    assert_eq!(games.iter().map(has_flag).collect::<Vec<_>>(), [true, true, false, false]);
}

#[test]
fn the_line_keeps_the_way_in_which_a_project_was_built() {
    let scratch = Scratch::default();
    scratch.joust("new mineopoly in/digger").exits(0);
    let append = |file, text: &str| scratch.write(file, scratch.read(file) + text);
    append("in/digger/Cargo.toml", "[dependencies.arrayvec]\nversion = '0.7'");
    let (file, signature) = ("in/digger/src/lib.rs", "fn goal(view: &View) -> Point {");
    scratch.write(file, scratch.read(file).replace(signature, &format!("{signature} panic!();")));
    scratch.write("secret/crates.toml", "[dependencies]\narrayvec = '0.7'");
    let flags = "--crates secret/crates.toml --build-limit 90.5 --unconfined-builds";

    let played = scratch.game_of("in/digger", flags)["fault"].take();
    let grade = scratch.joust(&format!("grade mineopoly in --games 1 {flags} --json"));
    let graded = grade.json()["sizes"][0]["first_fault"].take();
    scratch.json(&format!("{RUN} {flags}"));
    let ranked = scratch.json("report run")["standings"][1]["first_fault"].take();
    let stored = scratch.joust("games run --fault --json").json_lines()[0]["fault"].take();
    for fault in [played, graded, ranked, stored] {
        assert_holds(&fault["reproduce"], flags);
        assert_eq!(follow(&scratch, &fault).exits(0).json()["fault"]["message"], fault["message"]);
    }
    scratch.joust("report run --html site").exits(0);
    assert_hides(&scratch.path("site"), &["crates.toml"]);
}

#[test]
fn any_file_name_reaches_the_line_unaltered() {
    for name in [b"in/zo\xeb.so".as_slice(), b"in/a\n\x1b'%$(x) \\.so"] {
        let scratch = Scratch::default();
        scratch.rogue("in/a.so", "turn panic");
        fs::rename(scratch.path("in/a.so"), scratch.path(OsStr::from_bytes(name))).unwrap();
        scratch.json(RUN);
        let fault = scratch.json("report run")["standings"][1]["first_fault"].take();
        assert!(!fault["reproduce"].as_str().unwrap().contains(char::is_control));
        assert_eq!(follow(&scratch, &fault).exits(0).json()["fault"]["message"], fault["message"]);
        assert_eq!(scratch.json(RUN)["played"], 0);
    }
}
