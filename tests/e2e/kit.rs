//! `joust new`, from a lone binary to an entry in a competition.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use joust_tests::{Ran, Scratch, column, root};
use serde_json::json;

use crate::desk::Desk;

/// Writes an entry, types the commands that `new` suggests, and enters it against bundled libraries.
fn start_an_entry(game: &str, language: &str, bundled: [&str; 2]) {
    let desk = Desk::new();
    desk.home.write("course/Cargo.toml", "[workspace]\n");
    let folder = format!("course/1st {game}'s");
    let new = format!("joust new {game} \"{folder}\" --lang {language} --json");
    let guide = desk.shell(".", &new).exits(0).json();
    assert_eq!(guide["entry"], format!("entry_1st_{game}_s"));

    let next: Vec<String> = serde_json::from_value(guide["next"].clone()).unwrap();
    assert!(next.iter().any(|line| *line == format!("joust check {game} .")));
    let ran = desk.shell(".", &next.join("\n")).exits(0).says("1 passed");
    let mut warnings = ran.err.lines().filter(|line| line.contains("warning"));
    assert!(warnings.all(|line| line.contains("only once")), "{}", ran.err);

    for name in bundled {
        desk.home.copy_library(name, &format!("entries/lib{name}.so"));
    }
    let run = format!("joust run {game} entries {} --rounds 1 --seed 1 --json", guide["library"]);
    let results = desk.shell(".", &run).exits(0).json();
    let standings = results["standings"].as_array().unwrap();
    assert_eq!(standings.len(), 3, "{results}");
    let own = standings.iter().find(|row| row["entry"] == guide["entry"]).unwrap();
    assert_eq!((&own["name"], &own["forfeits"]), (&guide["entry"], &0.into()));
    if game == "mineopoly" {
        assert_leaves_the_assignment_undone(&desk, &guide["library"].to_string());
    } else {
        assert!(own["wins"].as_u64() > Some(0), "{results}");
    }
}

/// Not one game reaches the target, so no seed or number of games earns a point.
fn assert_leaves_the_assignment_undone(desk: &Desk, entry: &str) {
    let line = format!("joust grade mineopoly {entry} --games 25 --seed 1 --in-process --json");
    let grade = desk.shell(".", &line).exits(1).json();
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
    let desk = Desk::new();
    for game in ["mineopoly", "musketeers"] {
        let lines = format!(
            "joust new {game} {game} --lang cpp; cd {game}; joust check {game} .
             make all test CXXFLAGS=-Werror; joust match {game} lib{game}.so random --json"
        );
        desk.shell(".", &lines).exits(0).says("1 passed").says("\"fault\":null");
    }
}

#[test]
fn a_cpp_entry_has_its_runtime_in_the_sandbox() {
    let desk = Desk::new();
    desk.shell(".", "joust new musketeers plus --lang c; rm plus/entry.c").exits(0);
    desk.home.write("plus/entry.cpp", include_str!("../c/standard_library.cpp"));
    let play = "make; joust match musketeers libplus.so random --seed 1 --save game.json --json";
    desk.shell("plus", play).exits(0).says("\"fault\":null");
    desk.shell("plus", "joust replay game.json --output").exits(0).says("caught 2");
    assert!(desk.home.read("plus/game.json").contains("Plus Plus"));
}

#[test]
fn the_c_entry_in_the_manual_plays() {
    let manual = fs::read_to_string(root().join("docs/students/entries.md")).unwrap();
    let code = manual.split("```").find_map(|block| block.strip_prefix("c\n")).unwrap();
    let desk = Desk::new();
    desk.shell(".", "joust new musketeers first --lang c").exits(0);
    desk.home.write("first/entry.c", code);
    let play = "make; joust match musketeers libfirst.so random --json";
    desk.shell("first", play).exits(0).says("\"fault\":null");
}

/// The path, from `folder`, of every file and folder under it.
fn tree(folder: &Path) -> BTreeSet<PathBuf> {
    let mut paths = BTreeSet::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.file_type().unwrap().is_dir() {
            paths.extend(tree(&entry.path()).iter().map(|path| name.join(path)));
        }
        paths.insert(name);
    }
    paths
}

#[test]
fn the_copy_of_the_api_is_whole() {
    let scratch = Scratch::default();
    scratch.joust("new mineopoly digger").exits(0).says("cd digger");
    let folders = [root().join("plugin-api"), scratch.path("digger/joust-plugin-api")];
    let [original, copy] = folders.each_ref().map(|folder| tree(&folder.join("src")));
    assert_eq!(original, copy, "list every file in plugin-api/src/sources.rs");

    let [original, copy] = folders.map(|folder| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(folder).args(["metadata", "--no-deps", "--format-version=1"]);
        let metadata = Ran::from(&mut cargo).exits(0).json();
        let mut packages = metadata["packages"].as_array().unwrap().iter();
        let api = packages.find(|package| package["name"] == "joust-plugin-api").unwrap();
        ["version", "edition", "rust_version", "features", "dependencies"]
            .map(|key| api[key].clone())
    });
    assert_eq!(original, copy, "update host/src/kit/templates/rust/api.toml");
}

#[test]
fn the_pinned_crates_are_the_workspaces_own() {
    let workspace = fs::read_to_string(root().join("Cargo.lock")).unwrap();
    for line in joust::entry::build::LOCK_FILE.lines().filter(|line| line.starts_with("checksum")) {
        assert!(workspace.contains(line), "update host/src/kit/templates/rust/pins.lock: {line}");
    }
    let desk = Desk::new();
    let line = "joust new mineopoly digger; cd digger; cargo tree --locked";
    desk.shell(".", line).exits(0).says("abi_stable");
}

#[test]
fn the_package_holds_every_template() {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(root()).args([
        "package",
        "-p",
        "joust",
        "--list",
        "--allow-dirty",
        "--offline",
    ]);
    let listed = Ran::from(&mut cargo).exits(0).out;
    let sources = root().join("host/src");
    for path in tree(&sources).iter().filter(|path| sources.join(path).is_file()) {
        assert!(listed.contains(&format!("src/{}\n", path.display())), "{}", path.display());
    }
}

#[test]
fn nothing_is_overwritten_or_left_half_written() {
    for (language, obstacle) in [
        ("rust", "Cargo.toml"),
        ("rust", "src"),
        ("rust", "joust-plugin-api/src/sources.rs"),
        ("c", "joust_abi.h"),
    ] {
        let scratch = Scratch::default();
        let path = format!("mine/{obstacle}");
        scratch.write(&path, "precious");
        let before = tree(&scratch.path("."));
        scratch.joust(&format!("new mineopoly mine --lang {language}")).refuses(&path);
        assert_eq!((tree(&scratch.path(".")), &*scratch.read(&path)), (before, "precious"));
    }
}

#[test]
fn a_file_that_cannot_be_written_takes_the_others_with_it() {
    let desk = Desk::new();
    desk.shell(".", "ulimit -f 8; joust new mineopoly new/digger").refuses("nothing was written");
    assert!(!desk.home.path("new").exists());
}

#[test]
fn a_link_is_not_written_through() {
    let scratch = Scratch::default();
    std::os::unix::fs::symlink("elsewhere", scratch.path("Makefile")).unwrap();
    scratch.joust("new mineopoly . --lang c").refuses("Makefile");
    assert_eq!(tree(&scratch.path(".")), ["Makefile".into()].into());
}

#[test]
fn a_folder_in_use_gives_its_name_and_keeps_its_files() {
    let scratch = Scratch::default();
    scratch.write("Deep Digger/notes.txt", "mine");
    let mut new = scratch.command("new mineopoly . --json");
    let guide = Ran::from(new.current_dir(scratch.path("Deep Digger"))).exits(0).json();
    assert_eq!(guide["entry"], "deep_digger");
    assert_eq!(scratch.read("Deep Digger/notes.txt"), "mine");
}
