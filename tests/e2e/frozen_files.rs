//! Files that version 1 wrote still open, whole, and say the same.
//!
//! If one of these fails, mend the host: `tests/frozen` is never updated.

use joust_tests::{Scratch, root};
use serde_json::Value;

/// A folder with a game's frozen run and replay, and what version 1 answered to commands on them.
fn frozen(game: &str) -> (Scratch, Value) {
    let scratch = Scratch::default();
    let read = |name: &str| {
        std::fs::read(root().join("tests/frozen/files").join(game).join(name)).unwrap()
    };
    scratch.write("run/games.jsonl", read("games.jsonl"));
    scratch.write("replay.json", read("replay.json"));
    (scratch, serde_json::from_slice(&read("answers.json")).unwrap())
}

/// JSON may gain fields, and a `reproduce` line its revisions, but both keep what they had.
#[track_caller]
fn assert_keeps(now: &Value, then: &Value, path: &str) {
    match (now, then) {
        (Value::Object(_), Value::Object(fields)) => {
            for (name, then) in fields {
                assert_keeps(
                    now.get(name).unwrap_or_else(|| panic!("{path}.{name} is gone")),
                    then,
                    &format!("{path}.{name}"),
                );
            }
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            now.iter()
                .zip(then)
                .for_each(|(now, then)| assert_keeps(now, then, &format!("{path}[]")));
        }
        (Value::String(now), Value::String(then)) if path.ends_with(".reproduce") => {
            assert_eq!(now.split(" --revisions ").next(), Some(&**then), "{path}");
        }
        _ => assert_eq!(now, then, "{path}"),
    }
}

#[test]
fn version_1_runs_and_replays_give_the_same_answers() {
    for game in ["mineopoly", "musketeers"] {
        let (scratch, answers) = frozen(game);
        assert!(answers.as_object().unwrap().len() >= 5);
        for (command, then) in answers.as_object().unwrap() {
            let now = scratch.joust(&format!("{command} --json")).exits(0).json_lines();
            assert_keeps(&now.into(), then, command);
        }
        for stored in answers["games run"].as_array().unwrap() {
            let end =
                scratch.json(&format!("replay run --game {}", stored["id"].as_str().unwrap()));
            assert_eq!(end["turn"], stored["turns"]);
        }
    }
}

#[test]
fn a_version_1_run_resumes() {
    for (game, sizes) in [("mineopoly", 2), ("musketeers", 1)] {
        let (scratch, _) = frozen(game);
        scratch.copy_library(&format!("{game}_random"), "newcomer.so");
        let resumed = scratch.json(&format!("run {game} random newcomer.so --out run"));
        assert_eq!([&resumed["played"], &resumed["missing"]], [2 * 3 * sizes, 0]);
        assert_eq!(resumed["seed"], "1");
    }
}
