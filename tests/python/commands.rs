//! Python entries in each command, the interpreter, and new projects.

use std::fs;
use std::process::Command;

use joust_tests::{Ran, Scratch, assert_holds, column, gradescope, root};
use serde_json::json;

use crate::projects::{agent, game, python};

#[test]
fn a_new_project_passes_its_test_and_the_check() {
    for game in ["mineopoly", "musketeers"] {
        let scratch = Scratch::default();
        scratch.joust(&format!("new {game} digger --lang python")).exits(0).says("-m unittest");
        let mut tests = python(&scratch);
        let ran = Ran::from(tests.current_dir(scratch.path("digger")).args(["-m", "unittest"]));
        assert!(ran.exits(0).err.ends_with("\nOK\n"));
        let check = scratch.joust(&format!("check {game} digger --cpu-limit 20")).exits(0);
        check.says("the class Strategy of entry.py").says("\"digger\"");
    }
}

#[test]
fn files_and_projects_are_collected_run_and_graded() {
    let scratch = Scratch::default();
    let miner = fs::read_to_string(root().join("tests/python/fixtures/miner.py")).unwrap();
    scratch.write("class/s01/work/miner.py", &miner);
    scratch.write("class/s02.py", format!("{miner}# mine\n"));
    scratch.write("class/s03/entry.py", "def f(:");
    scratch.write("class/s04/first.py", &miner);
    scratch.write("class/s04/second.py", miner.replace("Miner", "Digger"));
    scratch.joust("new mineopoly class/s05 --lang python").exits(0);

    let collect = || {
        scratch.joust("collect mineopoly class --out entries --json").exits(3).json()["entries"]
            .take()
    };
    let rows = collect();
    assert_eq!(column(&rows, "status"), json!(["built", "built", "failed", "held", "built"]));
    assert_holds(&rows[2]["reason"], "entry.py:1: SyntaxError");
    assert_holds(&rows[4]["same_as_bundled"], "starter");
    assert_eq!(collect()[0]["status"], "unchanged");
    fs::remove_dir_all(scratch.path("class")).unwrap();

    let run = scratch.json("run mineopoly entries --rounds 1 --sizes 15 --cpu-limit 20 --out run");
    assert_eq!(column(&run["rejected"], "entry"), json!(["s03"]));
    assert_eq!(run["standings"][2]["entry"], "s05");
    let grades = scratch.joust("grade mineopoly entries --games 1 --seed 1 --cpu-limit 60 --json");
    assert_eq!(
        column(&grades.exits(3).json_lines().into(), "score")
            .as_array()
            .unwrap()
            .iter()
            .filter(|score| **score == 100.0)
            .count(),
        2
    );
    scratch.joust("match mineopoly entries/s01:class=Miner random --size 15").exits(0);
    fs::remove_dir_all(scratch.path("entries")).unwrap();
    scratch.joust("finals run --top 2 --out finals").exits(0);
}

#[test]
fn the_autograder_marks_a_single_file() {
    let scratch = gradescope::unpacked("musketeers --games 2 --seed 1");
    scratch.write("submission/bot.py", agent("Bot", ""));
    gradescope::results(&scratch, "", "graded");
    scratch.write("submission/bot.py", agent("Bot", "1 +"));
    assert_holds(&gradescope::results(&scratch, "", "rejected")["output"], "bot.py:5: SyntaxError");

    let others = Scratch::default();
    others.write("list.txt", "not-installed\n");
    let list = others.path("list.txt");
    let scratch = gradescope::unpacked(&format!("musketeers --packages {}", list.display()));
    scratch.write("submission/bot.py", agent("Bot", ""));
    gradescope::results(&scratch, "", "host_error");
}

#[test]
fn the_frozen_archive_plays_as_it_did() {
    let scratch = Scratch::default();
    for name in ["witness.pyz", "replay.json"] {
        scratch.write(name, fs::read(root().join("tests/frozen/python").join(name)).unwrap());
    }
    let now =
        game(&scratch, "mineopoly witness.pyz:depth=2 random --size 10 --seed 3 --cpu-limit 20");
    let then = scratch.saved("replay.json");
    for part in ["/actions", "/outcome", "/players/0/name", "/players/0/drawings"] {
        assert_eq!(now.pointer(part).unwrap(), then.pointer(part).unwrap(), "{part}");
    }
}

#[test]
fn the_manuals_entries_play() {
    let scratch = Scratch::default();
    scratch.copy_library("connect_four", "four.so");
    let mut played = 0;
    for page in ["python.md", "own-game.md"] {
        let text = fs::read_to_string(root().join("docs/students").join(page)).unwrap();
        for code in text.split("```python\n").skip(1).filter_map(|rest| rest.split("```").next()) {
            let rules = match code {
                _ if code.contains("def agent") => "four.so",
                _ if code.contains("joust.musketeers") => "musketeers",
                _ => continue,
            };
            scratch.write("bot.py", code);
            let record = game(&scratch, &format!("{rules} bot.py random"));
            assert_eq!(record["outcome"]["fault"], json!(null), "{code}");
            played += 1;
        }
    }
    assert!(played >= 3);
}

#[test]
fn only_a_python_entry_needs_the_interpreter() {
    let scratch = Scratch::default();
    scratch.write("bot.py", agent("Bot", ""));
    scratch.write("old/python3", r#"#!/bin/sh
        echo '{"executable":"x","implementation":"CPython","version":"3.9.2","feature":[3,9],"build":"","prefixes":["",""]}'"#);
    scratch.shell("chmod +x old/python3").exits(0);
    let without = |line: &str, path: &str| {
        let mut command = scratch.command(line);
        Ran::from(
            command
                .env("PATH", scratch.path(path))
                .env_remove("JOUST_PYTHON")
                .env_remove("VIRTUAL_ENV"),
        )
    };
    without("match musketeers greedy random", "nowhere").exits(0);
    without("new musketeers digger --lang python", "nowhere").exits(0);
    without("run musketeers bot.py greedy", "nowhere")
        .refuses("not on the PATH; install Python 3.10");
    without("grade musketeers bot.py", "old").refuses("old/python3 is CPython 3.9.2");
    without("doctor", "nowhere").exits(0).says("install Python");
    scratch.joust("doctor").exits(0).says("Python 3.");
}

#[test]
fn a_virtual_environment_gives_its_packages_once_staff_allow_them() {
    let scratch = Scratch::default();
    Ran::from(python(&scratch).args(["-m", "venv", "--without-pip", "env"])).exits(0);
    let purelib = ["-c", "import sysconfig; print(sysconfig.get_path('purelib'))"];
    let site = Ran::from(Command::new(scratch.path("env/bin/python")).args(purelib)).out;
    for (name, module, needs) in
        [("Tree-Search", "trees", "Requires-Dist: roots>=1\n"), ("roots", "roots", "")]
    {
        let (site, folder) = (site.trim(), format!("{}-1.5.dist-info", name.replace('-', "_")));
        scratch.write(
            format!("{site}/{folder}/METADATA"),
            format!("Name: {name}\nVersion: 1.5\n{needs}"),
        );
        scratch.write(format!("{site}/{folder}/RECORD"), format!("{module}/__init__.py,,\n"));
        scratch.write(format!("{site}/{module}/__init__.py"), "");
        scratch.write(format!("{site}/{module}/deep.py"), "import roots");
    }
    scratch.write("class/ada.py", format!("import trees.deep\n{}", agent("Bot", "")));
    scratch.write("class/bo.py", format!("import numpy\n{}", agent("Bot", "")));
    let within = |line: &str, list: &str| {
        scratch.write("packages.txt", list);
        let mut command = scratch.command(&format!("{line} --packages packages.txt"));
        Ran::from(command.env("VIRTUAL_ENV", scratch.path("env")).env_remove("JOUST_PYTHON"))
    };
    let line = "match musketeers class/ada.py random --json";
    within(line, "").refuses("no module trees");
    within(line, "tree_search==2").refuses("pip install tree-search==2");
    within(line, "# ours\ntree_search>=1").refuses("packages.txt: line 2 is not");
    let list = "\u{feff}# ours\r\nTree_Search == 1.5  # why\r\n";
    assert_eq!(within(line, list).exits(0).json()["fault"], json!(null));

    let course =
        "game = 'musketeers'\nclass.sources = 'in'\ngrades.games = 1\ncompetition.rounds = 1
        limits.packages = 'packages.txt'";
    scratch.write("course.toml", course);
    for student in ["s01", "s02"] {
        scratch.write(format!("in/{student}.py"), scratch.read("class/ada.py"));
    }
    let mut night = scratch.command("course course.toml --json");
    night.env("JOUST_PYTHON", scratch.path("env/bin/python"));
    assert_eq!(Ran::from(&mut night).exits(0).json()["played"], 2);

    // A library that makes a forbidden call of its own accord is no entry's fault.
    let spoilt = "import time\ntime.sleep = lambda _: open('/etc/trees.conf')";
    scratch.write(format!("{}/trees/__init__.py", site.trim()), spoilt);
    within(line, list).refuses("self-test").refuses("/etc/trees.conf");
    scratch.write(format!("{}/trees/__init__.py", site.trim()), "");

    // That numpy is missing is the machine's doing.
    within("match musketeers class/bo.py random", "").refuses("pip install numpy");
    let rows = within("collect musketeers class --out entries --json", list).exits(3).json();
    assert_eq!(column(&rows["entries"], "status"), json!(["built", "held"]));
    // The staff are told which Python lacks it, and the student is not.
    assert_holds(&rows["entries"][1]["reason"], "env/bin/python");
    within("run musketeers entries random --rounds 1 --out results", list).exits(0);
    scratch.joust("report results --feedback feedback");
    let page = scratch.read("feedback/bo/index.html");
    assert!(page.contains("lacks a compiler or a package") && !page.contains("env/bin"), "{page}");
}

#[test]
fn a_machine_that_cannot_give_the_limits_blames_no_entry() {
    let scratch = Scratch::default();
    scratch.write("bot.py", agent("Bot", ""));
    scratch.joust("match musketeers bot.py bot.py").exits(0);
    scratch.shell("ulimit -v 500000; joust match musketeers bot.py bot.py").refuses("ulimit -v");
    let line = "ulimit -S -s 512; ulimit -S -n 64; joust match musketeers bot.py bot.py --json";
    assert_eq!(scratch.shell(line).exits(0).json()["fault"], json!(null));
}
