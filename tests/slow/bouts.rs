//! Games that share a worker come out as they do alone, in every command and however they fail.

use joust_tests::bouts::{
    RARELY_FIRST, RARELY_LATER, faults, played, same_either_way, without_times,
};
use joust_tests::{Scratch, json_lines};
use serde_json::Value;

#[test]
fn a_failure_in_one_game_is_that_games_alone() {
    let scratch = Scratch::default();
    for (deed, kind) in [
        ("abort", "crash"),
        ("exit", "exit"),
        ("spin", "timeout"),
        ("sleep", "timeout"),
        ("hog", "out_of_memory"),
        ("recurse", "stack_overflow"),
        ("create_file made", "forbidden_call"),
        ("spawn made", "forbidden_call"),
        ("thread", "forbidden_call"),
        ("garbage", "protocol"),
        ("huge_length", "protocol"),
        ("early_answer 1", "protocol"),
        ("close", "protocol"),
    ] {
        scratch.rogue("rogue.so", &format!("rarely {deed}"));
        let time = if kind == "timeout" { "--cpu-limit 0.4" } else { "" };
        let flags = format!("--seed {RARELY_LATER} {time}");
        let outcomes = |games: Vec<Value>| -> Vec<_> {
            games.iter().map(|game| (game["outcome"].clone(), game["actions"].clone())).collect()
        };
        let (together, log) = played(&scratch, "rogue.so miner", &format!("{flags} --jobs 1"));
        assert!(
            log.contains("rogue broke a bout") && !log.contains("miner broke"),
            "{deed}: {log}"
        );
        let failed = faults(&together);
        assert!((1..5).contains(&failed.len()) && failed[0] == kind, "{deed}: {failed:?}");
        let (alone, _) = played(&scratch, "rogue.so miner", &format!("{flags} --bout-size 1"));
        assert_eq!(outcomes(together), outcomes(alone), "{deed}");
        assert!(!scratch.path("made").exists());
    }
}

#[test]
fn the_limits_are_those_of_each_game() {
    let scratch = Scratch::default();
    for (script, limit) in [
        ("mostly think 160000", "--cpu-limit 0.3"),
        ("mostly hold 40", "--memory-limit 64"),
        ("mostly hold_or_panic 40", "--memory-limit 64"),
    ] {
        let flags = format!("--seed {RARELY_FIRST} {limit}");
        let (games, log) = same_either_way(&scratch, script, &flags);
        assert!(faults(&games).is_empty() && log.contains("rogue broke a bout"), "{script}: {log}");
    }
}

#[test]
fn a_run_stores_the_same_games_and_concedes_the_same() {
    let scratch = Scratch::default();
    scratch.rogue("statics.so", "play by_statics");
    scratch.rogue("picky.so", "play hang_on_size 15");
    scratch.rogue("loud.so", "rarely say psst");
    scratch.c_entry("c.so", &["-DTURN=return rand() % 4;"]);
    let stored = |entries: &str, flag: &str| {
        scratch.json(&format!(
            "run mineopoly {entries} --sizes 14,15 --rounds 3 --seed 1 --out run {flag}"
        ));
        let mut games = json_lines(&scratch.read("run/games.jsonl"));
        std::fs::remove_dir_all(scratch.path("run")).unwrap();
        games.retain(|line| line["type"] == "game");
        games.sort_by_key(|game| game["id"].to_string());
        games.iter_mut().map(|game| without_times(game["record"].take())).collect::<Vec<_>>()
    };
    for (entries, games, concessions) in
        [("statics.so loud.so c.so", 36, 0), ("statics.so picky.so --cpu-limit 0.3", 12, 2)]
    {
        let alone = stored(entries, "--bout-size 1");
        let conceded = alone.iter().filter(|game| game["outcome"]["fault"]["conceded"] == true);
        assert_eq!((alone.len(), conceded.count()), (games, concessions));
        assert_eq!(stored(entries, ""), alone);
    }
}

#[test]
fn compare_and_grade_give_the_same_answers() {
    let scratch = Scratch::default();
    scratch.rogue("weaker.so", "play idle_percent 8");
    scratch.rogue("late.so", "on_sold_inventory panic");
    for line in [
        "compare mineopoly weaker.so miner --sizes 14 --seed 1",
        "compare musketeers greedy random --seed 1",
        "grade mineopoly weaker.so late.so --games 10 --seed 1",
    ] {
        let [alone, together] =
            ["--bout-size 1", "-vv"].map(|flag| scratch.joust(&format!("{line} --json {flag}")));
        assert!(together.err.contains("a bout of"), "{line}");
        assert_eq!(alone.json_lines(), together.json_lines());
    }
}
