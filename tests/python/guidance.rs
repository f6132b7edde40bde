//! What a student who writes Python is told.

use joust_tests::Scratch;

use crate::projects::{acting, agent, rogue};
use crate::simulator::in_project;

#[test]
fn a_fault_has_the_students_own_calls_and_pythons_words() {
    let scratch = Scratch::default();
    let more = "def share(ore): return 1 / ore\ndef spin():\n    while True: pass";
    rogue(&scratch, "os", &["share(0)", "spin()"], more);
    let play = |act| scratch.joust(&format!("match {}", acting(act, "--cpu-limit 1"))).exits(0);
    play(0)
        .says("exception in turn_action at turn 2: raised ZeroDivisionError")
        .says("line 2, in act_0\n        File \"entry.py\", line 4, in share\n");
    play(1).says("out of time in turn_action").says("line 6, in spin\n");
    let ran = scratch.joust("check mineopoly rogue").exits(1).says("line 4, in share");
    assert!(!ran.out.contains("panic"), "{}", ran.out);
}

#[test]
fn a_turn_becomes_a_test_in_which_the_entry_does_the_same() {
    let first_move = agent("First", "");
    let first_column = "def agent(observation, configuration): return observation.legal_actions[0]";
    for (game, own) in [("mineopoly", ""), ("musketeers", &first_move), ("four.so", first_column)] {
        let scratch = Scratch::default();
        scratch.copy_library("connect_four", "four.so");
        scratch.joust(&format!("new {game} digger --lang python")).exits(0);
        let file = if game == "four.so" { "agent.py" } else { "entry.py" };
        if !own.is_empty() {
            scratch.write(format!("digger/{file}"), own);
        }
        scratch.json(&format!("match {game} random digger --seed 1 --save g.json"));
        let rules = if game == "four.so" { "--rules four.so" } else { "" };
        let test =
            scratch.joust(&format!("replay g.json --test --turn 3 --seat 1 {rules}")).exits(0);
        // The assertion that it suggests must fail, since the entry has not changed.
        scratch
            .write("digger/test_replay.py", test.out.replace("# self.assertNot", "self.assertNot"));
        let ran = in_project(&scratch, &["-m", "unittest", "test_replay"]).exits(1);
        assert!(ran.err.contains("AssertionError") && ran.err.contains(" == "), "{}", ran.err);
    }
}
