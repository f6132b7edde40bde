//! Entries that make the same moves, and the export of sources.

use joust_tests::repositories::{disguised, wanderer};
use joust_tests::{QUICK_COURSE, assert_hides, files_in, root};

use super::*;

const COLLECT: &str = "collect mineopoly in --out class";

/// Whose moves were tried, as `--verbose` tells.
fn tried(ran: &Ran) -> Vec<&str> {
    let mut ids: Vec<_> = ran
        .err
        .lines()
        .filter_map(|line| line.strip_prefix("info: trying the moves of "))
        .collect();
    ids.sort_unstable();
    ids
}

#[test]
fn a_copy_is_found_whatever_its_language_names_and_comments() {
    let scratch = Scratch::default();
    scratch.write("in/s01/entry.c", wanderer(5));
    scratch.write("in/s02/robot.cpp", disguised(5));
    scratch.write("in/s03/entry.c", wanderer(3));
    // This one parts from the first only on the second size.
    scratch.write("in/s04/entry.c", wanderer(5).replace("* 5", "* (view->size == 14 ? 5 : 3)"));
    let first = scratch.joust(&format!("{COLLECT} -v")).exits(0).says("same moves as s02");
    assert_eq!(
        tried(&first).iter().filter(|id| **id == "s03").count(),
        1,
        "two games tell it apart"
    );

    let again = scratch.joust(&format!("{COLLECT} -v --json")).exits(0);
    assert_eq!(tried(&again), [""; 0]);
    let found = json!([["s02"], ["s01"], [], []]);
    assert_eq!(column(&again.json()["entries"], "plays_as"), found);
    let manifest: Value = scratch.read("class/manifest.json").parse().unwrap();
    assert_eq!(column(&manifest["entries"], "plays_as"), found);

    scratch.write("skeleton/entry.c", wanderer(5));
    let excused = &scratch.json(&format!("{COLLECT} --starter skeleton"))["entries"];
    assert_eq!(column(excused, "trivial"), json!(["starter", "starter", null, null]));
    assert_eq!(column(excused, "plays_as"), json!([[], [], [], []]));

    scratch.write("in/s02/robot.cpp", disguised(7));
    let changed = scratch.joust(&format!("{COLLECT} -v --json")).exits(0);
    assert_eq!(tried(&changed), ["s02"]);
    assert_eq!(column(&changed.json()["entries"], "plays_as"), json!([[], [], [], []]));
}

#[test]
fn agreement_that_shows_nothing_is_called_what_it_is() {
    let scratch = Scratch::default();
    let turn = |body: &str| entry(0).replace("return 0;", body);
    for id in ["1", "2"] {
        scratch.write(format!("in/crash{id}/entry.c"), turn(&format!("exit({id});")));
        let falls = format!("if (view->turn > 20) *(volatile int *)0 = {id}; return joust_is_ore");
        scratch.write(
            format!("in/fall{id}/entry.c"),
            wanderer(5).replace("return joust_is_ore", &falls),
        );
        scratch.write(format!("in/hang{id}/entry.c"), turn(&format!("for (;;) sleep({id});")));
        scratch.write(format!("in/idle{id}/entry.c"), entry(2) + "//" + id);
        scratch.joust(&format!("new mineopoly in/start{id} --lang c")).exits(0);
        let file = format!("in/start{id}/entry.c");
        scratch.write(&file, scratch.read(&file).replace("nearest", "nearest_one"));
    }
    scratch.copy_library("mineopoly_random", "in/twin.so");
    let line = format!("{COLLECT} --cpu-limit 0.2");
    let rows = &scratch.json(&line)["entries"];
    let reasons =
        ["forfeits", "forfeits", "forfeits", "idle", "starter"].map(|why| [Some(why); 2]).concat();
    assert_eq!(column(rows, "trivial"), json!([reasons, vec![None]].concat()));
    assert_eq!(column(rows, "plays_as"), json!(vec![[0; 0]; 11]));
    assert_eq!(row(rows, "twin")["same_as_bundled"], "random");
    scratch.joust(&line).says("plays as the starter").says("does next to nothing");
}

#[test]
fn what_github_classroom_handed_out_is_nobodys_copy() {
    let scratch = Scratch::default();
    commit(&scratch, "in/s01", ("entry.c", &wanderer(5)), LONG_AGO);
    scratch.write("in/s02/entry.c", wanderer(5));
    commit(&scratch, "in/s03", ("entry.c", &disguised(5)), LONG_AGO);
    git(&scratch, "in/s03", "-c user.name=github-classroom[bot] commit -q --amend --no-edit");
    commit(&scratch, "in/s03", ("entry.c", &wanderer(3)), LONG_AGO);
    // A student's own first commit excuses nobody.
    commit(&scratch, "in/s04", ("entry.c", &disguised(3)), LONG_AGO);
    let rows = &scratch.json(COLLECT)["entries"];
    assert_eq!(column(rows, "trivial"), json!(["starter", "starter", null, null]));
    assert_eq!(column(rows, "plays_as"), json!([[], [], ["s04"], ["s03"]]));
    let again = scratch.joust(&format!("{COLLECT} -v")).exits(0);
    assert!(tried(&again).is_empty() && !again.out.contains("same code"), "{}", again.out);
}

#[test]
fn late_work_is_compared_and_exported() {
    let scratch = Scratch::default();
    commit(&scratch, "in/s01", ("entry.c", &wanderer(5)), LONG_AGO);
    commit(&scratch, "in/s02", ("entry.c", &wanderer(3)), LONG_AGO);
    commit(&scratch, "in/s02", ("entry.c", &disguised(5)), "2020-02-02T11:00:00Z");
    let late = "--deadline 2020-02-01T12:00:00Z --late-days 1 --percent-per-day 10";
    let rows = &scratch.json(&format!("{COLLECT} {late} --export-sources sources"))["entries"];
    assert_eq!(column(rows, "plays_as"), json!([["s02"], ["s01"]]));
    assert_eq!(scratch.read("sources/s01/entry.c"), wanderer(5));
    assert_eq!(scratch.read("sources/s02/version-1/entry.c"), wanderer(3));
    assert_eq!(scratch.read("sources/s02/version-2/entry.c"), disguised(5));
}

#[test]
fn earlier_terms_are_only_compared_with_and_no_student_is_told() {
    let scratch = Scratch::default();
    scratch.write("in/s01/entry.c", disguised(5));
    scratch.write("in/s02/entry.c", disguised(3));
    commit(&scratch, "2025/clones/veteran", ("entry.c", &wanderer(5)), LONG_AGO);
    scratch.write("2025/clones/broken/entry.c", entry(1) + "broken");
    scratch
        .write("2024.zip", zip(&[("elder/entry.c", wanderer(3)), ("twin/entry.c", wanderer(3))]));
    scratch.json("collect mineopoly 2024.zip --out 2024");
    let write = |earlier: &str| {
        let class = format!("[class]\nsources = 'in'\nearlier = {earlier}");
        scratch.write("course.toml", format!("game = 'mineopoly'\n{QUICK_COURSE}{class}"));
    };
    write("'2023'");
    scratch.joust("course course.toml").refuses("earlier: 2023");
    assert!(!scratch.path("course").exists());

    write("['2025/clones', '2024.zip', '2024']");
    let night = scratch.joust("course course.toml").exits(0).says("2 entries, 2 ranked");
    assert!(night.err.contains("1 of its 2 entries cannot play"));
    night.says("same moves as 2025/clones/veteran").says("2024.zip/twin").says("2024/elder");
    for folder in ["course/site", "course/feedback"] {
        assert_hides(&scratch.path(folder), &["veteran", "elder", "same moves"]);
    }
    let quiet = scratch.joust("course course.toml").exits(0).says("Nothing has changed");
    assert!(!quiet.err.contains("warning") && !quiet.err.contains("copies"), "{}", quiet.err);
    scratch.joust("course course.toml --dry-run").says("--earlier 2024.zip");
}

#[test]
fn the_sources_that_count_are_exported() {
    let scratch = Scratch::default();
    scratch.write("in/s01/deep/entry.c", entry(1));
    scratch.write("in/s01/deep/notes.txt", "");
    scratch.write("in/s02/entry.c", entry(2));
    scratch.copy_library("mineopoly_random", "in/s03.so");
    scratch.json(COLLECT);
    let deadline = jiff::Timestamp::now();
    scratch.json(&format!("{COLLECT} --deadline {deadline}"));
    scratch.write("in/s02/entry.c", entry(3));
    let export = |folder: &str| {
        scratch.joust(&format!("{COLLECT} --deadline {deadline} --export-sources {folder}"))
    };
    let code = || {
        let mut files = files_in(&scratch.path("sources"));
        files.retain(|name, _| !name.contains("/."));
        json!(files)
    };
    assert!(export("sources").err.contains("no sources to export for s03"));
    assert_eq!(code(), json!({ "s01/entry.c": entry(1), "s02/entry.c": entry(2) }));
    scratch.shell("rm -r in/s01").exits(0);
    export("sources");
    assert_eq!(code(), json!({ "s02/entry.c": entry(2) }));

    scratch.write("mine/s02/thesis.txt", "");
    export("mine").refuses("Joust did not write this folder");
    export("in/sources").refuses("it overlaps in");
    export(".").refuses("it overlaps");
}

#[test]
fn stored_moves_are_not_played_again_unless_they_are_damaged() {
    let scratch = Scratch::default();
    scratch.copy_library("mineopoly_random", "in/s01.so");
    let frozen = fs::read_to_string(root().join("tests/frozen/copies/moves.json")).unwrap();
    let collect = |moves: &str| {
        scratch.write("class/.joust-collect/moves.json", moves);
        scratch.joust(&format!("{COLLECT} -v")).exits(0)
    };
    let kept = collect(&frozen).says("plays exactly as the bundled random");
    assert!(!tried(&kept).contains(&"miner") && !kept.err.contains("warning"));
    let anew = collect(&frozen[..100]);
    assert!(tried(&anew).contains(&"miner") && anew.err.contains("compared anew"));
}
