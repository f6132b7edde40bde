//! A class from its roster to its grades, night after night.

use std::fs;

use joust_tests::{Ran, Scratch};
use serde_json::json;

use super::*;

#[test]
fn a_class_of_repositories_is_collected_run_and_graded() {
    let scratch = Scratch::default();
    scratch.write(
        "roster.csv",
        "\u{feff}Class list\r\n\r\nID;Section\r\ns01;A\r\ns02\r\ns03\r\ns04\r\ns05\r\ns06\r\n",
    );
    // Two projects of one name.
    let first = commit(&scratch, "repos/s01", ("digger/entry.c", &entry(1)), LONG_AGO);
    commit(&scratch, "repos/s02", ("digger/entry.c", &entry(2)), LONG_AGO);
    commit(&scratch, "repos/s03", ("entry.c", &entry(1).replace('\n', "\r\n")), LONG_AGO);
    commit(&scratch, "repos/s04", ("entry.c", &(entry(4) + "int oops = undeclared;\n")), LONG_AGO);
    let in_time = commit_entry(&scratch, "repos/s05", 5, LONG_AGO);
    commit_entry(&scratch, "repos/s05", 6, "2020-03-01T12:00:00Z");

    let line = format!("{BY_URL} --deadline 2020-02-01T00:00Z");
    let class = scratch.json(&line);
    assert_eq!(
        statuses(&class),
        "s01 built, s02 built, s03 built, s04 failed, s05 built, s06 missing"
    );
    assert_eq!(
        ["s01", "s02", "s03"].map(|id| &row(&class, id)["same_as"]),
        [&json!(["s03"]), &json!([]), &json!(["s01"])]
    );
    assert_eq!([&row(&class, "s01")["commit"], &row(&class, "s05")["commit"]], [&first, &in_time]);
    assert_eq!(row(&class, "s01")["members"][0]["columns"], json!({"id": "s01", "section": "A"}));
    assert!(row(&class, "s01")["toolchain"].is_string());
    assert_reason(&class, "s04", "undeclared");
    assert!(
        scratch
            .read(&format!("class/s04/{}", row(&class, "s04")["log"].as_str().unwrap()))
            .contains("oops")
    );
    assert_plays_as_collected(&scratch, &class);

    scratch
        .joust(&line)
        .exits(0)
        .says("6 entries: 0 built, 4 unchanged, 1 failed, 1 missing")
        .says("Deadline: 2020-02-01 00:00:00 +00:00")
        .says("later work left out")
        .says("same code as s03");
    scratch.joust("match mineopoly class/s01 class/s05 --size 10").exits(0).says("a draw");
    scratch.joust("match mineopoly class/s01 class/s04").refuses("undeclared");
    scratch.joust("run musketeers class").refuses("its entries are for mineopoly");
}

#[test]
fn collecting_again_into_any_folder_builds_and_replays_only_what_changed() {
    let scratch = Scratch::default();
    scratch.write("roster.csv", "id\ns01\ns02\ns03\n");
    for number in 1..=3 {
        commit_entry(&scratch, &format!("repos/s0{number}"), number, LONG_AGO);
    }
    let collect = |out: &str, cache: &str| {
        let mut command = scratch.command(&format!("{} --json -v", BY_URL.replace("class", out)));
        let ran = Ran::from(command.env("JOUST_CACHE", scratch.path(cache))).exits(0);
        (statuses(&ran.json()), ran.err.matches("info: building").count())
    };
    let run =
        |folder: &str| scratch.json(&format!("run mineopoly {folder} {SHORT_RUN} --out results"));
    assert_eq!(collect("class", "cache").1, 3);
    assert_eq!(run("class")["played"], 6);

    let readme = commit(&scratch, "repos/s01", ("README.md", "Hello"), LONG_AGO);
    assert_eq!(
        collect("class", "cache"),
        ("s01 unchanged, s02 unchanged, s03 unchanged".into(), 0)
    );
    assert_eq!([collect("other", "cache").1, collect("cold", "new-cache").1], [0, 3]);
    for folder in ["class", "other", "cold"] {
        assert_eq!(run(folder)["played"], 0);
    }
    assert_eq!(row(&scratch.json("report results")["standings"], "s01")["commit"], readme);

    commit_entry(&scratch, "repos/s02", 7, LONG_AGO);
    assert_eq!(collect("class", "cache"), ("s01 unchanged, s02 built, s03 unchanged".into(), 1));
    assert_eq!(run("class")["played"], 4);
    assert_eq!(
        fs::read_dir(scratch.path("class/s02")).unwrap().count(),
        3,
        "a library, its sources and a log"
    );
}

#[test]
fn a_team_has_one_entry_and_all_its_members() {
    let scratch = Scratch::default();
    scratch.write(
        "roster.csv",
        "identifier,github_username,group_name\na,s01,Red Team\nb,s02,red team\nc,s03\nd,,\n",
    );
    for (folder, action) in [("hw-red-team", 1), ("hw-s03", 2), ("hw-s99", 3)] {
        scratch.write(format!("clones/{folder}/entry.c"), entry(action));
    }
    let class = held(&scratch, "collect mineopoly clones --roster roster.csv --out class");
    assert_eq!(statuses(&class), "Red Team built, d held, s03 built");
    assert_eq!(row(&class, "Red Team")["members"][1]["id"], "s02");
    assert_eq!(class["unmatched"], json!(["clones/hw-s99"]));
    assert_plays_as_collected(&scratch, &class);
}

#[test]
fn a_starter_beside_other_work_is_not_called_untouched() {
    let scratch = Scratch::default();
    scratch.joust("new mineopoly in/s01/first --lang c").exits(0);
    scratch.write("in/s01/second/entry.c", entry(1));
    let class = held(&scratch, "collect mineopoly in --out class");
    assert_eq!(row(&class, "s01")["same_as_bundled"], Value::Null);
}

#[test]
fn ready_libraries_play_and_bundled_code_is_pointed_out() {
    let scratch = Scratch::default();
    scratch.copy_library("mineopoly_miner", "in/libs01.so");
    scratch.copy_library("mineopoly_miner", "in/s02/build/other.so");
    scratch.joust("new mineopoly in/s03 --lang c").exits(0);
    scratch.write("in/s04/libentry.so", "not a library");
    scratch.write("in/s05/entry.c", entry(1));
    scratch.write("in/s05/stale.so", "built on a laptop");
    scratch.write("in/notes.txt", "");
    let class = scratch.json("collect mineopoly in --out class");
    assert_eq!(statuses(&class), "s01 built, s02 built, s03 built, s04 failed, s05 built");
    let bundled = ["s01", "s03", "s05"].map(|id| row(&class, id)["same_as_bundled"].as_str());
    assert_eq!(bundled, [Some("miner"), Some("starter"), None]);
    assert_eq!(
        [&row(&class, "s01")["same_as"], &class["ignored"]],
        [&json!(["s02"]), &json!(["in/notes.txt"])]
    );
    assert_plays_as_collected(&scratch, &class);

    // A damaged folder is no student's fault, and collecting again mends it.
    scratch.write(
        format!("class/s01/{}", row(&class, "s01")["artifact"]["file"].as_str().unwrap()),
        "",
    );
    scratch.joust("grade mineopoly class --games 1").refuses("collect again");
    scratch.json("collect mineopoly in --out class");
    assert_plays_as_collected(&scratch, &class);
}

#[test]
fn out_never_destroys_what_is_not_joust_s() {
    let scratch = Scratch::default();
    scratch.write("in/s01/entry.c", entry(1));
    scratch.write("thesis/manifest.json", "{}");
    for out in ["thesis", "in", "."] {
        scratch.joust(&format!("collect mineopoly in --out {out}")).refuses("did not write");
    }
    assert_eq!(fs::read_dir(scratch.path("thesis")).unwrap().count(), 1);

    scratch.json("collect mineopoly in --out in/class");
    scratch.write("in/class/s01/marks.txt", "mine");
    fs::rename(scratch.path("in/s01"), scratch.path("in/s02")).unwrap();
    let class = scratch.json("collect mineopoly in --out in/class");
    assert_eq!((&*statuses(&class), &class["dropped"]), ("s02 built", &json!(["s01"])));
    assert_eq!(scratch.read("in/class/s01/marks.txt"), "mine");
    scratch.joust("collect musketeers in --out in/class").refuses("are for mineopoly");

    let manifest = scratch.read("in/class/manifest.json");
    scratch.write("in/class/manifest.json", manifest.replace("\"version\": 2", "\"version\": 9"));
    scratch.joust("collect mineopoly in --out in/class").refuses("update Joust");
    scratch.write("in/class/manifest.json", manifest.replace("\"entry-", "\"../entry-"));
    scratch.joust("run mineopoly in/class").refuses("no plain file name");
}

#[test]
fn a_row_names_only_a_few_of_many_copies() {
    let scratch = Scratch::default();
    for number in 10..23 {
        scratch.write(format!("in/s{number}/libentry.so"), "the same");
    }
    let class = scratch.json("collect mineopoly in --out class");
    let last = row(&class, "s22");
    assert_eq!((last["same_as"].as_array().unwrap().len(), &last["copies"]), (10, &json!(12)));
    scratch.joust("collect mineopoly in --out class").says("same code as s10 and 11 more");
}
