//! Stored runs: resuming, extending, sharding, and surviving damage.

use std::collections::HashSet;
use std::fs;
use std::process::Stdio;

use joust_tests::{Scratch, json_lines};
use serde_json::{Value, json};

use crate::processes::wait_until;

const RUN: &str = "run mineopoly in --sizes 15,16 --seed 7 --rounds 2";

/// A folder of `count` entries of mixed strength.
fn course(count: usize) -> Scratch {
    let scratch = Scratch::default();
    for number in 0..count {
        scratch.rogue(&format!("in/libe{number}.so"), &format!("play idle_percent {}", 3 * number));
    }
    scratch
}

/// All of a report that does not depend on when or where its games were played.
pub fn standings(report: &Value) -> Value {
    let mut rows = report["standings"].clone();
    for row in rows.as_array_mut().unwrap() {
        row["cpu_seconds"].take();
    }
    json!([report["games"], rows, report["cross_table"], report["rejected"]])
}

fn stored_games(scratch: &Scratch, folder: &str) -> Vec<Value> {
    let mut lines = json_lines(&scratch.read(&format!("{folder}/games.jsonl")));
    lines.retain(|line| line["type"] == "game");
    assert_eq!(
        lines.iter().map(|game| &game["id"]).collect::<HashSet<_>>().len(),
        lines.len(),
        "a game is stored twice"
    );
    lines
}

#[test]
fn a_seed_gives_the_same_standings_for_any_jobs() {
    let scratch = course(4);
    for run in [RUN, "run musketeers random greedy --seed 7 --rounds 20"] {
        let [one, three] =
            [1, 3].map(|jobs| standings(&scratch.json(&format!("{run} --jobs {jobs}"))));
        assert_eq!(one, three);
        assert_ne!(one, standings(&scratch.json(&run.replace("--seed 7", "--seed 8"))));
    }
}

#[test]
fn every_pair_meets_on_the_same_starts_from_both_seats() {
    let scratch = Scratch::default();
    scratch.copy_library("musketeers_greedy", "twin.so");
    scratch.json("run musketeers random greedy twin.so --rounds 30 --out run");
    let games = stored_games(&scratch, "run");
    let distinct = |of: fn(&Value) -> Value| {
        games.iter().map(|game| of(&game["record"])).collect::<HashSet<_>>()
    };
    let boards = distinct(|record| record["start"]["position"].clone());
    assert!(boards.contains(&json!("musketeer/OOOOX/OOOOO/OOXOO/OOOOO/XOOOO")));
    assert_eq!((boards.len(), distinct(|record| record["start"].clone()).len()), (30, 30));
    let seatings = distinct(|record| {
        json!([record["start"], record["players"][0]["entry"], record["players"][1]["entry"]])
    });
    assert_eq!((seatings.len(), games.len()), (180, 180));
}

#[test]
fn a_run_killed_again_and_again_ends_as_an_uninterrupted_one() {
    let scratch = course(8);
    let whole = scratch.json(&format!("{RUN} --out whole"));
    let size = |folder: &str| {
        fs::metadata(scratch.path(folder).join("games.jsonl")).map_or(0, |file| file.len())
    };
    for tenths in [0, 1, 3, 4, 6] {
        let mut host = scratch
            .command(&format!("{RUN} --out killed"))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        wait_until(|| (size("killed") > size("whole") * tenths / 10).then_some(()));
        host.kill().and_then(|()| host.wait()).unwrap();
    }
    let resumed = scratch.json(&format!("{RUN} --out killed"));
    assert!(resumed["played"].as_u64() < whole["played"].as_u64());
    assert_eq!(standings(&resumed), standings(&whole));
    assert_eq!(stored_games(&scratch, "killed").len(), 28 * 8);
}

#[test]
fn a_rerun_plays_only_what_changed() {
    let scratch = course(5);
    let first = scratch.json("run mineopoly in --sizes 15 --rounds 1 --out run");
    let rerun = |flags: &str| {
        let stored = scratch.json(&format!("run mineopoly in --out run {flags}"));
        let fresh = format!(
            "run mineopoly in --sizes 15 --seed {} --rounds {}",
            first["seed"].as_str().unwrap(),
            stored["rounds"]
        );
        assert_eq!(standings(&stored), standings(&scratch.json(&fresh)));
        assert_eq!(standings(&stored), standings(&scratch.json("report run")));
        json!([stored["played"], stored["games"]])
    };
    assert_eq!(rerun(""), json!([0, 20]));
    scratch.rogue("in/libe4.so", "play idle_percent 50");
    assert_eq!(rerun(""), json!([8, 20]));
    fs::remove_file(scratch.path("in/libe0.so")).unwrap();
    assert_eq!(rerun(""), json!([0, 12]));
    scratch.rogue("in/liba.so", "play idle_percent 1");
    assert_eq!(rerun(""), json!([8, 20]));
    assert_eq!(rerun("--rounds 2"), json!([20, 40]));
}

#[test]
fn merged_shards_equal_one_run() {
    let scratch = course(5);
    let whole = scratch.json(RUN);
    let played: Vec<_> = (1..=3)
        .map(|shard| {
            scratch.json(&format!("{RUN} --shard {shard}/3 --out s{shard}"))["played"].take()
        })
        .collect();
    assert_eq!(played.iter().filter_map(Value::as_u64).sum::<u64>(), 80);

    scratch.write("stillborn/games.jsonl", "");
    let partial = scratch.joust("merge stillborn s1 s3 s1 --out all --json").exits(0);
    assert_eq!(
        [&partial.json()["missing"], &partial.json()["unfinished_shards"]],
        [&played[1], &json!(["2/3"])]
    );
    assert!(partial.err.contains("shard 2/3"));
    assert_eq!(standings(&scratch.json("merge s1 s2 s3 --out all")), standings(&whole));
    assert_eq!(stored_games(&scratch, "all").len(), 80);
    assert_eq!(scratch.json(&format!("{RUN} --out all"))["played"], 0);

    scratch.json(&format!("{} --shard 2/3 --out reseeded", RUN.replace("--seed 7", "--seed 8")));
    scratch.joust("merge s1 reseeded --out mixed").refuses("it has --seed 8, not --seed 7");
    scratch.rogue("in/libe1.so", "play idle_percent 77");
    scratch.json(&format!("{RUN} --shard 2/3 --out s2"));
    scratch.joust("merge s1 s2 --out mixed").refuses("the entry e1 is not the same");
    assert!(!scratch.path("mixed").exists());
}

#[test]
fn a_torn_line_is_repaired_and_other_trouble_changes_nothing() {
    let scratch = course(3);
    let run = format!("{RUN} --out run");
    let whole = standings(&scratch.json(&run));
    let log = scratch.read("run/games.jsonl");
    for (cut, played) in [(1, 0), (2, 1), (200, 1), (log.len() - 5, 24)] {
        scratch.write("run/games.jsonl", &log[..log.len() - cut]);
        let resumed = scratch.json(&run);
        assert_eq!((standings(&resumed), &resumed["played"]), (whole.clone(), &json!(played)));
        assert_eq!(stored_games(&scratch, "run").len(), 24);
    }

    for (contents, line, cause) in [
        (log.replacen("\"turns\":", "\"turns\":1", 1), run.clone(), "line 3: it is damaged"),
        (log.replacen("\"version\":1", "\"version\":5", 1), run.clone(), "version 5 of joust-run"),
        (log.replace('\n', "\r"), run.clone(), "line 1"),
        ("somebody else's notes".into(), run.clone(), "no joust-run file"),
        (log.clone(), run.replace("--seed 7", "--seed 8"), "has --seed 7, not --seed 8"),
        (log.clone(), run.replace("15,16", "16"), "has --sizes 15,16, not --sizes 16"),
        (log.clone(), format!("{run} --cpu-limit 3"), "has --cpu-limit 2, not --cpu-limit 3"),
        (log.clone(), "run mineopoly --out run".into(), "name the entries again"),
        (log.clone(), "run musketeers --out run".into(), "has the game mineopoly"),
    ] {
        scratch.write("run/games.jsonl", &contents);
        scratch.joust(&line).refuses(cause);
        assert_eq!(scratch.read("run/games.jsonl"), contents);
    }

    let other_writer = fs::File::open(scratch.path("run/games.jsonl")).unwrap();
    other_writer.lock().unwrap();
    scratch.joust(&run).refuses("another joust is writing");
    assert_eq!(standings(&scratch.json("report run")), whole);
}

#[test]
fn a_full_disk_loses_nothing() {
    let scratch = Scratch::default();
    let run = "run mineopoly miner random --sizes 14 --rounds 50 --seed 1 --out run";
    scratch.shell(&format!("ulimit -f 32; joust {run}")).refuses("cannot write to it");
    let kept = stored_games(&scratch, "run").len();
    assert!(kept > 0);
    assert_eq!(scratch.json(run)["played"], 100 - kept);
}

#[test]
fn a_file_replaced_during_a_run_plays_as_it_was() {
    let scratch = course(3);
    let line = "run mineopoly in --sizes 15 --seed 1 --rounds 40";
    let before = standings(&scratch.json(line));
    let host = scratch
        .command(&format!("{line} --out run --json"))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    wait_until(|| fs::metadata(scratch.path("run/games.jsonl")).ok().filter(|log| log.len() > 0));
    scratch.rogue("in/libe0.so", "load panic");
    assert_eq!(
        standings(&serde_json::from_slice(&host.wait_with_output().unwrap().stdout).unwrap()),
        before
    );
}

#[test]
fn an_entry_that_always_hangs_costs_four_limits_a_pairing() {
    let scratch = course(1);
    scratch.rogue("in/hangs.so", "turn sleep");
    scratch.rogue("in/picky.so", "play hang_on_size 15");
    let line = "run mineopoly in --sizes 15,16 --rounds 3 --seed 1 --cpu-limit 0.1";
    let whole = scratch.json(&format!("{line} --jobs 4 --out run"));
    let against_e0 = |entry: &str| -> Vec<Value> {
        let is_theirs = |game: &Value| {
            ["e0", entry]
                .iter()
                .all(|id| (0..2).any(|seat| game["record"]["players"][seat]["entry"] == *id))
        };
        stored_games(&scratch, "run").into_iter().filter(is_theirs).collect()
    };
    let counts = |games: Vec<Value>| {
        let count = |which: fn(&&Value) -> bool| games.iter().filter(which).count();
        (
            count(|game| game["record"]["outcome"]["fault"]["kind"] == "timeout"),
            count(|game| game["record"]["outcome"]["fault"]["conceded"] == true),
        )
    };
    assert_eq!(counts(against_e0("hangs")), (12, 8));
    assert_eq!(counts(against_e0("picky")), (6, 2), "time-outs on one size cost only that size");

    scratch.json(&format!(
        "{} --jobs 1 --shard 1/2 --out s1",
        line.replace("--rounds 3", "--rounds 1")
    ));
    for shard in [1, 2] {
        scratch.json(&format!("{line} --jobs 1 --shard {shard}/2 --out s{shard}"));
    }
    assert_eq!(standings(&scratch.json("merge s1 s2 --out merged")), standings(&whole));
}

#[test]
fn any_stored_game_is_found_and_replayed_without_its_plugins() {
    let scratch = course(2);
    scratch.rogue("in/libbad.so", "turn panic");
    scratch.json(&format!("{RUN} --out run"));
    fs::remove_dir_all(scratch.path("in")).unwrap();
    let found =
        |flags: &str| scratch.joust(&format!("games run {flags} --json")).exits(0).json_lines();
    let counts = [
        "",
        "--entry e0",
        "--entry e0 --opponent e1",
        "--fault",
        "--fault exit",
        "--entry e0 --fault",
        "--entry bad --lost",
    ];
    assert_eq!(counts.map(|flags| found(flags).len()), [24, 16, 8, 16, 0, 0, 16]);
    for game in found("--entry e1") {
        let id = game["id"].as_str().unwrap();
        assert_eq!(scratch.json(&format!("replay run --game {}", &id[..8]))["turn"], game["turns"]);
    }
    scratch.joust("replay run --game xyz").refuses("no game has the id xyz");
    scratch.joust("replay run").refuses("--game ID");
    scratch.joust("games run --entry nobody").refuses("no entry has the id nobody");
}

#[test]
fn standings_rank_by_points_and_share_exact_ties() {
    let scratch = Scratch::default();
    for number in 0..9 {
        scratch.rogue(
            &format!("in/e{number}.so"),
            &format!("play idle_percent {}", 12 * number.min(7)),
        );
    }
    let run = scratch.json("run mineopoly in random --sizes 15 --rounds 2 --seed 1");
    let rows = run["standings"].as_array().unwrap();
    assert!(rows.is_sorted_by(|a, b| a["points"].as_f64() >= b["points"].as_f64()));
    assert_eq!(
        rows.iter().map(|row| row["rank"].as_u64().unwrap()).collect::<Vec<_>>(),
        [1, 2, 3, 4, 5, 6, 7, 8, 8, 10]
    );
    assert_eq!(
        json!([rows[0]["extra_credit"], rows[8]["extra_credit"], rows[9]["extra_credit"]]),
        json!([10.0, 4.75, 3.25])
    );
    assert_eq!(
        rows.iter().map(|row| row["hall_of_fame"] == true).collect::<Vec<_>>(),
        [[true; 9].as_slice(), &[false]].concat()
    );
    for row in rows {
        assert!(
            row["rating_low"].as_f64() < row["rating"].as_f64()
                && row["rating"].as_f64() < row["rating_high"].as_f64()
        );
    }
}

#[test]
fn too_many_entries_are_refused_before_any_is_built() {
    let scratch = Scratch::default();
    for number in 0..2000 {
        scratch.write(format!("in/s{number}/entry.c"), "int joust_mineopoly_v1;");
    }
    // Were they built, none would be fit to play, and the run would go on without them.
    scratch
        .joust("run mineopoly in --staff miner --out run")
        .refuses("at most 2000 entries, not 2001");
    assert!(!scratch.path("run").exists());
}
