//! The policy of `grade`, and grades that are stored.

use std::fs;

use joust_tests::{Ran, Scratch, assert_holds};
use serde_json::{Value, json};

/// The entries that played, as `--verbose` tells.
fn graded(ran: &Ran) -> Vec<&str> {
    ran.err.lines().filter_map(|line| line.strip_prefix("info: grading ")).collect()
}

fn scores(ran: &Ran) -> Value {
    ran.json_lines().iter().map(|grade| grade["score"].clone()).collect()
}

#[test]
fn the_policy_says_what_passes_and_for_how_many_points() {
    let scratch = Scratch::default();
    scratch.rogue("lazy.so", "play idle_from 200");
    let grade = |flags: &str| scratch.joust(&format!("grade {flags} --games 10 --seed 5"));
    let marked = grade("mineopoly lazy.so --pass-rate 100,0,0,50 --points 0.1,0.2,3,4 --json");
    let marked = marked.exits(1).json();
    assert_eq!(json!([marked["score"], marked["max_score"]]), json!([3.3, 7.3]));
    assert_eq!(marked["sizes"][3]["rate_needed"], 0.5);
    grade("mineopoly lazy.so --pass-rate 100,0,0,50").says("in 50% of the games on size 32");
    grade("mineopoly lazy.so --pass-rate 0").exits(0);
    grade("musketeers random --win-rate 0,0,100,0")
        .exits(1)
        .says("it must win 100% of the games as musketeers against greedy");
    for (flags, why) in [
        ("mineopoly miner --win-rate 50", "--win-rate: the test of Mine-opoly counts"),
        ("musketeers random --pass-rate 50", "has no target score"),
        ("mineopoly miner --pass-rate 0.99", "write 99 for 0.99"),
        ("mineopoly miner --pass-rate 101", "over 100"),
        ("mineopoly miner --points 1,2", "one number or 4, not 2"),
    ] {
        grade(flags).refuses(why);
    }
}

#[test]
fn stored_grades_play_only_what_is_new() {
    let scratch = Scratch::default();
    scratch.copy_library("mineopoly_miner", "in/good.so");
    scratch.rogue("in/shaky.so", "turn panic");
    scratch.write("in/broken.so", "");
    let grade =
        |rest: &str| scratch.joust(&format!("grade mineopoly {rest} --out grades -v --json"));
    let first = grade("in --games 3").exits(1);
    assert_eq!((graded(&first), scores(&first)), (vec!["good", "shaky"], json!([0.0, 100.0, 0.0])));
    let again = grade("in").exits(1);
    assert_eq!((graded(&again).len(), &again.out), (0, &first.out));
    let marked = grade("in --points 5");
    assert_eq!((graded(&marked).len(), scores(&marked)), (0, json!([0.0, 20.0, 0.0])));

    fs::rename(scratch.path("in"), scratch.path("moved")).unwrap();
    let moved = grade("moved");
    assert_eq!(graded(&moved).len(), 0);
    assert_holds(&moved.json_lines()[2]["sizes"][0]["first_fault"]["reproduce"], "moved/shaky.so");

    scratch.rogue("moved/shaky.so", "play idle_from 200");
    assert_eq!(graded(&grade("moved")), ["shaky"]);
    assert_eq!(graded(&grade("moved --regrade good")), ["good"]);
    for change in ["--seed 1", "--games 2", "--cpu-limit 1", "--memory-limit 99", "--regrade"] {
        assert_eq!(graded(&grade(&format!("moved {change}"))), ["good", "shaky"], "{change}");
    }
    grade("moved --regrade nobody").refuses("the id nobody");
    grade("moved --csv grades/grades.json").refuses("something else to that file");
    scratch.joust("grade musketeers random --out grades").refuses("are for mineopoly");
}

#[test]
fn damaged_grades_are_earned_again() {
    let scratch = Scratch::default();
    let grade = || scratch.joust("grade mineopoly miner --games 2 --out grades");
    grade().exits(0);
    let sheet: Value = serde_json::from_str(&scratch.read("grades/grades.json")).unwrap();
    let file = format!("grades/played/{}", sheet["entries"][0]["played"].as_str().unwrap());
    scratch.write(&file, scratch.read(&file).replace("\"successes\":2", "\"successes\":1"));
    assert!(grade().exits(0).says("2 of 2").err.contains("do not add up"));
    assert!(grade().exits(0).err.is_empty());
    fs::remove_file(scratch.path(&file)).unwrap();
    grade().exits(0);
    scratch.write("grades/grades.json", "{\"format\":\"joust-grades\",\"version\":4}");
    grade().refuses("update Joust");
}
