//! Saving games, and reading them as people save them.

use joust_tests::{Scratch, data, json_lines, utf16};
use serde_json::{Value, json};

/// A course replay in which both players sell, with its final state.
fn reference_game() -> (String, Value) {
    let game =
        json_lines(&std::fs::read_to_string(data("mineopoly/games.jsonl")).unwrap()).remove(0);
    (
        game["replay"].as_str().unwrap().into(),
        game["states"].as_array().unwrap().last().unwrap().clone(),
    )
}

#[test]
fn a_course_replay_opens_however_it_was_saved() {
    let scratch = Scratch::default();
    let (text, end) = reference_game();
    let marked = format!("\u{feff}{text}");
    let variants = [
        text.clone().into_bytes(),
        text.replace("\r\n", "\n").into(),
        text.replace("\r\n", "\r").into(),
        format!("\n\n{}\n\n", text.replace("\r\n", " \t\n\n  ")).into(),
        format!("{},\nnotes after the fourth line", text.replace(',', ",\t ")).into(),
        text.replace(',', "\t").into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&text, u16::to_le_bytes),
        marked.into(),
    ];
    for (number, bytes) in variants.iter().enumerate() {
        scratch.write("game.txt", bytes);
        assert_eq!(scratch.json("replay game.txt"), end, "variant {number}");
    }
}

#[test]
fn an_empty_list_or_a_high_code_means_nothing() {
    let scratch = Scratch::default();
    for (text, red_y, blue_y) in
        [("14\n1\n\n0", 10, 11), ("14\n1\n0\n", 11, 10), ("14\n1\n9,99999999999,1\n\n", 9, 10)]
    {
        scratch.write("game.txt", text);
        let end = scratch.json("replay game.txt");
        assert_eq!(
            [&end["turn"], &end["red"]["y"], &end["blue"]["y"]],
            [1000, red_y, blue_y],
            "{text:?}"
        );
    }
}

#[test]
fn a_wrong_file_gets_its_line_and_cause() {
    let scratch = Scratch::default();
    let cases: [(&[u8], &str); 10] = [
        (b"", "it is empty"),
        (b"9\n1\n0\n0", "line 1: a Mine-opoly board's size is 10 to 256, not 9"),
        (b"14\nseed\n0\n0", "line 2: expected the seed"),
        (b"14\n1\n0,1", "line 2: two lines of actions should follow"),
        (b"14\n1\n0,x\n0", "line 3: action 2 is \"x\""),
        (b"14\n1\n0\n-1,0", "line 4: action 1 is \"-1\""),
        (b"14\n1\n\xff\xfe", "line 3: this is not UTF-8"),
        (b"{\"format\":\"joust-replay\",\"version\":2}", "version 2 of joust-replay"),
        (b"{\"a\":1}", "no joust-replay file"),
        (b"GUARD\nOOOO_\nOOOOX\nOOXOO\nOOOOO\nXOOOO", "this is a board"),
    ];
    for (bytes, cause) in cases {
        scratch.write("wrong.txt", bytes);
        scratch.joust("replay wrong.txt").refuses(cause).refuses("wrong.txt");
    }
    scratch.joust("replay /dev/zero").refuses("over 4 MiB");
    scratch.joust("replay missing.txt").refuses("missing.txt: No such file");
}

#[test]
fn a_saved_game_replays_to_its_result_in_both_formats() {
    let scratch = Scratch::default();
    let played = scratch.json("match mineopoly miner random --size 14 --seed -5 --save game.json");
    let end = scratch.json("replay game.json");
    assert_eq!([&end["turn"], &end["red"]["score"]], [&played["turns"], &played["scores"][0]]);
    assert_eq!(scratch.json("replay game.json --turn 5000"), end);
    assert_eq!(scratch.json("replay game.json --turn 7")["turn"], 7);

    scratch.json("replay game.json --save course.txt --format course");
    assert!(scratch.read("course.txt").starts_with("14\r\n-5\r\n"));
    assert_eq!(scratch.read("course.txt").split("\r\n").count(), 4);
    assert_eq!(scratch.json("replay course.txt"), end);
    scratch.joust("replay course.txt --watch").exits(0).says("turn 0 of").says("red won");
}

#[test]
fn each_game_of_a_series_is_saved() {
    let scratch = Scratch::default();
    let games = scratch
        .joust("match musketeers random random --games 2 --seed 8 --save g.json --json")
        .exits(0);
    for (game, line) in games.json_lines().iter().enumerate() {
        assert_eq!(line["seed"], (8 + game).to_string());
        assert_eq!(scratch.json(&format!("replay g-{game}.json"))["turn"], line["turns"]);
    }
}

#[test]
fn a_replay_whose_result_was_edited_is_refused() {
    let scratch = Scratch::default();
    scratch.json("match mineopoly miner random --size 14 --seed 1 --save game.json");
    let mut replay: Value = serde_json::from_str(&scratch.read("game.json")).unwrap();
    replay["record"]["outcome"]["scores"] = json!([9999, 0]);
    scratch.write("game.json", replay.to_string());
    scratch.joust("replay game.json").refuses("not what its actions give");
}
