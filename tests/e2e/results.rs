//! What is partial awards nothing, ids stay, and nobody vanishes.

use std::fs;

use joust_tests::{Scratch, assert_holds, column};
use serde_json::{Value, json};

const FLAGS: &str = "--sizes 15 --rounds 1 --seed 1";

#[track_caller]
fn assert_awards_nothing(scratch: &Scratch, folder: &str, missing: u64) {
    let report = scratch.json(&format!("report {folder} --csv out.csv --html site"));
    assert_eq!(json!([report["final"], report["missing"]]), json!([false, missing]));
    assert_eq!(column(&report["standings"], "hall_of_fame"), json!([false, false, false]));
    assert_eq!(column(&report["standings"], "extra_credit"), json!([0.0, 0.0, 0.0]));
    let text = scratch.joust(&format!("report {folder}")).exits(0).says("are not final");
    assert!(!text.out.contains('*'), "{}", text.out);
    let csv = scratch.read("out.csv");
    assert!(csv.lines().next().unwrap().ends_with("\"final\",\"commit\""));
    assert!(
        csv.lines()
            .skip(1)
            .all(|row| row.ends_with("\"false\",\"\"") && row.contains("\"false\",0.000"))
    );
    for page in ["index.html", "cross-table.html", "entries/miner.html"] {
        let page = scratch.read(&format!("site/{page}"));
        assert!(page.contains("are not final") && !page.contains("class=\"medal\""));
    }
}

#[test]
fn a_shard_or_an_unfinished_run_is_not_final_in_any_form() {
    let scratch = Scratch::default();
    let run = format!("run mineopoly miner blocker random {FLAGS}");
    let shard = scratch.json(&format!("{run} --shard 1/2 --out s1"));
    assert_eq!(json!([shard["shard"], shard["missing_in_shard"]]), json!(["1/2", 0]));
    assert_awards_nothing(&scratch, "s1", 6 - shard["played"].as_u64().unwrap());

    scratch.json(&format!("{run} --shard 2/2 --out s2"));
    let whole = scratch.json("merge s1 s2 --out all");
    assert_eq!(json!([whole["final"], whole["standings"][0]["extra_credit"]]), json!([true, 10.0]));
    let log = scratch.read("all/games.jsonl");
    scratch.write("all/games.jsonl", &log[..log.len() - 9]);
    assert_awards_nothing(&scratch, "all", 1);
}

#[test]
fn an_interrupted_grading_names_whom_it_has_not_graded() {
    let scratch = Scratch::default();
    scratch.write("in/a.so", "");
    scratch.copy_library("mineopoly_random", "in/b.so");
    scratch.write("out/a", "in the way of a folder");
    scratch.write("out/b/results.json", "an old grade");
    scratch.joust("grade mineopoly in --csv grades.csv --gradescope out").refuses("out/a");
    assert!(!scratch.path("out/b/results.json").exists());
    assert!(scratch.read("grades.csv").contains("\"b\",\"\",\"\",\"\",\"\",\"not graded yet"));
    let piped = scratch.joust("grade mineopoly in/a.so --csv /dev/stderr").exits(1);
    assert_eq!(piped.err.matches("\"entry\"").count(), 1);
}

#[test]
fn an_archive_does_not_empty_a_stored_run() {
    let scratch = Scratch::default();
    scratch.c_entry("in/a.so", &[]);
    scratch.json(&format!("run mineopoly in random {FLAGS} --out run --csv out.csv"));
    let before = [scratch.read("run/games.jsonl"), scratch.read("out.csv")];
    scratch.write("submissions.zip", "PK\x03\x04");
    for others in ["", "random", "random miner"] {
        scratch
            .joust(&format!("run mineopoly submissions.zip {others} --out run --csv out.csv"))
            .refuses("submissions is rejected: it is not a shared library");
        assert_eq!([scratch.read("run/games.jsonl"), scratch.read("out.csv")], before);
    }
}

#[test]
fn an_entry_keeps_its_id_and_games_whoever_comes_or_goes() {
    let scratch = Scratch::default();
    scratch.c_entry("a/libx.so", &[]);
    for folder in ["b", "c", "moved/b"] {
        scratch.write(format!("{folder}/libx.so"), fs::read(scratch.path("a/libx.so")).unwrap());
    }
    let run = |entries: &str, folder: &str| {
        let report =
            scratch.json(&format!("run mineopoly random {entries} {FLAGS} --out {folder}"));
        let mut ids: Vec<String> =
            serde_json::from_value(column(&report["standings"], "entry")).unwrap();
        ids.retain(|id| id != "random");
        ids.sort();
        format!("{}, played {}", ids.join(" "), report["played"])
    };
    assert_eq!(run("a b", "shrinks"), "a/x b/x, played 6");
    assert_eq!(run("./a/libx.so", "shrinks"), "a/x, played 0");
    assert_eq!(run("a b", "shrinks"), "a/x b/x, played 0");
    assert_eq!(run("moved/b", "shrinks"), "b/x, played 0");
    assert_eq!(run("b", "grows"), "x, played 2");
    assert_eq!(run("a b c", "grows"), "a/x c/x x, played 10");

    scratch.write("stays/liby.so", fs::read(scratch.path("a/libx.so")).unwrap());
    assert_eq!(run("a stays", "namesake"), "x y, played 6");
    assert_eq!(run("b stays", "namesake"), "b/x y, played 4");
    assert_eq!(run("a b stays", "namesake"), "b/x x y, played 2");

    scratch.write("c/libx.so", "junk");
    assert_eq!(run("b c", "mended"), "b/x, played 2");
    scratch.write("c/libx.so", fs::read(scratch.path("a/libx.so")).unwrap());
    assert_eq!(run("c", "mended"), "c/x, played 2");
}

#[test]
fn a_project_keeps_its_id_however_its_classmates_lay_out_theirs() {
    let scratch = Scratch::default();
    for folder in ["in/s1", "in/s2/hw", "in/s3/hw"] {
        scratch.joust(&format!("new mineopoly {folder} --lang c")).exits(0);
    }
    let run = |entries: &str| format!("run mineopoly {entries} random {FLAGS} --out run");
    scratch.json(&run("in/s1 in/s2 in/s3 --disqualify s2"));
    let without = scratch.json(&run("in/s2 in/s3"));
    assert_eq!(column(&without["standings"], "entry"), json!(["random", "s3"]));
    assert_eq!(without["played"], 0);
    assert_holds(&scratch.joust(&run("in/s3")).exits(0).err.into(), "s2 is disqualified, but");

    scratch.copy_library("mineopoly_random", "in/libstray.so");
    scratch.json(&run("in/s1 in/s3"));
    assert_eq!(scratch.json(&run("in"))["games"], 12);
    scratch.joust("games run --all --entry s9").refuses("no entry has the id s9");
}

#[test]
fn a_folder_of_projects_among_single_ones_is_pointed_out() {
    let scratch = Scratch::default();
    for folder in ["s1", "s2", "s3/v1", "s3/v2"] {
        scratch.joust(&format!("new mineopoly {folder} --lang c")).exits(0);
    }
    let ran = scratch.joust(&format!("run mineopoly s1 s2 s3 {FLAGS}")).exits(0);
    assert_holds(&ran.err.into(), "each of the 2 folders in s3");
}

#[test]
fn a_collected_entry_keeps_its_id_beside_a_staff_entry_of_that_name() {
    let scratch = Scratch::default();
    scratch.copy_library("mineopoly_random", "in/miner/libentry.so");
    scratch.joust("collect mineopoly in --out class").exits(0);
    let report = scratch.json(&format!("run mineopoly class --staff miner {FLAGS}"));
    assert_eq!(column(&report["standings"], "entry"), json!(["miner"]));
    assert_eq!(column(&report["staff"], "entry"), json!(["built-in/miner"]));
}

#[test]
fn the_last_entry_left_wins_nothing_without_a_game_that_counts() {
    let run = format!("run mineopoly miner random --disqualify miner {FLAGS}");
    let row = Scratch::default().json(&run)["standings"][0].take();
    assert_eq!(json!([row["hall_of_fame"], row["extra_credit"]]), json!([false, 0.0]));
}

#[test]
fn a_named_folder_without_a_library_gets_a_rejected_row() {
    let scratch = Scratch::default();
    scratch.c_entry("clones/s01/libdigger.so", &[]);
    scratch.write("clones/s02/README.md", "");
    let grades =
        scratch.shell("joust grade mineopoly clones/* --games 1 --json").exits(1).json_lines();
    assert_eq!(column(&json!(grades), "entry"), json!(["digger", "s02"]));
    assert_holds(&grades[1]["rejected"], "holds no plugin library");
    let run = scratch.json(&format!("run mineopoly clones/s01 clones/s02/ random {FLAGS}"));
    assert_eq!(column(&run["rejected"], "entry"), json!(["s02"]));
}

#[test]
fn an_entry_that_calls_exit_gets_no_credit() {
    let scratch = Scratch::default();
    scratch.rogue("quitter.so", "turn exit");
    let run = format!("run mineopoly miner random quitter.so {FLAGS}");
    let rows = scratch.json(&run)["standings"].take();
    assert_eq!(column(&rows, "entry"), json!(["miner", "random", "quitter"]));
    assert_eq!(column(&rows, "extra_credit"), json!([10.0, 7.5, 0.0]));
    scratch.joust(&run).says("It called exit, so it gets no extra credit");
}

#[test]
fn a_replay_whose_actions_do_not_end_with_the_game_is_in_doubt_in_every_form() {
    let scratch = Scratch::default();
    scratch.json("match mineopoly miner random --size 10 --seed 1 --save ours.txt --format course");
    let ours = scratch.read("ours.txt");
    scratch.write("one-longer.txt", format!("{ours},1,1"));
    for sound in ["ours.txt", "one-longer.txt"] {
        let ran = scratch.joust(&format!("replay {sound} --json")).exits(0);
        assert_eq!((ran.json().get("warning"), ran.err.as_str()), (None, ""));
    }
    let both_longer =
        ours.rsplit_once("\r\n").map(|(red, blue)| format!("{red},1\n{blue},1")).unwrap();
    for text in [ours.replacen("\r\n1\r\n", "\r\n2\r\n", 1), both_longer] {
        scratch.write("other.txt", text);
        let ran = scratch.joust("replay other.txt --html page.html --save saved.json");
        assert!(ran.exits(0).says("in doubt").err.contains("another edition"));
        assert!(scratch.read("page.html").contains("another edition"));
        let with = "other.txt --with miner --seat 0";
        for line in
            ["other.txt", "saved.json", with, "other.txt --output", "other.txt --test --turn 1"]
        {
            assert_holds(&scratch.json(&format!("replay {line}"))["warning"], "another edition");
        }
        scratch.joust("replay other.txt --save copy.txt --format course").refuses("in doubt");
    }
}

#[test]
fn a_rematch_is_saved_with_the_limits_that_it_had() {
    let scratch = Scratch::default();
    let limits =
        |file| serde_json::from_str::<Value>(&scratch.read(file)).unwrap()["limits"].take();
    scratch.json("match musketeers random greedy --save usual.json");
    scratch.json("match musketeers random greedy --cpu-limit 7 --save seven.json");
    scratch.json("replay usual.json --with random --seat 0 --cpu-limit 7 --save again.json");
    assert_eq!(limits("again.json"), limits("seven.json"));
    assert_ne!(limits("again.json"), limits("usual.json"));
}

#[test]
fn a_message_of_the_course_opens_and_the_user_picks_a_game() {
    let scratch = Scratch::default();
    let quoted = |seed: u8| {
        scratch.json(&format!(
            "match mineopoly miner random --size 10 --seed {seed} --save {seed}.txt --format course"
        ));
        let game = scratch.read(&format!("{seed}.txt"));
        format!(
            "You are playing: s0{seed}\nYou won this match\nA replay follows:\n\"\"\"\n{game}\n\"\"\"\n\n"
        )
    };
    scratch.write("one.txt", quoted(1));
    assert_eq!(scratch.json("replay one.txt"), scratch.json("replay 1.txt"));
    scratch.write("many.txt", quoted(1) + &quoted(2) + "\"\"\"\n10\nseed\n\"\"\"");
    assert_eq!(scratch.json("replay many.txt --game 2"), scratch.json("replay 2.txt"));
    scratch
        .joust("replay many.txt")
        .refuses("--game N")
        .refuses("2  You are playing: s02; You won");
    scratch.joust("replay many.txt --game 3").refuses("line 23: expected the seed");
    scratch.joust("replay many.txt --game 4").refuses("3 games, and no game 4");
}
