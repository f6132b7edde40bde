//! A course's own test: its `[[part]]` tables, and the staff entries that they name.

use std::fs;

use joust_tests::{Ran, Scratch, assert_hides, assert_holds, column, files_in, root};
use serde_json::{Value, json};

const TIERS: &str = "
game = 'musketeers'
grades = { games = 6, seed = 3 }
class = { sources = 'in' }
competition = { rounds = 1, seed = 1 }

[[part]]
name = '=Bronze'
opponent = 'random'
seat = 'Guards'
win_rate = 0
points = 1.5

[[part]]
opponent = 'bots/gold.so'
seat = 'guards'
win_rate = 100
points = 7
";

/// A course in the folder `term`, with a weak student and one who faults.
fn course() -> Scratch {
    let scratch = Scratch::default();
    scratch.write("term/course.toml", TIERS);
    scratch.copy_library("musketeers_greedy", "term/bots/gold.so");
    scratch.copy_library("musketeers_random", "term/in/weak.so");
    scratch.rogue_for("musketeers", "term/in/shaky.so", "turn panic");
    scratch
}

fn edit(scratch: &Scratch, old: &str, new: &str) {
    let text = scratch.read("term/course.toml");
    assert!(text.contains(old), "no {old:?} in {text}");
    scratch.write("term/course.toml", text.replacen(old, new, 1));
}

fn grade(scratch: &Scratch) -> Ran {
    scratch.joust("grade musketeers term/in --course term/course.toml --out grades -v --json")
}

/// How many entries played, as `--verbose` tells.
fn graded(ran: &Ran) -> usize {
    ran.err.matches("info: grading ").count()
}

#[test]
fn a_part_is_the_games_that_a_match_plays() {
    let scratch = Scratch::default();
    scratch.copy_library("mineopoly_blocker", "libwall.so");
    let parts = "part = [
        { opponent = 'libwall.so', seat = 'blue', size = 15, win_rate = 100, points = 2 },
        { opponent = 'champion:effort=0.01', size = 14, win_rate = 100, points = 3 },
        { opponent = 'random', size = 14, pass_rate = 100, points = 5 },
        { opponent = 'random', size = 15, pass_rate = 1, target = 99999, points = 11 }]";
    scratch.write("test.toml", format!("game = 'mineopoly'\ngrades.seed = 8\n{parts}"));
    let grade = |flags: &str| {
        scratch.joust(&format!("grade mineopoly miner --course test.toml --games 3 {flags}"))
    };
    let graded = grade("--json --csv g.csv").exits(1).json();
    let parts = &graded["parts"];
    assert_eq!(parts[0]["name"], "blue against wall on size 15");
    assert_eq!(column(parts, "target"), json!([null, null, 5880, 99999]));
    assert_eq!(
        [&parts[2]["reached"], &parts[3]["reached"], &graded["max_score"]],
        [3.0, 0.0, 21.0]
    );
    assert!(scratch.read("g.csv").contains("blue_against_wall_on_size_15_successes"));
    for (nth, seat, line) in
        [(0, 1, "libwall.so miner --size 15"), (1, 0, "miner champion:effort=0.01 --size 14")]
    {
        let games = scratch.joust(&format!("match mineopoly {line} --seed 8 --games 3 --json"));
        let games = games.json_lines();
        let lost = games.iter().filter(|game| game["scores"].is_array() && game["winner"] != seat);
        assert_eq!(
            parts[nth]["failed_seeds"],
            lost.map(|it| it["seed"].clone()).collect::<Value>()
        );
    }

    grade("--win-rate 0 --pass-rate 100,0").exits(0);
    grade("--win-rate 0")
        .exits(1)
        .says("in 1% of the games in the part \"red against random on size 15\"")
        .says("Score: 10 of 21");
    grade("--pass-rate 1,2,3,4").refuses("one number or 2, not 4");
    scratch.joust("grade musketeers random --course test.toml").refuses("a course of mineopoly");
}

#[test]
fn only_what_changes_a_game_is_played_again() {
    let scratch = course();
    let first = grade(&scratch).exits(1);
    assert_eq!(graded(&first), 2);
    assert_eq!(grade(&scratch).out, first.out);
    fs::rename(scratch.path("term/bots"), scratch.path("term/staff")).unwrap();
    for (old, new, plays) in [
        ("bots/", "staff/", 0),
        ("=Bronze", "Tin", 0),
        ("win_rate = 100\npoints = 7", "win_rate = 50\npoints = 8", 0),
        ("'Guards'", "'musketeers'", 2),
        ("'random'", "'greedy'", 2),
        ("gold.so", "gold.so:depth=2", 2),
    ] {
        edit(&scratch, old, new);
        let ran = grade(&scratch).exits(1);
        assert_eq!(graded(&ran), plays, "{new}");
        let shown = &ran.json_lines()[0]["parts"][1]["first_fault"]["reproduce"];
        assert_holds(shown, "term/staff/gold.so");
    }
    scratch.copy_library("musketeers_random", "term/staff/gold.so");
    assert_eq!(graded(&grade(&scratch)), 2);
    scratch.joust("grade musketeers term/in --out grades").refuses("name its file with --course");
}

#[test]
fn writing_out_the_games_own_test_plays_nothing_again() {
    let scratch = Scratch::default();
    let grade = |flags| scratch.joust(&format!("grade mineopoly miner --out grades -v {flags}"));
    assert_eq!(graded(&grade("--games 1").exits(0)), 1);
    let part = |size| format!("[[part]]\nopponent='random'\nsize={size}\npass_rate=99\npoints=1\n");
    let parts = [14, 20, 26, 32].map(part).concat();
    scratch.write("test.toml", format!("game = 'mineopoly'\ngrades.games = 1\n{parts}"));
    assert_eq!(graded(&grade("--course test.toml").exits(0)), 0);
}

#[test]
fn an_opponent_that_faults_holds_the_student() {
    let scratch = course();
    scratch.write("term/book.csv", "ID,Test\nweak,\nshaky,\n");
    let book = "[[gradebook]]\nfile = 'book.csv'\ncolumn = 'Test'\nout = 'filled.csv'\n[[part]]";
    edit(&scratch, "[[part]]", book);
    for script in ["initialize panic", "load segfault", "always exit"] {
        scratch.rogue_for("musketeers", "term/bots/gold.so", script);
        let ran = grade(&scratch).exits(3);
        let grades = Value::from(ran.json_lines());
        assert_eq!(column(&grades, "score"), json!([null, null]), "{script}");
        assert_holds(&grades[1]["held"], "its opponent in the part \"guards against gold\"");
        let reproduce = &grades[1]["parts"][1]["opponent_fault"]["reproduce"];
        assert!(ran.err.contains(reproduce.as_str().unwrap()));
    }
    assert_eq!(graded(&grade(&scratch).exits(3)), 2, "it is tried again");

    let night = || scratch.joust("course term/course.toml --json");
    assert_eq!(night().exits(3).json()["held"], json!(["shaky", "weak"]));
    assert!(scratch.read("term/course/feedback/weak/index.html").contains("grade is pending"));
    assert!(!scratch.read("term/filled.csv").contains(char::is_numeric));
    edit(&scratch, "[[part]]", "[[decision]]\nid = 'shaky'\nreason = 'Seen'\nscore = 4\n[[part]]");
    assert_eq!(night().exits(3).json()["held"], json!(["weak"]));

    scratch.copy_library("musketeers_greedy", "term/bots/gold.so");
    night().exits(0);
    assert_eq!(scratch.read("term/filled.csv"), "ID,Test\nweak,1.5\nshaky,4\n");
    let page = scratch.read("term/course/feedback/weak/index.html");
    assert!(page.contains("=Bronze") && page.contains("joust match musketeers PATH/TO/gold.so ."));
    assert_hides(&scratch.path("term/course/feedback"), &["bots/"]);
    assert!(scratch.read("term/course/grades.csv").contains("\"'=Bronze_games\""));
    scratch.joust("course term/course.toml --dry-run").says("--course course.toml");
}

#[test]
fn an_opponent_that_cannot_play_stops_the_grading() {
    let scratch = course();
    grade(&scratch).exits(1);
    let stored = files_in(&scratch.path("grades"));
    scratch.joust("new musketeers term/bots/next --lang c").exits(0);
    scratch.write("term/bots/next/more.c", "nonsense here;");
    edit(&scratch, "bots/gold.so", "bots/next");
    grade(&scratch).refuses("bots/next: nobody can be graded").refuses("nonsense here;");
    scratch.joust("course term/course.toml").refuses("nobody can be graded");
    assert!(files_in(&scratch.path("grades")) == stored);
    assert!(!scratch.path("term/course/grades.csv").exists());
}

#[test]
fn a_mistake_in_a_part_is_named() {
    let scratch = course();
    for (old, new, why) in [
        ("gold.so", "glod.so", "[[part]] number 2: opponent: term/bots/glod.so: No such file"),
        ("'bots/gold.so'", "''", "opponent: name a built-in"),
        ("'bots/gold.so'", "'in'", "no project in it"),
        ("'Guards'", "'both'", "number 1: seat: write \"musketeers\" or \"guards\""),
        ("seat = 'guards'", "size = 5", "size: "),
        ("seat = 'guards'", "name = ' =bronze'", "another is called"),
        ("seat = 'guards'", "saet = 1", "did you mean seat?"),
        ("seat = 'guards'", "target = 1", "a target goes with a pass_rate"),
        ("seat = 'guards'", "pass_rate = 1", "give either"),
        ("win_rate = 100", "", "give either"),
        ("win_rate = 100", "pass_rate = 100", "give the score to reach as target"),
        ("win_rate = 100", "win_rate = 0.6", "win_rate: this is in percent, so write 60"),
        ("win_rate = 100", "win_rate = 101", "over 100"),
        ("points = 7", "", "missing field `points`"),
        ("points = 7", "points = -7", "expected a number from 0"),
        ("games = 6", "points = 6", "remove points from [grades]"),
    ] {
        scratch.write("term/course.toml", TIERS);
        edit(&scratch, old, new);
        grade(&scratch).refuses(why);
        assert!(!scratch.path("grades").exists());
    }
}

#[test]
fn stored_parts_and_an_opponents_fault_stay() {
    let scratch = Scratch::default();
    for (name, text) in files_in(&root().join("tests/frozen/parts")) {
        scratch.write(name, text);
    }
    scratch.json("run musketeers greedy random --rounds 1 --out run");
    let page = |grades: &str| {
        scratch.json(&format!("report run --feedback feedback --grades {grades}"));
        scratch.read("feedback/random/index.html")
    };
    let (marked, held) = (page("grades"), page("held"));
    assert!(marked.contains("Bronze") && marked.contains(">2.5</b> of 10"), "{marked}");
    assert!(held.contains("grade is pending") && held.contains("had a fault (crash)"));
    let again = scratch.joust("grade musketeers random --course course.toml --out grades --json");
    assert_eq!(again.exits(1).json()["score"], 2.5);
    scratch.joust("new musketeers work --lang c").exits(0);
    scratch.joust("autograde autograder work results.json").exits(0);
    let results: Value = scratch.read("results.json").parse().unwrap();
    assert_eq!(column(&results["tests"], "max_score"), json!([2.5, 7.5]));
}
