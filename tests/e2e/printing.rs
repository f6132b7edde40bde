//! Printing and names stay text, and change no game.

use joust_tests::Scratch;
use serde_json::json;

#[test]
fn printing_is_kept_by_turn_and_never_reaches_the_console() {
    let scratch = Scratch::default();
    for (when, turn) in [("load", 0), ("turn", 3)] {
        scratch.rogue("rogue.so", &format!("{when} say \x1b[31mpsst"));
        let ran =
            scratch.joust("match mineopoly rogue.so random --size 14 --save game.json").exits(0);
        assert!(!format!("{}{}", ran.out, ran.err).contains("psst"));
        assert_eq!(
            scratch.saved("game.json")["players"][0]["output"],
            json!([{ "turn": turn, "text": "\x1b[31mpsst" }])
        );
        scratch.joust("replay game.json --output").exits(0).says("| \u{fffd}[31mpsst");
        scratch.joust(&format!("replay game.json --turn {turn}")).exits(0).says("psst");
    }
}

#[test]
fn what_a_c_entry_printed_survives_its_crash() {
    let scratch = Scratch::default();
    scratch.c_entry("c.so", &[r#"-DTURN=static int turn; printf(turn ? "last\n" : "first"); if (turn++) abort(); return 8;"#]);
    scratch.game_of("c.so", "--save game.json");
    let output = json!([{ "turn": 0, "text": "first" }, { "turn": 1, "text": "last\n" }]);
    assert_eq!(scratch.saved("game.json")["players"][0]["output"], output);
}

#[test]
fn half_a_line_that_a_rust_entry_prints_through_c_is_kept_under_its_turn() {
    let scratch = Scratch::default();
    scratch.rogue("rogue.so", "turn say_in_c");
    scratch.game_of("rogue.so", "--save game.json");
    let output = json!([{ "turn": 3, "text": "psst" }]);
    assert_eq!(scratch.saved("game.json")["players"][0]["output"], output);
}

#[test]
fn an_entry_that_prints_100_mb_plays_the_same_moves() {
    let scratch = Scratch::default();
    scratch.game_of("miner", "--save quiet.json");
    for script in ["load flood 100000000", "turn flood 100000000", "always flood 1000000"] {
        scratch.rogue("rogue.so", script);
        scratch.game_of("rogue.so", "--save loud.json");
        let loud = scratch.saved("loud.json");
        assert_eq!(loud["actions"], scratch.saved("quiet.json")["actions"], "{script}");
        assert_eq!(loud["players"][0]["output"][0]["cut"], true);
        assert!(
            loud["players"][0]["printed"].as_u64() > Some(90_000_000)
                && scratch.read("loud.json").len() < 150_000
        );
    }
}

#[test]
fn printing_in_process_stays_out_of_the_results() {
    let scratch = Scratch::default();
    scratch.rogue("rogue.so", "turn say psst");
    let ran = scratch.joust("match mineopoly rogue.so random --in-process --json").exits(0);
    assert_eq!((ran.json()["winner"].as_u64(), ran.err.as_str()), (Some(0), "psst"));
}

#[test]
fn a_run_marks_printers_and_no_printing_disqualifies_them() {
    let scratch = Scratch::default();
    scratch.rogue("loud.so", "turn say psst");
    let line = "run mineopoly loud.so miner random --rounds 1 --sizes 14 --seed 1 --out run";
    scratch.joust(line).exits(0).says("prints");
    let strict = scratch.json(&format!("{line} --no-printing"));
    assert_eq!(
        json!([strict["games"], strict["played"], strict["disqualified"][0]["entry"]]),
        json!([2, 0, "loud"])
    );
    let credit: Vec<_> = strict["standings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| json!([row["entry"], row["extra_credit"]]))
        .collect();
    assert_eq!(credit, [json!(["miner", 10.0]), json!(["random", 6.25])]);
    assert_eq!(scratch.json(line)["games"], 2, "the rule stays with the run");
    assert_eq!(scratch.json(&format!("{line} --allow-printing"))["games"], 6);

    scratch.rogue("hog.so", "turn hog");
    let crashed = scratch.json("run mineopoly hog.so random --rounds 1 --sizes 14 --no-printing");
    assert_eq!(crashed["disqualified"], json!([]), "the runtime's last words are not the entry's");
}

#[test]
fn hostile_names_stay_text() {
    let scratch = Scratch::default();
    scratch.rogue("in/huge.so", "play named huge");
    scratch.rogue("in/@file\x1b[2J.so", "play named =SUM(1,\"2\")");
    let line = "run mineopoly in --rounds 1 --sizes 14 --csv standings.csv";
    let table =
        joust_tests::Ran::from(scratch.command(line).env("CLICOLOR_FORCE", "1")).exits(0).out;
    let csv = scratch.read("standings.csv");
    for text in [&table, &csv] {
        assert!(
            text.len() < 3000 && text.chars().all(|c| c == '\n' || !c.is_control()),
            "{text:?}"
        );
    }
    assert!(csv.contains("\"'@file\u{fffd}[2J\",\"'=SUM(1,\"\"2\"\")\""), "{csv}");
}
