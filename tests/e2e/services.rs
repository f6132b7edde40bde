//! Parameters, drawing and the time that is left, in Rust and in C.

use std::collections::HashSet;

use joust_tests::{Ran, Scratch, assert_holds, root};
use serde_json::{Value, json};

const EVERY_WAY: [&str; 3] = ["", "--bout-size 1", "--in-process"];

fn rogue(script: &str) -> Scratch {
    let scratch = Scratch::default();
    scratch.rogue("rogue.so", script);
    scratch
}

fn in_c() -> Scratch {
    let scratch = Scratch::default();
    let headers = format!("-I{}", root().join("host/src/languages/c/template").display());
    scratch.compile("services.c", "c.so", &["-shared", "-fPIC", "-fvisibility=hidden", &headers]);
    scratch
}

/// The outcomes of four games.
fn outcomes(scratch: &Scratch, entries: &str, flags: &str) -> Vec<Value> {
    let line =
        format!("match mineopoly {entries} --size 15 --seed 1 --games 4 --jobs 1 --save g.json");
    let ran = scratch.joust(&format!("{line} {flags}")).exits(0);
    assert!(!ran.err.contains("never read"), "{}", ran.err);
    (0..4).map(|game| scratch.saved(&format!("g-{game}.json"))["outcome"].take()).collect()
}

/// The first player of a saved game.
fn first_player(scratch: &Scratch, arguments: &str) -> Value {
    scratch.joust(&format!("match {arguments} --seed 1 --save g.json")).exits(0);
    scratch.saved("g.json")["players"][0].take()
}

#[test]
fn two_settings_of_one_library_play_as_two_libraries_would() {
    let scratch = rogue("play by_parameter");
    scratch.rogue("early.so", "play idle_until 5");
    scratch.rogue("late.so", "play idle_until 30");
    let expected = outcomes(&scratch, "late.so early.so", "");
    assert_ne!(expected, outcomes(&scratch, "rogue.so rogue.so", ""));
    for flags in EVERY_WAY {
        let settings = "rogue.so:idle_until=30 rogue.so:idle_until=5";
        assert_eq!(outcomes(&scratch, settings, flags), expected, "{flags}");
    }
}

#[test]
fn settings_are_entries_of_their_own_in_a_run() {
    let scratch = rogue("play by_parameter");
    let entries = "rogue.so:idle_until=200 rogue.so champion:effort=0.01";
    let line = format!("run mineopoly {entries} --sizes 15 --rounds 1 --seed 1 --out run");
    let standings = scratch.json(&line)["standings"].take();
    let field = |name: &str| -> Vec<_> { (0..3).map(|row| standings[row][name].clone()).collect() };
    assert_eq!(field("entry")[2], "rogue:idle_until=200");
    assert!(field("entry").contains(&json!("champion:effort=0.01")));
    let log = scratch.read("run/games.jsonl");
    let revisions = log.split("\"revision\":").skip(1).map(|rest| rest.split(',').next());
    assert_eq!(revisions.collect::<HashSet<_>>().len(), 3);
    assert_eq!(scratch.json(&line)["standings"], standings);

    let line = "compare mineopoly rogue.so rogue.so:idle_until=200 --sizes 15 --seed 1";
    scratch.joust(line).exits(0).says("rogue is stronger");
}

#[test]
fn a_key_that_is_never_read_gets_one_warning() {
    let scratch = rogue("play by_parameter");
    for flags in EVERY_WAY {
        let entries = "rogue.so:idle_until=1,idle_untill=2 miner:effort=1";
        let line = format!("match mineopoly {entries} --size 15 --games 4 {flags}");
        let Ran { err, .. } = scratch.joust(&line).exits(0);
        assert_eq!(err.matches("never read").count(), 2, "{err}");
        assert!(err.contains("the parameter idle_untill") && err.contains("the parameter effort"));
    }
}

#[test]
fn a_key_that_is_first_read_in_the_call_that_crashes_gets_none() {
    let scratch = Scratch::default();
    let connect = "-DBESIDE=static const char *(*const *services)(const char *); \
        void joust_services_v1(void *table) { services = table; }";
    scratch.c_entry("late.so", &[connect, "-DTURN=if (services[0](\"depth\")) abort(); return 8;"]);
    let ran = scratch.joust("match mineopoly late.so:depth=3 random --games 3").exits(0);
    assert!(ran.out.contains("SIGABRT") && !ran.err.contains("never read"), "{ran:?}");
}

#[test]
fn a_value_of_the_wrong_type_stops_the_command() {
    let scratch = rogue("play by_parameter");
    for flags in EVERY_WAY {
        let line = format!("match mineopoly rogue.so:idle_until=soon miner --games 4 {flags}");
        scratch.joust(&line).refuses("idle_until cannot be \"soon\": invalid digit");
    }
    for effort in ["0", "NaN", "lots"] {
        scratch.joust(&format!("run mineopoly miner champion:effort={effort}")).refuses("above 0");
    }
    let scratch = in_c();
    for (setting, reason) in [
        ("depth=1.5", "whole number"),
        ("depth=9999999999", "whole number"),
        ("greed=1x", "a number"),
        ("bold=yes", "true or false"),
    ] {
        scratch.joust(&format!("match musketeers c.so:{setting} random")).refuses(reason);
    }
}

#[test]
fn c_reads_parameters_asks_the_time_and_draws() {
    let scratch = in_c();
    assert_eq!(first_player(&scratch, "musketeers c.so random")["name"], "3 0.5 0 plain");
    for flags in ["", "--in-process"] {
        let entry = "c.so:depth=-7,greed=1e3,bold=true,style=é";
        let player =
            first_player(&scratch, &format!("musketeers {entry} random --cpu-limit 30.9 {flags}"));
        assert_eq!(player["name"], "-7 1000 1 é");
        let expected = json!({
            "turn": 0,
            "marks": [{"ink": "green", "tiles": "4,1"}],
            "paths": [{"ink": "white", "tiles": "4,0 4,1"}],
            "note": "8 moves, 30 whole seconds",
            "cut": false,
        });
        assert_eq!(player["drawings"][0], expected);
    }
}

#[test]
fn a_drawing_is_saved_by_turn_and_is_not_printing() {
    let scratch = rogue("play draw");
    let player = first_player(&scratch, "mineopoly rogue.so random --size 14");
    let expected = json!({
        "turn": 0,
        "marks": [{"ink": "yellow", "tiles": "3,10 -1,0"}],
        "paths": [{"ink": "blue", "tiles": "3,10 10,10"}],
        "note": "charge 80\n<b>",
        "cut": false,
    });
    assert_eq!((&player["drawings"][0], &player["printed"]), (&expected, &Value::Null));
    let turns = scratch.saved("g.json")["outcome"]["turns"].as_u64().unwrap();
    assert_eq!(player["drawings"].as_array().unwrap().len() as u64, turns);

    let in_process = first_player(&scratch, "mineopoly rogue.so random --size 14 --in-process");
    assert_eq!(in_process["drawings"], player["drawings"]);
    let late = first_player(&scratch, "mineopoly rogue.so random --size 14 --output-from 9");
    assert_eq!(late["drawings"][0], player["drawings"][9]);
    assert_eq!(late["drawing_gap"], json!([0, 8]));

    // Of these games, the later ones would share a worker.
    outcomes(&scratch, "rogue.so random", "");
    let last = scratch.saved("g-3.json");
    assert_eq!(last["players"][0]["drawings"].as_array().unwrap().len(), last["outcome"]["turns"]);

    scratch.joust("check mineopoly rogue.so").exits(0);
    scratch.joust("run mineopoly rogue.so random --sizes 10 --rounds 1 --out run").exits(0);
    assert!(!scratch.read("run/games.jsonl").contains("drawings"));
}

#[test]
fn nothing_is_drawn_unless_the_game_is_saved() {
    let scratch = rogue("play draw_in_vain");
    assert_eq!(scratch.game_of("rogue.so", "")["fault"], Value::Null);
    assert_holds(
        &scratch.game_of("rogue.so", "--save g.json")["fault"]["message"],
        "it is looked at",
    );
}

#[test]
fn an_entry_that_goes_by_its_time_uses_it_and_never_runs_out() {
    let scratch = rogue("play leave_time 9900");
    for flags in ["", "--keep-state"] {
        let flags = format!("--cpu-limit 10 {flags}");
        assert!(
            outcomes(&scratch, "rogue.so random", &flags)
                .iter()
                .all(|game| game["fault"].is_null())
        );
        for game in 0..4 {
            let used = scratch.saved(&format!("g-{game}.json"))["players"][0]["cpu_us"].as_u64();
            assert!(
                used >= Some(100_000),
                "game {game} got less than a limit of its own: {used:?}"
            );
        }
    }
    scratch.game_of("rogue.so", "--cpu-limit 10 --in-process");
}

#[test]
fn a_panic_in_the_host_honours_rust_backtrace() {
    let scratch = rogue("turn panic");
    for (flags, wish, is_shown) in [
        ("--in-process", "1", true),
        ("--in-process", "0", false),
        ("--unconfined --save g.json", "1", false),
    ] {
        let mut command = scratch.command(&format!("match mineopoly rogue.so random {flags}"));
        let Ran { err, .. } = Ran::from(command.env("RUST_BACKTRACE", wish)).exits(0);
        assert_eq!(
            err.contains("stack backtrace") && err.contains("turn_action"),
            is_shown,
            "{err}"
        );
    }
    assert_eq!(scratch.saved("g.json")["players"][0]["printed"], Value::Null);
}
