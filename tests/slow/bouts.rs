//! Every way to fail in a bout, against the same games played alone.

use joust_tests::Scratch;
use joust_tests::bouts::{RARELY_LATER, faults, played};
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
