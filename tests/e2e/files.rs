//! The files that commands write, and flags that would do nothing.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use joust_tests::Scratch;

const RUN: &str = "run musketeers random greedy --rounds 1";

#[test]
fn no_command_overwrites_its_input_or_a_stored_run() {
    let scratch = Scratch::default();
    scratch.json("match musketeers random greedy --save x.json");
    scratch.json(&format!("{RUN} --out run"));
    scratch.copy_library("musketeers_random", "in/a-1.so");
    scratch.write("board.txt", "GUARD\nOOOO_\nOOOOX\nOOXOO\nOOOOO\nXOOOO");
    symlink("x.json", scratch.path("link.html")).unwrap();
    symlink("new", scratch.path("link-to-new")).unwrap();
    scratch.write("Makefile", "");
    scratch.write("crates.toml", "");
    scratch.json("report run --html site --anonymous");
    scratch.json("grade musketeers random --games 1 --out grades");
    let contents = || {
        ["x.json", "run/games.jsonl", "in/a-1.so", "board.txt"]
            .map(|name| fs::read(scratch.path(name)).unwrap())
    };
    let before = contents();
    for (line, cause) in [
        ("replay x.json --html x.json", "reads that file"),
        ("replay x.json --html link.html", "reads that file"),
        ("replay x.json --save in/../x.json", "reads that file"),
        ("replay x.json --with in/a-1.so --seat 0 --save in/a-1.so", "reads that file"),
        ("replay x.json --save both --html ./both", "writes something else"),
        ("match musketeers random random --board board.txt --save board.txt", "reads that file"),
        ("match musketeers in/a-1.so random --games 2 --save in/a.so", "reads that file"),
        ("grade musketeers in --csv in/a-1.so", "reads that file"),
        ("run musketeers in random --csv in/a-1.so", "reads that file"),
        ("run musketeers in random --out new --csv new/games.jsonl", "writes something else"),
        ("match musketeers random random --save run/games.jsonl", "a run is stored"),
        ("report run --csv run/games.jsonl", "a run is stored"),
        ("merge run --out new --csv run/games.jsonl", "a run is stored"),
        ("match musketeers in/a-1.so:x=1 random --save in/a-1.so", "reads that file"),
        ("report run --csv in/a-1.so", "a compiled entry"),
        ("report run --csv Makefile", "a source file"),
        ("report run --csv crates.toml", "a source file"),
        ("report run --csv grades/grades.json", "a joust-grades file"),
        ("replay x.json --save run/aliases.json", "a joust-aliases file"),
        ("replay x.json --html site/index.html", "a page of a site"),
        ("replay x.json --save new --html link-to-new", "writes something else"),
    ] {
        scratch.joust(line).refuses(cause);
    }
    scratch
        .joust_with_input("play musketeers --guards human", "save run/games.jsonl\n")
        .says("Not saved: run/games.jsonl: a run is stored");
    assert!(contents() == before && !scratch.path("new").exists());
}

#[test]
fn a_file_keeps_its_permissions_and_a_new_one_follows_the_umask() {
    let scratch = Scratch::default();
    scratch.write("old.csv", "");
    fs::set_permissions(scratch.path("old.csv"), Permissions::from_mode(0o664)).unwrap();
    for (name, mode) in [("old.csv", 0o664), ("new.csv", 0o640)] {
        scratch.shell(&format!("umask 027; joust {RUN} --csv {name}")).exits(0);
        assert_eq!(fs::metadata(scratch.path(name)).unwrap().permissions().mode() & 0o777, mode);
    }
}

#[test]
fn a_file_that_cannot_be_written_is_reported_before_any_game() {
    let scratch = Scratch::default();
    scratch.write("folder/file", "");
    scratch.write("game-1.json/file", "");
    symlink("nowhere/a.csv", scratch.path("link.csv")).unwrap();
    for (line, cause) in [
        ("run musketeers random greedy --out run --csv nowhere/a.csv", "its folder does not exist"),
        ("run musketeers random greedy --csv folder", "it is a folder"),
        ("run musketeers random greedy --out run --csv run", "it is a folder"),
        ("run musketeers random greedy --out run --csv link.csv", "its folder does not exist"),
        ("match musketeers random random --games 2 --save game.json", "it is a folder"),
        ("grade musketeers random --csv nowhere/a.csv", "its folder does not exist"),
        ("grade musketeers random --gradescope folder/file", "cannot make this folder"),
        (
            "match musketeers random random --games 2 --save nowhere/a.json",
            "its folder does not exist",
        ),
        ("match musketeers random random --save a.txt --format course", "has no replay format"),
    ] {
        assert_eq!(scratch.joust(line).refuses(cause).out, "", "{line}");
    }
    assert!(!scratch.path("run").exists());
    scratch.json(&format!("{RUN} --out deep/run --csv deep/run/a.csv"));
    assert_eq!(scratch.read("deep/run/a.csv").lines().count(), 3);
}

#[test]
fn excel_gets_a_mark_and_its_digits_as_text() {
    let scratch = Scratch::default();
    for name in ["Zoë", "007", "1\"&A1&\""] {
        scratch.write(format!("in/{name}.so"), "");
    }
    let csv = |flag: &str| {
        scratch
            .joust(&format!("grade mineopoly in --seed -9007199254740993123 --csv a.csv {flag}"))
            .exits(1);
        scratch.read("a.csv")
    };
    let (plain, excel) = (csv(""), csv("--excel"));
    assert!(plain.starts_with("\"entry\"") && plain.contains(",-9007199254740993123,"));
    assert!(excel.starts_with("\u{feff}\"entry\""));
    for cell in
        [r#""=""-9007199254740993123""""#, "\n\"=\"\"007\"\"\"", "\n\"Zoë\"", "\n\"1\"\"&A1"]
    {
        assert!(excel.contains(cell), "no {cell} in {excel}");
    }
}

#[test]
fn a_flag_that_does_nothing_is_hidden_or_gets_a_warning() {
    let scratch = Scratch::default();
    let help = scratch.joust("replay --help").exits(0).out;
    assert!(!help.contains("--seed") && !help.contains("--jobs"), "{help}");
    for (line, warning) in [
        (
            "match musketeers random random --in-process --cpu-limit 1 --save a.json",
            "not held to them",
        ),
        ("match musketeers random random --keep-state --jobs 2", "--jobs has no effect"),
        ("replay a.json --jobs 2", "--jobs has no effect"),
        ("replay a.json --memory-limit 64", "no effect without --with"),
    ] {
        assert!(scratch.joust(line).exits(0).err.contains(warning), "{line}");
    }
}
