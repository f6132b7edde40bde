//! Games that share a worker come out as they do alone.

use joust_tests::bouts::{GAMES, RARELY_FIRST, RARELY_LATER, faults, played, without_times};
use joust_tests::{Scratch, json_lines};
use serde_json::Value;

/// Plays `script` against `miner` in bouts and alone, checks that nothing differs, and gives the
/// games and the log of the bouts.
#[track_caller]
fn same_either_way(scratch: &Scratch, script: &str, flags: &str) -> (Vec<Value>, String) {
    scratch.rogue("rogue.so", script);
    let (alone, log) = played(scratch, "rogue.so miner", &format!("{flags} --bout-size 1"));
    assert!(!log.contains("bout of"), "{log}");
    let (together, log) = played(scratch, "rogue.so miner", &format!("{flags} --jobs 1"));
    for (alone, together) in alone.iter().zip(&together) {
        assert_eq!(alone, together, "{script}");
    }
    assert!(log.contains("a bout of") && !log.contains("miner broke"), "{script}: {log}");
    (together, log)
}

#[test]
fn each_game_has_its_own_statics_and_randomness() {
    let scratch = Scratch::default();
    for script in ["play by_statics", "play by_system_random", "rarely panic"] {
        let (games, log) = same_either_way(&scratch, script, &format!("--seed {RARELY_LATER}"));
        assert!(!log.contains("broke"), "{script}: {log}");
        let flags = format!("--seed {RARELY_LATER} --bout-size 3 --jobs 3");
        assert_eq!(games, played(&scratch, "rogue.so miner", &flags).0);
    }
}

#[test]
fn each_game_has_its_own_floating_point_settings() {
    let scratch = Scratch::default();
    let (games, log) = same_either_way(&scratch, "play with_own_rounding", "--seed 1");
    assert!(faults(&games).is_empty() && !log.contains("broke"), "{log}");
}

#[test]
fn an_opponent_that_never_began_is_not_troubled() {
    let scratch = Scratch::default();
    scratch.rogue("rogue.so", "play panic_in_a_bout");
    let (games, log) = played(&scratch, "rogue.so miner", "--seed 1 --jobs 1");
    assert!(
        faults(&games).len() > 10 && !log.contains("broke") && !log.contains("warning"),
        "{log}"
    );
}

#[test]
fn printing_is_filed_under_its_own_game_and_turn() {
    let scratch = Scratch::default();
    let (games, _) =
        same_either_way(&scratch, "rarely say psst", &format!("--seed {RARELY_LATER}"));
    let printers = games.iter().filter(|game| game["players"][0]["output"][0]["turn"] == 3);
    assert!((1..5).contains(&printers.count()));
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
fn breaking_a_bout_takes_back_no_answer() {
    let scratch = Scratch::default();
    let actions = |script: &str| {
        scratch.rogue("rogue.so", script);
        let (games, _) = played(&scratch, "rogue.so miner", "--seed 1 --jobs 1");
        games.into_iter().map(|mut game| game["actions"].take()).collect::<Vec<_>>()
    };
    let [cheated, as_answered] = ["play second_chance 40", "play idle_until 40"].map(actions);
    // The first game is played alone, and the last copy cannot tell that it is not.
    assert_eq!(cheated[1..GAMES - 1], as_answered[1..GAMES - 1]);
    assert_ne!(cheated[0], as_answered[0]);
}

#[test]
fn breaking_a_bout_buys_no_time() {
    let scratch = Scratch::default();
    scratch.rogue("rogue.so", "play think_twice 250000");
    let line = "match mineopoly rogue.so miner --size 14 --games 3 --jobs 1 --cpu-limit 0.4 --seed 1 --json";
    let kinds = |flag: &str| -> Vec<_> {
        let games = scratch.joust(&format!("{line} {flag}")).exits(0).json_lines();
        games.into_iter().map(|mut game| game["fault"]["kind"].take()).collect()
    };
    assert_eq!(kinds("--bout-size 1"), [Value::Null, Value::Null, Value::Null]);
    assert_eq!(kinds("")[1], "timeout");
}

#[test]
fn an_entry_that_reads_the_clock_gets_a_worker_for_each_game() {
    let scratch = Scratch::default();
    let (_, log) = same_either_way(&scratch, "turn look_at_the_clock", "--seed 1");
    assert!(log.contains("rogue broke a bout"), "{log}");
}

#[test]
fn no_flood_in_a_bout_makes_the_host_grow() {
    let scratch = Scratch::default();
    for deed in ["huge_length", "endless_garbage", "flood 30000000"] {
        scratch.rogue("rogue.so", &format!("rarely {deed}"));
        let flags =
            format!("--seed {RARELY_LATER} --games {GAMES} --size 14 --cpu-limit 60 --jobs 1 -vv");
        let in_48_mib = format!("ulimit -Sd 49152; joust match mineopoly rogue.so miner {flags}");
        assert!(scratch.shell(&in_48_mib).exits(0).err.contains("rogue broke a bout"));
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
