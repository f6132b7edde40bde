//! Games that share a worker come out as they do alone.

use joust_tests::Scratch;
use joust_tests::bouts::{GAMES, RARELY_LATER, faults, played, same_either_way};
use serde_json::Value;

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
