//! `replay --test`: a turn of a saved game as an entry's own test.

use joust_plugin_api::mineopoly::{Action, Color, Simulator};
use joust_tests::Scratch;
use serde_json::json;

#[test]
fn a_test_starts_where_its_seat_had_to_act() {
    let scratch = Scratch::default();
    scratch.json("match mineopoly miner blocker --size 12 --seed 4 --save g.json");
    let game = |turn: usize, seat: usize| -> Simulator {
        let printed = scratch.json(&format!("replay g.json --test --turn {turn} --seat {seat}"));
        printed["test"].as_str().unwrap().split('"').nth(1).unwrap().parse().unwrap()
    };
    let saved: serde_json::Value = serde_json::from_str(&scratch.read("g.json")).unwrap();
    let actions = saved["record"]["actions"].as_str().unwrap().as_bytes();
    // Blue acts first in odd turns, so red sees its action.
    let mut simulated = game(31, 0);
    assert_eq!(simulated.to_act(), Some(Color::Red));
    for digit in &actions[63..181] {
        simulated.step(Action::ALL[usize::from(digit - b'0')]);
    }
    assert_eq!(simulated.to_string(), game(90, 1).to_string());
}

#[test]
fn a_test_of_a_forfeit_asks_who_forfeited_whether_it_acts_first_or_second() {
    let scratch = Scratch::default();
    scratch.rogue("rogue.so", "turn panic");
    for (seats, color) in [("rogue.so miner", Color::Red), ("miner rogue.so", Color::Blue)] {
        scratch.json(&format!("match mineopoly {seats} --size 10 --save g.json"));
        let printed = scratch.json("replay g.json --test");
        let game = printed["test"].as_str().unwrap().split('"').nth(1).unwrap();
        assert_eq!(game.parse::<Simulator>().unwrap().to_act(), Some(color));
    }
}

#[test]
fn a_test_needs_a_decision_and_finds_a_forfeit_by_itself() {
    let scratch = Scratch::default();
    scratch.rogue("rogue.so", "turn panic");
    scratch.json("match mineopoly miner rogue.so --size 10 --save failed.json");
    let found = scratch.json("replay failed.json --test");
    assert_eq!(json!([found["turn"], found["seat"]]), json!([3, 1]));
    scratch.json("match musketeers greedy random --seed 1 --save g.json");
    for (flags, cause) in [
        ("--test", "with --turn T"),
        ("--test --turn 2 --seat 1", "only seat 0 (musketeers) acts"),
        ("--test --turn 30 --html g.html", "the last to be played is turn 29"),
        ("--test --with random", "cannot be used with"),
        ("--turn 2 --lang java", "--test"),
        ("--turn 2 --seat 0", "--with <ENTRY>|--test"),
    ] {
        assert_eq!(scratch.joust(&format!("replay g.json {flags}")).refuses(cause).out, "");
    }
    assert!(!scratch.path("g.html").exists());
}

#[test]
fn a_test_is_in_the_language_that_is_asked_for() {
    let scratch = Scratch::default();
    scratch.json("match mineopoly miner random --size 10 --save g.json");
    let test =
        |flags: &str| scratch.joust(&format!("replay g.json --test --turn 2 {flags}")).exits(0);
    test("").says("#[test]");
    test("--lang java").says("package mineopoly_three.competition;").says("new Strategy()");
    test("--lang python").says("from entry import Strategy");

    // A file may come from anyone, and its class goes into code.
    let named = r#""entry":"miner","language":"python","class":"os; os.abort() #.X""#;
    scratch.write("g.json", scratch.read("g.json").replace(r#""entry": "miner""#, named));
    test("").says("from entry import Strategy");
}
