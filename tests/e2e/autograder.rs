//! `joust autograder`, and the script in its zip. `tests/gradescope/try.sh` also runs the set-up.
#![cfg(target_arch = "x86_64")]

use joust_tests::gradescope::{results, submit, unpacked, unzip};
use joust_tests::{Scratch, assert_holds, binary};
use serde_json::{Value, json};

#[test]
fn a_submission_gets_the_grade_that_joust_grade_gives() {
    let flags = "--games 12 --seed 7 --pass-rate 1,1,1,100 --points 10,20,30,40";
    let scratch = unpacked(&format!("mineopoly {flags}"));
    submit(&scratch, "");
    scratch.copy_library("mineopoly_champion", "submission/libdigger.so");
    let results = results(&scratch, "", "graded");
    scratch.joust(&format!("grade mineopoly submission/digger {flags} --gradescope g")).exits(1);
    let direct: Value = serde_json::from_str(&scratch.read("g/digger/results.json")).unwrap();
    assert_eq!([&results["score"], &results["tests"]], [&direct["score"], &direct["tests"]]);
    assert!(results["score"].as_f64().unwrap() >= 10.0);
    let sizes = &scratch.joust(&format!("grade mineopoly submission/digger {flags} --json")).json();
    let reached = sizes["sizes"].as_array().unwrap().iter().map(|size| size["reached"].as_f64());
    let share = (reached.sum::<Option<f64>>().unwrap() / 48.0 * 1e4).round() / 100.0;
    let board = &results["leaderboard"];
    assert_eq!([&board[0]["value"], &board[1]["value"]], [&results["score"], &json!(share)]);
    assert_eq!([&board[2]["name"], &board[2]["order"]], ["Mean turns", "asc"]);
    assert_holds(&results["output"], "has 540 seconds to build an entry and play its 48 games");
}

#[test]
fn a_course_file_gives_what_the_flags_leave_out() {
    let scratch = unpacked("musketeers");
    let keys = "grades = { games = 7, seed = 5, win_rate = 60, points = [1, 2, 3, 4] }\n\
        limits = { cpu_limit = 0.5, build_limit = 9, crates = 'more.toml' }";
    scratch.write("term/course.toml", format!("game = 'musketeers'\n{keys}"));
    scratch.write("term/more.toml", "[dependencies]\narrayvec = '=0.7.6'");
    let flags = "--binary small --out grader.zip --course term/course.toml";
    scratch.joust(&format!("autograder mineopoly {flags}")).refuses("a course of musketeers");
    scratch.json(&format!("autograder musketeers {flags} --games 3"));
    std::fs::remove_dir_all(scratch.path("source")).unwrap();
    unzip(&scratch);
    let settings: Value = serde_json::from_str(&scratch.read("source/autograder.json")).unwrap();
    let found = ["games", "seed", "build_limit"].map(|field| &settings[field]);
    assert_eq!(json!(found), json!([3, "5", 9]));
    assert_eq!(settings["policy"][3], json!({ "rate": 60.0, "points": 4.0 }));
    assert_eq!(settings["limits"]["cpu_ms"], 500);
    assert_eq!(scratch.read("source/crates.toml"), scratch.read("term/more.toml"));
    scratch.write("term/course.toml", "game = 'musketeers'\ngrades.games = 0");
    scratch.joust(&format!("autograder musketeers {flags}")).refuses("games: 0 is not in 1 to");
}

#[test]
fn the_zip_holds_the_opponents_of_a_courses_own_test() {
    let scratch = unpacked("musketeers");
    scratch.joust("new musketeers term/bots/bronze --lang c").exits(0);
    scratch.joust("new musketeers submission/mine --lang c").exits(0);
    scratch.write("term/bots/bronze/.git/config", "");
    let parts = "part = [{ opponent = 'bots/bronze/', win_rate = 0, points = 1 },
        { opponent = './bots/bronze:x=1', seat = 'guards', win_rate = 0, points = 2 },
        { opponent = 'gold.so', seat = 'guards', win_rate = 100, points = 4 }]";
    let keys = "game = 'musketeers'\ngrades = { games = 5, seed = 2 }";
    scratch.write("term/course.toml", format!("{keys}\n{parts}"));
    let results = |outcome| {
        let flags = "--binary small --out grader.zip --course term/course.toml";
        scratch.json(&format!("autograder musketeers {flags}"));
        scratch.shell("rm -r source").exits(0);
        unzip(&scratch);
        scratch.shell("ln -sf \"$0\" source/joust; mv term away").exits(0);
        let results = results(&scratch, "", outcome);
        scratch.shell("mv away term").exits(0);
        results
    };

    scratch.copy_library("musketeers_greedy", "term/gold.so");
    let graded = results("graded");
    scratch.joust("grade musketeers submission/mine --course term/course.toml --gradescope g");
    let direct: Value = serde_json::from_str(&scratch.read("g/mine/results.json")).unwrap();
    assert_eq!([&graded["score"], &graded["tests"]], [&direct["score"], &direct["tests"]]);
    assert!(graded["score"].as_f64().unwrap() >= 3.0);
    assert!(!scratch.path("source/staff/1/bronze/.git").exists());

    scratch.rogue_for("musketeers", "term/gold.so", "always panic");
    assert_holds(&results("held")["output"], "its opponent in the part \"guards against gold\"");
    scratch.write("term/gold.so", "");
    assert_holds(&results("host_error")["output"], "until this opponent can play");
}

#[test]
fn what_cannot_play_is_told_why() {
    let scratch = unpacked("mineopoly --games 1");
    let told = |outcome, text| {
        let results = results(&scratch, "", outcome);
        assert_holds(&results["output"], text);
        assert!(results["score"] == 0 && results.get("leaderboard").is_none());
    };
    told("no_submission", "nothing was submitted");
    scratch.write("submission/Digger.kt", "class Digger");
    told("rejected", "Kotlin");
    std::fs::remove_file(scratch.path("submission/Digger.kt")).unwrap();
    scratch.copy_library("mineopoly_champion", "submission/libdigger.so");
    told("no_submission", "no project is among your files (libdigger.so)");
    submit(&scratch, "nonsense here;");
    told("rejected", "nonsense here;");
}

#[test]
fn an_entry_cannot_write_its_result() {
    let scratch = unpacked("mineopoly --games 1");
    let forged = scratch.path("results/forged.json");
    submit(&scratch, &format!(r#"fputs("{{}}", fopen("{}", "w"));"#, forged.display()));
    let results = results(&scratch, "JOUST_UNCONFINED=1", "graded");
    assert_holds(&results["tests"][0]["output"], "forbidden call");
    assert_holds(&results["tests"][0]["output"], "reproduce: joust match mineopoly . random");
    assert!(results["score"] == 0.0 && !forged.exists());
}

#[test]
fn a_failure_of_the_machine_is_no_grade() {
    let scratch = unpacked("mineopoly --games 1");
    submit(&scratch, "");
    let is_no_grade = |before, outcome, text| {
        let results = results(&scratch, before, outcome);
        assert_holds(&results["output"], "NOT GRADED");
        assert_holds(&results["tests"][0]["name"], "NOT GRADED");
        assert_holds(&results["output"], text);
    };
    scratch.compile("without_seccomp.c", "old", &[]);
    is_no_grade("./old", "host_error", "entries cannot be confined");
    for (script, outcome, text) in
        [("kill -9 $$", "killed", "out of memory"), ("exit 3", "host_error", "status 3")]
    {
        scratch.write("script", format!("#!/bin/sh\n{script}\n"));
        scratch.shell("rm source/joust; install script source/joust").exits(0);
        is_no_grade("", outcome, text);
    }
}

#[test]
fn a_doubt_is_no_grade() {
    let scratch = unpacked("mineopoly --games 1");
    submit(&scratch, "");
    scratch.joust("new mineopoly submission/other --lang c").exits(0);
    let held = results(&scratch, "", "held");
    assert_holds(&held["output"], "this 0 is not a grade");
    assert_holds(&held["output"], "other");
    assert_holds(&held["tests"][0]["name"], "NOT GRADED");

    std::fs::remove_dir_all(scratch.path("submission")).unwrap();
    assert_holds(&results(&scratch, "", "host_error")["output"], "cannot read");
}

#[test]
fn without_landlock_only_root_builds_and_the_compiler_reads_no_secret() {
    let scratch = unpacked("mineopoly --games 1");
    scratch.compile("without_seccomp.c", "old", &["-DMISSING=SYS_landlock_create_ruleset"]);
    let old = "JOUST_CACHE=$PWD/cache PATH=/usr/bin:/bin ./old";
    submit(&scratch, "");
    if !nix::unistd::Uid::effective().is_root() {
        return assert_holds(&results(&scratch, old, "host_error")["output"], "only root");
    }
    results(&scratch, old, "graded");
    for (folder, outcome) in [("open", "graded"), ("source", "rejected")] {
        let header = format!("{folder}/secret.h");
        scratch.write(&header, "");
        submit(&scratch, &format!("\n#include \"{}\"", scratch.path(&header).display()));
        results(&scratch, old, outcome);
    }
}

#[test]
fn only_a_program_that_starts_on_gradescope_is_packed() {
    let scratch = Scratch::default();
    scratch.write("versions", "GLIBC_2.38 { global: fresh; };");
    scratch.write("fresh.c", "int fresh(void) { return 0; }");
    scratch.write("new.c", "int fresh(void);\nint main(void) { return fresh(); }");
    let library = "cc -shared -fPIC fresh.c -Wl,--version-script=versions -o libfresh.so";
    scratch
        .shell(&format!("{library} && cc new.c ./libfresh.so -o new && cc new.c fresh.c -o other"))
        .exits(0);
    scratch.shell("head -c 2000 new > short").exits(0);
    for (program, why) in [
        ("new", "it needs GLIBC_2.38"),
        ("other", "not a Joust"),
        ("short", "cut short"),
        ("new.c", "no Linux program"),
        (".", "not a joust program"),
    ] {
        scratch
            .joust(&format!("autograder mineopoly --out grader.zip --binary {program}"))
            .refuses(why);
    }
    scratch.joust("autograder mineopoly --out grader.zip --crates new.c").refuses("new.c");
    scratch.joust("autograder mineopoly --out new --binary new").refuses("would destroy it");
    assert!(!scratch.path("grader.zip").exists());

    let own = scratch.joust("autograder musketeers --out grader.zip --time-budget 600 --json");
    let versions = scratch.shell(&format!("readelf -V '{}'", binary().display())).exits(0).out;
    if (36..100).any(|minor| versions.contains(&format!("GLIBC_2.{minor} "))) {
        own.refuses("--binary");
        return;
    }
    let written = own.exits(0).json();
    assert_eq!([&written["max_score"], &written["timeout_minutes"]], [&json!(100.0), &json!(20)]);
    unzip(&scratch);
    scratch
        .shell("bash -n source/setup.sh && ! grep @ source/setup.sh source/run_autograder")
        .exits(0);
    assert_eq!(
        std::fs::read(scratch.path("source/joust")).unwrap(),
        std::fs::read(binary()).unwrap()
    );
}
