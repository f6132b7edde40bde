use joust_tests::{Scratch, root};
use serde_json::{Value, json};

use super::{FLAGS, assert_has, files, words};

fn ranks_of(scratch: &Scratch, folder: &str, id: &str) -> Value {
    let history: Value =
        serde_json::from_str(&scratch.read(&format!("{folder}/history.json"))).unwrap();
    history["nights"]
        .as_array()
        .unwrap()
        .iter()
        .map(|night| night["places"][id]["rank"].clone())
        .collect()
}

#[test]
fn each_new_final_result_is_one_night_whatever_is_repeated_or_killed() {
    let scratch = Scratch::default();
    let run = format!("run mineopoly in {FLAGS} --out run --title Spring");
    let standings = || {
        scratch.json("report run --html site");
        words(&scratch.read("site/index.html"))
    };
    scratch.rogue("in/s01.so", "turn panic");
    scratch.rogue("in/s02.so", "play idle_from 0");
    scratch.json(&run);
    scratch.json(&run);
    assert_eq!(ranks_of(&scratch, "run", "s01"), json!([2]));
    assert!(standings().contains("Spring") && !standings().contains('▲'));

    let first_night = scratch.read("run/history.json");
    scratch.rogue("in/s01.so", "play nothing");
    scratch.rogue("in/s03.so", "turn panic");
    scratch.json(&run);
    let moves = ["1▲1", "2▼1", "3new"];
    assert_has(&standings(), &moves);

    // Killed after its last game, and then before that.
    scratch.write("run/history.json", &first_night);
    assert_has(&standings(), &moves);
    let log = scratch.read("run/games.jsonl");
    scratch.write("run/games.jsonl", &log[..log.len() - 9]);
    assert!(!standings().contains('▲'));
    scratch.json(&run);
    let site = (standings(), files(&scratch, "site"));
    scratch.json(&run);
    assert!(site == (standings(), files(&scratch, "site")));
    assert_eq!(ranks_of(&scratch, "run", "s01"), json!([2, 1]));

    scratch.json("merge run --out copy");
    assert_eq!(scratch.read("copy/history.json"), scratch.read("run/history.json"));
    scratch.write("run/history.json", &first_night[..40]);
    scratch.joust(&run).refuses("run/history.json").refuses("delete it and lose");
}

#[test]
fn the_history_outlasts_the_games_of_an_earlier_seed_or_limit() {
    let scratch = Scratch::default();
    scratch.rogue("in/s01.so", "turn panic");
    scratch.rogue("in/s02.so", "play idle_from 0");
    scratch.json(&format!("run mineopoly in {FLAGS} --out run"));
    scratch.shell("mkdir run/earlier-1; mv run/games.jsonl run/earlier-1").exits(0);
    scratch.rogue("in/s01.so", "play nothing");
    scratch.json("run mineopoly in --sizes 10 --rounds 1 --seed 2 --cpu-limit 3 --out run");
    assert_eq!(ranks_of(&scratch, "run", "s01"), json!([2, 1]));
}

#[test]
fn a_shard_has_no_history_and_its_merge_has() {
    let scratch = Scratch::default();
    for shard in 1..=2 {
        scratch
            .json(&format!("run mineopoly miner random {FLAGS} --shard {shard}/2 --out s{shard}"));
        assert!(!scratch.path(format!("s{shard}/history.json")).exists());
    }
    scratch.json("merge s1 s2 --out all");
    scratch.json("merge s1 s2 --out all");
    assert_eq!(ranks_of(&scratch, "all", "miner"), json!([1]));
}

/// If this fails, mend the host: `tests/frozen` is never updated.
#[test]
fn a_frozen_run_with_staff_a_history_aliases_and_build_logs_opens_whole() {
    let scratch = Scratch::default();
    for name in ["games.jsonl", "history.json", "aliases.json", "submissions.json"] {
        let frozen = root().join("tests/frozen/files/nightly").join(name);
        scratch.write(format!("run/{name}"), std::fs::read(frozen).unwrap());
    }
    let before = files(&scratch, "run");
    let report = scratch.json("report run --anonymous --html site --feedback private");
    assert_eq!(before, files(&scratch, "run"));
    assert_eq!(
        json!([report["title"], report["gauntlet"], report["games"], report["staff"][0]["entry"]]),
        json!(["Spring", true, 4, "random"])
    );
    let first = &report["standings"][0];
    assert_eq!(json!([first["entry"], first["extra_credit"]]), json!(["s01", 3.0]));
    assert_eq!(
        json!([report["standings"][1]["hall_of_fame"], report["disqualified"][0]["entry"]]),
        json!([false, "s03"])
    );
    assert_has(&words(&scratch.read("site/index.html")), &["1▲1Sir Digs", "2▼1"]);
    let alias = report["aliases"]["s04"].as_str().unwrap();
    assert!(before["aliases.json"].contains(alias));
    assert_has(
        &words(&scratch.read("private/s04/index.html")),
        &[alias, "Build log", "#error unfinished"],
    );
}
