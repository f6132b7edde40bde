//! Saving games, and reading them as people save them.

mod situations;

use joust_tests::{Ran, Scratch, data, json_lines, utf16};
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
        (b"{\"format\":\"joust-replay\",\"version\":9}", "version 9 of joust-replay"),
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

#[test]
fn a_turn_picks_the_printing_and_opens_the_page() {
    let scratch = Scratch::default();
    scratch.rogue("rogue.so", "turn say psst");
    scratch.json("match mineopoly rogue.so miner --size 10 --seed 1 --save game.json");
    let ran = scratch.joust("replay game.json --output --turn 3 --html game.html").says("psst");
    assert_eq!(ran.err, "");
    assert!(scratch.read("game.html").contains("data-turn=\"3\""));
    scratch.joust("replay game.json --output --turn 4").says("No printing was captured at turn 4");
    assert_eq!(scratch.json("replay game.json --output --turn 2")["output"], json!([]));
}

#[test]
fn an_animation_fits_its_window_with_the_scores_and_both_robots() {
    let scratch = Scratch::default();
    scratch
        .rogue("an_entry_with_a_name_that_is_far_too_long_for_a_title.so", "play idle_percent 1");
    for (size, columns, rows) in [(32, 80, 24), (12, 80, 24), (20, 60, 40), (64, 100, 30)] {
        let players = "an_entry_with_a_name_that_is_far_too_long_for_a_title.so blocker";
        scratch.json(&format!("match mineopoly {players} --size {size} --seed 1 --save game.json"));
        let from = scratch.json("replay game.json")["turn"].as_u64().unwrap() - 40;
        let mut watch = scratch.command(&format!("replay game.json --watch --turn {from}"));
        watch.env("COLUMNS", columns.to_string()).env("LINES", rows.to_string());
        let shown = Ran::from(&mut watch).exits(0).out;
        let frames: Vec<_> = shown.split_inclusive("\n\nMine-opoly").collect();
        assert_eq!(frames.len(), 41);
        for frame in &frames[..40] {
            let lines: Vec<_> = frame.trim_end_matches("Mine-opoly").trim_end().lines().collect();
            assert!(
                lines.len() < rows && lines.iter().all(|line| line.chars().count() <= columns),
                "{frame}"
            );
            // Each robot's sign stands by its score, and on the board.
            assert!(['@', '&'].iter().all(|&robot| frame.matches(robot).count() >= 2), "{frame}");
            assert_eq!(frame.matches(" points").count(), 2);
        }
    }
}

#[test]
fn a_turn_shows_its_drawing_and_its_note_as_text() {
    let scratch = Scratch::default();
    scratch.json("match mineopoly miner random --size 10 --seed 1 --save game.json");
    let mut replay: Value = serde_json::from_str(&scratch.read("game.json")).unwrap();
    let marks = json!([{"ink": "red", "tiles": "1,2 255,255"}]);
    let note = "go\x1b[2J\nNext, x";
    let drawing = json!({"turn": 5, "marks": marks, "paths": [], "note": note, "cut": true});
    replay["record"]["players"][1]["drawings"] = json!([drawing]);
    scratch.write("game.json", replay.to_string());
    scratch.joust("replay game.json --turn 5").says(
        "random (blue) marked 2 tiles and noted (not all of it was kept):\n  | go\u{fffd}[2J\n  | Next, x\n",
    );
    let drawn = scratch.json("replay game.json --turn 5")["drawings"][0].take();
    assert_eq!(json!([drawn["seat"], drawn["marks"], drawn["note"]]), json!([1, marks, note]));
    assert_eq!(scratch.json("replay game.json --turn 6").get("drawings"), None);
    scratch.write("game.json", replay.to_string().replace("255,255", "-1,1e9"));
    scratch.joust("replay game.json").refuses("a drawing's tiles are written like");
}

#[test]
fn the_moves_that_threw_away_a_win_are_those_that_solve_finds() {
    let scratch = Scratch::default();
    let judged =
        |line: &str| Ran::from(scratch.command(line).env_remove("JOUST_NO_SOLVE")).exits(0);
    // With few guards the solver needs no table.
    let play = "match musketeers random random --position guard/X_O_O/_OO_O/O_X_O/_O_O_/O__OX";
    let mut seats = Vec::new();
    for seed in 0..4 {
        let game = scratch.json(&format!("{play} --seed {seed} --save game.json"));
        let turns = game["turns"].as_u64().unwrap() as usize;
        let states: Vec<_> = (0..=turns)
            .map(|turn| scratch.json(&format!("replay game.json --turn {turn}")))
            .collect();
        let mut files = Vec::new();
        for (turn, state) in states.iter().enumerate() {
            let side = if state["to_move"] == "guards" { "GUARD" } else { "MUSKETEER" };
            let rows: Vec<String> = serde_json::from_value(state["board"].clone()).unwrap();
            files.push(format!("{turn}.txt"));
            scratch.write(&files[turn], format!("{side}\n{}", rows.join("\n")));
        }
        let solved = scratch.joust(&format!("solve {} --json", files.join(" "))).json_lines();
        let mistake = |turn: usize| {
            let (played, winning) =
                (&states[turn + 1]["last_move"], &solved[turn]["winning_moves"]);
            let seat = u8::from(states[turn]["to_move"] == "guards");
            json!({"turn": turn, "seat": seat, "move": played, "winning_moves": winning})
        };
        let turned =
            (0..turns).filter(|&turn| solved[turn]["winner"] != solved[turn + 1]["winner"]);
        let expected: Vec<_> = turned.map(mistake).collect();
        assert_eq!(judged("replay game.json --json").json()["mistakes"], json!(expected));
        assert_eq!(states[turns].get("mistakes"), None);
        for mistake in expected {
            let (turn, played) = (&mistake["turn"], mistake["move"].as_str().unwrap());
            let at_turn = format!("replay game.json --turn {turn}");
            assert_eq!(judged(&format!("{at_turn} --json")).json()["mistakes"], json!([mistake]));
            for line in [&at_turn, "replay game.json"] {
                judged(line)
                    .says(&format!("At turn {turn}, "))
                    .says(&format!("a win with {played}; "));
            }
            seats.push(mistake["seat"].clone());
        }
    }
    assert!(seats.contains(&0.into()) && seats.contains(&1.into()), "{seats:?}");

    scratch.json("match musketeers greedy random --seed 1 --save game.json");
    judged("replay game.json --turn 0").says("leave out --turn to judge them all");
    scratch.joust("replay game.json").says("no guard is in reach of the musketeers");
}
