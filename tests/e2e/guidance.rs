//! What a student is told on the way, in any language.

use joust_tests::{Scratch, binary};

#[test]
fn a_part_of_a_project_leads_to_its_folder() {
    let scratch = Scratch::default();
    scratch.joust("new mineopoly digger").exits(0);
    for file in ["digger/src/lib.rs", "digger/Cargo.toml"] {
        let ran = scratch.joust(&format!("check mineopoly {file}")).exits(1);
        ran.says("it is one file of a project; name the project's folder, digger\n");
    }
    scratch.shell("cd digger/src; joust check mineopoly lib.rs").says("folder, ..\n");
    let ran = scratch.shell("cd digger/src; joust check mineopoly .").exits(1);
    assert!(ran.err.contains("name the project's folder, ..\n"), "{}", ran.err);

    scratch.write("notes.txt", "no entry");
    scratch.joust("check mineopoly notes.txt").exits(1).says("or a project's folder");
}

#[test]
fn compare_shows_the_score_so_far_in_a_terminal() {
    let scratch = Scratch::default();
    scratch.compile("in_terminal.c", "in_terminal", &["-lutil"]);
    let line = "compare mineopoly miner random --sizes 15 --seed 1";
    let ran = scratch.shell(&format!("TERM=xterm ./in_terminal '{}' {line}", binary().display()));
    ran.exits(0).says("2 of at most 4,000 games: miner has won 2, lost 0 and drawn 0");
}

#[test]
fn compare_plays_few_games_past_an_early_answer() {
    let scratch = Scratch::default();
    let ran = scratch.joust("compare mineopoly miner random --sizes 15 --seed 1 -vv --json");
    let bouts = ran.err.lines().filter_map(|line| line.split_once("play a bout of "));
    let played: u64 = bouts.map(|(_, games)| games.parse::<u64>().unwrap()).sum();
    assert!((1..=2 * ran.json()["games"].as_u64().unwrap()).contains(&played), "{played}");
}

#[test]
fn a_grade_says_why_a_part_without_a_win_has_points() {
    let scratch = Scratch::default();
    let rule = "Where 0% is needed, the points are for playing without a fault.";
    scratch.joust("grade musketeers random --games 2 --seed 1").exits(0).says(rule);
    let ran = scratch.joust("grade musketeers random --games 2 --seed 1 --win-rate 50");
    assert!(ran.out.contains("50%") && !ran.out.contains(rule), "{}", ran.out);
}

#[test]
fn a_replay_page_is_for_a_browser() {
    let scratch = Scratch::default();
    scratch.joust("match musketeers greedy random --html game.html").exits(0);
    scratch.joust("replay game.html").refuses("open it in a browser");
}
