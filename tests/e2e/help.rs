//! What each command says of itself.

use joust_tests::{Scratch, assert_snapshot};

#[test]
fn every_commands_help_is_as_recorded() {
    let scratch = Scratch::default();
    let overview = scratch.joust("--help").exits(0).out;
    assert_snapshot("help/joust", &overview);
    let list = overview.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    let commands = list.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    for command in commands.filter(|command| !matches!(*command, "" | "help")) {
        let help = scratch.joust(&format!("{command} -h")).exits(0).out;
        assert_snapshot(&format!("help/{command}"), &help);
    }
}

#[test]
fn the_steps_of_a_check_are_as_recorded() {
    let checked = Scratch::default().joust("check musketeers greedy --seed 1").exits(0).out;
    let is_measured = |line: &&str| line.contains("ms of CPU");
    let lines: Vec<_> = checked.lines().filter(|line| !is_measured(line)).collect();
    assert_snapshot("check", &(lines.join("\n") + "\n"));
}
