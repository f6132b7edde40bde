//! `match` over many games: which it plays, and how it sums them up.

use joust_tests::{Scratch, assert_holds};
use serde_json::{Value, json};

fn games(scratch: &Scratch, arguments: &str) -> Vec<Value> {
    scratch.joust(&format!("match {arguments} --json")).exits(0).json_lines()
}

#[test]
fn one_command_builds_plays_and_writes_the_page() {
    let scratch = Scratch::default();
    scratch.joust("new mineopoly digger --lang c").exits(0);
    let line = "joust match mineopoly . miner --size 10 --seed 1";
    let script =
        format!("cd digger; {line} --html a.html --save a.json; joust replay a.json --html b.html");
    scratch.shell(&script).exits(0);
    assert!(scratch.read("digger/a.html").contains("digger"));
    assert_eq!(scratch.read("digger/a.html"), scratch.read("digger/b.html"));
}

#[test]
fn each_game_gets_a_page_with_its_printing() {
    let scratch = Scratch::default();
    scratch.rogue("rogue.so", "turn say psst");
    let ran =
        scratch.joust("match mineopoly rogue.so miner --size 10 --swap --html g.html").exits(0);
    assert_eq!(ran.err, "");
    assert!(["g-0.html", "g-1.html"].iter().all(|page| scratch.read(page).contains("psst")));
}

#[test]
fn each_seed_is_played_on_each_size_from_each_seat() {
    let scratch = Scratch::default();
    let played =
        games(&scratch, "mineopoly miner random --games 2 --sizes 12,10,12 --swap --seed 5");
    let starts: Vec<_> = played
        .iter()
        .map(|game| json!([game["seed"], game["start"]["size"], game["swapped"]]))
        .collect();
    let mut expected = Vec::new();
    for seed in ["5", "6"] {
        for size in [10, 12] {
            expected.extend([false, true].map(|swapped| json!([seed, size, swapped])));
        }
    }
    assert_eq!(starts, expected);
    let alone = scratch.json("match mineopoly random miner --size 12 --seed 6");
    assert_eq!([&played[7]["scores"], &played[7]["turns"]], [&alone["scores"], &alone["turns"]]);
    assert_eq!(alone["summary"], Value::Null);
}

#[test]
fn the_summary_adds_up_the_games_from_the_first_entrys_side() {
    let scratch = Scratch::default();
    scratch.rogue("slow.so", "play idle_percent 10");
    let line = "mineopoly slow.so miner --games 5 --sizes 10,14 --swap --seed 1";
    let played = games(&scratch, line);
    assert_eq!(played.iter().position(|game| game.get("summary").is_some()), Some(19));
    let summary = &played[19]["summary"];
    let margin = |game: &Value| {
        let [red, blue] = [0, 1].map(|seat| game["scores"][seat].as_i64().unwrap());
        if game["swapped"] == true { blue - red } else { red - blue }
    };
    for (row, field, wanted) in [
        (summary, "/fault", Value::Null),
        (&summary["by_seat"][1], "/swapped", true.into()),
        (&summary["by_size"]["14"], "/start/size", 14.into()),
    ] {
        let part: Vec<_> =
            played.iter().filter(|game| game.pointer(field) == Some(&wanted)).collect();
        let mean = |of: &dyn Fn(&Value) -> i64| {
            part.iter().map(|game| of(game)).sum::<i64>() as f64 / part.len() as f64
        };
        assert_eq!(row["games"], part.len());
        assert_eq!(row["win_rate"], mean(&|game| (margin(game) > 0).into()));
        assert_eq!(row["mean_margin"], mean(&margin));
        assert_eq!(row["mean_turns"], mean(&|game| game["turns"].as_i64().unwrap()));
        let rates =
            ["win_rate_low", "win_rate", "win_rate_high"].map(|key| row[key].as_f64().unwrap());
        assert!(rates.is_sorted() && rates[0] < rates[2], "{row}");
    }
    let cpu = &summary["cpu"];
    assert_eq!(cpu["limit_seconds"], 2.0);
    let [mean, most] = ["mean_seconds", "most_seconds"].map(|key| cpu[key][0].as_f64().unwrap());
    assert!(0.0 < mean && mean <= most, "{cpu}");

    let mut margins: Vec<_> = played.iter().map(margin).collect();
    margins.sort_unstable();
    let losses = summary["worst_losses"].as_array().unwrap();
    assert_eq!(
        losses.iter().map(|loss| loss["margin"].as_i64().unwrap()).collect::<Vec<_>>(),
        margins[..3]
    );
    for loss in losses {
        let again =
            scratch.shell(&format!("{} --json", loss["reproduce"].as_str().unwrap())).json();
        assert_eq!(again["scores"], played[loss["game"].as_u64().unwrap() as usize]["scores"]);
    }
    let text = scratch.joust(&format!("match {line}")).says("slow used ").says("of the limit").out;
    scratch.shell(text.split_once("To watch the worst: ").unwrap().1).exits(0);
    assert!(scratch.path("game.html").exists());
    assert_eq!(games(&scratch, &format!("{line} --in-process"))[19]["summary"]["cpu"], Value::Null);
}

#[test]
fn a_forfeit_after_a_swap_is_its_authors() {
    let scratch = Scratch::default();
    scratch.rogue("rogue.so", "turn panic");
    let last = games(&scratch, "mineopoly rogue.so miner --size 10 --swap --seed 1").remove(1);
    assert_holds(&last["fault"]["reproduce"], "mineopoly miner rogue.so --seed 1");
    assert_eq!(last["summary"]["forfeits"], json!([2, 0]));
    assert_eq!(last["summary"]["worst_losses"][0]["forfeit"], true);
}

#[test]
fn one_game_played_many_times_is_named_and_openings_vary_it() {
    let scratch = Scratch::default();
    let line = "match musketeers greedy greedy --games 20 --seed 1 --json";
    let same = scratch.joust(line).exits(0);
    assert!(same.err.contains("one game, played 20 times") && same.err.contains("--openings"));
    let summary = same.json_lines()[19]["summary"].take();
    assert_eq!(json!([summary["distinct_games"], summary["win_rate_low"]]), json!([1, null]));

    let varied = scratch.joust(&format!("{line} --openings")).exits(0);
    assert_eq!(varied.err, "");
    let varied = varied.json_lines();
    assert_eq!(varied[19]["summary"]["distinct_games"], 20);
    let position = varied[7]["start"]["position"].as_str().unwrap();
    let alone =
        scratch.json(&format!("match musketeers greedy greedy --seed 8 --position {position}"));
    assert_eq!(alone, varied[7]);
}

#[test]
fn no_flag_is_ignored() {
    let scratch = Scratch::default();
    for (arguments, cause) in [
        ("mineopoly miner miner --openings", "has no openings"),
        ("musketeers greedy greedy --sizes 10", "takes no size"),
        ("mineopoly miner miner --sizes 10,9", "not 9"),
        ("mineopoly miner miner --sizes 10 --size 12", "cannot be used with"),
        ("musketeers greedy greedy --openings --board b.txt", "cannot be used with"),
        ("mineopoly miner miner --swap --keep-state", "cannot be used with"),
        ("mineopoly miner miner --output-from 5", "--save"),
        ("mineopoly miner miner --html a.html --format course", "--save"),
        ("mineopoly miner miner --html nowhere/a.html", "its folder does not exist"),
        ("mineopoly miner miner --swap --html a --save a", "writes something else"),
    ] {
        assert_eq!(scratch.joust(&format!("match {arguments}")).refuses(cause).out, "");
    }
    let ran = scratch.joust("match musketeers greedy random --jobs 2").exits(0);
    assert!(ran.err.contains("--jobs has no effect"), "{}", ran.err);
}
