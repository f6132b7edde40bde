//! Staff entries, gauntlets, disqualifications and prizes.

use joust_tests::{Scratch, column};
use serde_json::{Value, json};

const FLAGS: &str = "--sizes 15 --rounds 1 --seed 1";

fn version(scratch: &Scratch, folder: &str) -> Value {
    let log = scratch.read(&format!("{folder}/games.jsonl"));
    serde_json::from_str::<Value>(log.lines().next().unwrap()).unwrap()["version"].take()
}

#[test]
fn staff_play_and_are_shown_and_take_nothing() {
    let scratch = Scratch::default();
    let run = format!("run mineopoly miner random champion --staff champion {FLAGS}");
    let report = scratch.json(&format!("{run} --csv out.csv --out run"));
    assert_eq!(column(&report["standings"], "entry"), json!(["miner", "random"]));
    assert_eq!(column(&report["standings"], "rank"), json!([1, 2]));
    assert_eq!(column(&report["standings"], "extra_credit"), json!([10.0, 6.25]));
    let staff = &report["staff"][0];
    assert_eq!(
        json!([staff["entry"], staff["rank"], staff["hall_of_fame"], staff["extra_credit"]]),
        json!(["champion", null, false, 0.0])
    );
    assert_eq!(json!([report["games"], staff["games"], staff["points"]]), json!([6, 4, 4.0]));
    assert_eq!(report["cross_table"], json!([[null, 2.0], [0.0, null]]));
    assert_eq!(report["against_staff"], json!([[0.0], [0.0]]));
    assert!(scratch.read("out.csv").contains("\n\"\",\"champion\",\"Champion\",\"staff\""));
    scratch.joust("report run").says("2 entries and 1 of the staff's").says("staff  champion");
}

#[test]
fn a_gauntlet_does_not_move_with_classmates() {
    let scratch = Scratch::default();
    scratch.rogue("quitter.so", "turn exit");
    let row_among = |class: &str, games: u32| {
        let report = scratch.json(&format!(
            "run mineopoly {class} --staff champion --staff random --gauntlet {FLAGS}"
        ));
        assert_eq!(json!([report["games"], report["final"]]), json!([games, true]));
        let rows = report["standings"].as_array().unwrap();
        let mut row = rows.iter().find(|row| row["entry"] == "miner").unwrap().clone();
        for relative in ["rank", "tie_break", "extra_credit", "cpu_seconds"] {
            row[relative].take();
        }
        row
    };
    let alone = row_among("miner", 4);
    assert_eq!(alone, row_among("miner blocker quitter.so", 12));
    assert_eq!(json!([alone["points"], alone["rating"]]), json!([2.0, 0.0]));
}

#[test]
fn a_stored_run_keeps_its_terms_until_they_are_taken_back() {
    let scratch = Scratch::default();
    scratch.copy_library("mineopoly_random", "bots/libta.so");
    let run = |flags: &str| {
        let report = scratch
            .json(&format!("run mineopoly miner champion blocker {FLAGS} --out run {flags}"));
        let mut again = scratch.json("report run");
        again["played"] = report["played"].clone();
        assert_eq!(again, report);
        let count = |field: &str| report[field].as_array().unwrap().len();
        json!([report["played"], report["games"], count("staff"), count("disqualified")])
    };
    assert_eq!(run("--staff bots --gauntlet --disqualify champion"), json!([6, 4, 1, 1]));
    assert_eq!(run(""), json!([0, 4, 1, 1]));
    assert_eq!(run("--round-robin"), json!([6, 6, 1, 1]));
    assert_eq!(run("--reinstate champion"), json!([0, 12, 1, 0]));
    assert_eq!(run("--gauntlet --disqualify miner"), json!([0, 4, 1, 1]));
    assert_eq!(run("--reinstate --disqualify champion"), json!([0, 4, 1, 1]));
    std::fs::remove_file(scratch.path("bots/libta.so")).unwrap();
    scratch.joust("run mineopoly miner --out run").refuses("staff entry ta is not where it was");
    assert_eq!(run("--no-staff --round-robin --reinstate"), json!([0, 6, 0, 0]));
}

#[test]
fn the_first_fault_is_of_a_game_that_counts() {
    let scratch = Scratch::default();
    scratch.rogue("crasher.so", "turn panic");
    scratch.rogue("chatty.so", "always say psst");
    for out in ["--disqualify chatty", "--no-printing"] {
        let report =
            scratch.json(&format!("run mineopoly chatty.so crasher.so random {FLAGS} {out}"));
        let row = &report["standings"][1];
        assert_eq!([&row["entry"], &row["forfeits"]], [&json!("crasher"), &json!(2)]);
        let line = row["first_fault"]["reproduce"].as_str().unwrap();
        assert!(line.contains(" random ") && !line.contains("chatty"), "{out}: {line}");
    }
}

#[test]
fn shards_merge_only_on_the_same_terms() {
    let scratch = Scratch::default();
    let run = format!("run mineopoly miner champion blocker --staff random --gauntlet {FLAGS}");
    let terms = "--disqualify miner --hall-of-fame 1 --extra-credit 1,3 --title Spring";
    for shard in 1..=2 {
        scratch.json(&format!("{run} {terms} --shard {shard}/2 --out s{shard}"));
    }
    let (merged, whole) =
        (scratch.json("merge s1 s2 --out all"), scratch.json(&format!("{run} {terms}")));
    for field in ["final", "games", "title", "policy", "disqualified", "against_staff"] {
        assert_eq!(merged[field], whole[field], "{field}");
    }
    assert_eq!(column(&merged["standings"], "hall_of_fame"), json!([true, false]));
    assert_eq!(column(&merged["standings"], "extra_credit"), json!([3.0, 2.0]));
    assert_eq!(version(&scratch, "all"), 3);
    scratch.json(&format!("{run} --shard 2/2 --out s2 --reinstate"));
    scratch.joust("merge s1 s2 --out other").refuses("it has another --disqualify");
}

#[test]
fn a_merge_undoes_nothing_in_silence_and_loses_nobody() {
    let scratch = Scratch::default();
    let run = |flags: &str| scratch.json(&format!("run mineopoly miner random {flags} {FLAGS}"));
    let shards = |flags: &str| [1, 2].map(|n| run(&format!("{flags} --shard {n}/2 --out s{n}")));
    let merge = || scratch.joust("merge s1 s2 --out all --json");
    shards("");
    merge().exits(0);
    run("blocker --disqualify miner --out all");
    let before = scratch.read("all/games.jsonl");
    merge().refuses("has another --disqualify than the shards");
    assert_eq!(scratch.read("all/games.jsonl"), before);
    shards("--disqualify miner");
    assert!(merge().exits(0).err.contains("blocker leaves the standings"));

    shards("--reinstate");
    scratch.write("late.so", "junk");
    run("late.so --out s2");
    let merged = merge().exits(0);
    assert_eq!((&*merged.err, &merged.json()["games"]), ("", &json!(2)));
    assert_eq!(column(&merged.json()["rejected"], "entry"), json!(["late"]));
}

#[test]
fn a_log_has_a_new_version_once_an_earlier_joust_would_misread_it() {
    let scratch = Scratch::default();
    for (folder, flags) in
        ["--staff champion", "--disqualify miner", "--hall-of-fame 1", "--extra-credit 0,1"]
            .iter()
            .enumerate()
    {
        let run = format!("run mineopoly miner random {FLAGS} --out {folder}");
        scratch.json(&format!("{run} --title Spring --hall-of-fame 8"));
        assert_eq!(version(&scratch, &folder.to_string()), 1);
        scratch.json(&format!("{run} {flags}"));
        assert_eq!(version(&scratch, &folder.to_string()), 3, "{flags}");
    }
    let log = scratch.read("0/games.jsonl");
    let kept: Vec<_> = log.lines().filter(|line| !line.contains(r#""staff":"#)).collect();
    scratch.write("0/games.jsonl", kept.join("\n"));
    let run = format!("run mineopoly miner random {FLAGS} --allow-printing --out 0");
    scratch.joust(&run).refuses("Also give --staff or --no-staff");
    assert_eq!(scratch.json(&format!("{run} --staff champion"))["played"], 0);
}

#[test]
fn staff_may_print_where_students_may_not() {
    let scratch = Scratch::default();
    scratch.c_entry("loud.so", &[r#"-DTURN=puts("x"); return 8;"#]);
    let report =
        scratch.json(&format!("run mineopoly miner --staff loud.so --no-printing {FLAGS}"));
    assert_eq!(json!([report["games"], report["staff"][0]["prints"]]), json!([2, true]));
}

#[test]
fn terms_that_make_no_run_are_refused_and_nothing_is_stored() {
    let scratch = Scratch::default();
    scratch.write("broken.so", "");
    for (flags, cause) in [
        ("--gauntlet", "a gauntlet needs opponents"),
        ("--staff broken.so", "the staff entry broken cannot play"),
        ("--staff nowhere.so", "nowhere.so"),
        ("--disqualify minor", "no entry has the id minor"),
        ("--staff champion --disqualify champion", "both disqualified and staff"),
        ("--disqualify miner --reinstate miner", "both disqualified and reinstated"),
        ("--extra-credit 10,2", "rises from the least to the most"),
        ("--csv new/run/history.json", "writes something else to that file"),
    ] {
        scratch
            .joust(&format!("run mineopoly miner random {FLAGS} --out new/run {flags}"))
            .refuses(cause);
        assert!(!scratch.path("new").exists(), "{flags}");
    }
}
