//! Each starter, from a lone binary to an entry in a competition.

use joust_tests::{Workstation, column};
use serde_json::json;

/// Writes an entry, types the commands that `new` suggests, and enters it against bundled libraries.
fn start_an_entry(game: &str, language: &str, bundled: [&str; 2]) {
    let workstation = Workstation::default();
    workstation.home.write("course/Cargo.toml", "[workspace]\n");
    let folder = format!("course/1st {game}'s");
    let new = format!("joust new {game} \"{folder}\" --lang {language} --json");
    let guide = workstation.shell(".", &new).exits(0).json();
    assert_eq!(guide["entry"], format!("entry_1st_{game}_s"));

    let next: Vec<String> = serde_json::from_value(guide["next"].clone()).unwrap();
    assert!(next.iter().any(|line| *line == format!("joust check {game} .")));
    let ran = workstation.shell(".", &next.join("\n")).exits(0).says("1 passed");
    let mut warnings = ran.err.lines().filter(|line| line.contains("warning"));
    assert!(warnings.all(|line| line.contains("only once")), "{}", ran.err);

    for name in bundled {
        workstation.home.copy_library(name, &format!("entries/lib{name}.so"));
    }
    let run = format!("joust run {game} entries {} --rounds 1 --seed 1 --json", guide["library"]);
    let results = workstation.shell(".", &run).exits(0).json();
    let standings = results["standings"].as_array().unwrap();
    assert_eq!(standings.len(), 3, "{results}");
    let own = standings.iter().find(|row| row["entry"] == guide["entry"]).unwrap();
    assert_eq!((&own["name"], &own["forfeits"]), (&guide["entry"], &0.into()));
    if game == "mineopoly" {
        assert_leaves_the_assignment_undone(&workstation, &guide["library"].to_string());
    } else {
        assert!(own["wins"].as_u64() > Some(0), "{results}");
    }
}

/// Not one game reaches the target, so no seed or number of games earns a point.
fn assert_leaves_the_assignment_undone(workstation: &Workstation, entry: &str) {
    let line = format!("joust grade mineopoly {entry} --games 25 --seed 1 --in-process --json");
    let grade = workstation.shell(".", &line).exits(1).json();
    assert_eq!(grade["score"], 0.0);
    for field in ["reached", "faults"] {
        assert_eq!(column(&grade["sizes"], field), json!([0, 0, 0, 0]), "{field}");
    }
}

const MINERS: [&str; 2] = ["mineopoly_random", "mineopoly_miner"];
const AGENTS: [&str; 2] = ["musketeers_random", "musketeers_greedy"];

#[test]
fn a_rust_strategy_competes() {
    start_an_entry("mineopoly", "rust", MINERS);
}

#[test]
fn a_rust_agent_competes() {
    start_an_entry("musketeers", "rust", AGENTS);
}

#[test]
fn a_c_strategy_competes() {
    start_an_entry("mineopoly", "c", MINERS);
}

#[test]
fn a_c_agent_competes() {
    start_an_entry("musketeers", "c", AGENTS);
}

#[test]
fn the_cpp_starters_build_both_ways() {
    let workstation = Workstation::default();
    for game in ["mineopoly", "musketeers"] {
        let lines = format!(
            "joust new {game} {game} --lang cpp; cd {game}; joust check {game} .
             make all test CXXFLAGS=-Werror; joust match {game} lib{game}.so random --json"
        );
        workstation.shell(".", &lines).exits(0).says("1 passed").says("\"fault\":null");
    }
}

#[test]
fn the_printed_tests_compile_and_pass_in_a_new_project() {
    let workstation = Workstation::default();
    let late = "--position guard/X_O_O/_OO_O/O_X_O/_O_O_/O__OX";
    for (game, players, turns) in [
        ("mineopoly", "miner random --size 10", ["0", "41 --seat 1", "41"]),
        ("musketeers", &format!("random random {late}"), ["0 --seat 1", "1", "8"]),
    ] {
        let start = format!(
            "joust new {game} {game}; joust match {game} {players} --seed -3 --save g.json"
        );
        workstation.shell(".", &start).exits(0);
        let print = |turn| {
            workstation
                .shell(".", &format!("joust replay g.json --test --turn {turn}"))
                .exits(0)
                .out
        };
        let tests = turns.map(print).concat();
        assert!(game == "mineopoly" || tests.contains("threw away a win"), "{tests}");
        // The assertions that they suggest must compile too.
        let suggested =
            tests.replace("// assert", "assert").replace("#[test]", "#[test] #[ignore]");
        let path = format!("{game}/src/lib.rs");
        workstation.home.write(
            &path,
            format!(
                "{}{tests}#[cfg(test)] mod suggested {{ use super::*; {suggested} }}",
                workstation.home.read(&path)
            ),
        );
        let ran = workstation
            .shell(game, "cargo test --release")
            .exits(0)
            .says("4 passed; 0 failed; 3 ignored");
        assert!(!ran.err.contains("warning"), "{}", ran.err);
    }
}
