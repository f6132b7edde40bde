//! A game that is registered at run time goes through the commands, with no change above `games`.
//!
//! This program is the test, and also the `joust` that it runs and that one's workers.
#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod sticks;

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

use joust::{cli, games, worker};
use serde_json::{Value, json};

fn main() -> ExitCode {
    games::register(&sticks::Sticks).unwrap();
    let words: Vec<_> = env::args().collect();
    if words.get(1).is_some_and(|word| word.as_bytes() == worker::WORKER_ARGUMENT.to_bytes()) {
        joust::languages::serve();
    }
    if words[0] == "joust" {
        return cli::main();
    }

    assert!(games::register(&sticks::Sticks).is_err(), "a name is taken once");
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::create_dir(folder.join("class")).unwrap();
    compile(folder, "wise", "left % 3 ? left % 3 : 1");
    compile(folder, "rash", "3");
    a_run_is_ranked_and_resumed(folder);
    an_entry_is_graded(folder);
    a_stored_game_is_replayed(folder);
    a_site_is_published(folder);
    finals_are_played(folder);
    what_the_game_lacks_is_refused(folder);
    println!("test result: ok. The toy game went through the commands");
    ExitCode::SUCCESS
}

fn compile(folder: &Path, name: &str, take: &str) {
    let status = Command::new("cc")
        .args(["-shared", "-fPIC", "tests/toy_game/entry.c", &format!("-DTAKE={take}"), "-o"])
        .arg(folder.join(format!("class/{name}.so")))
        .status();
    assert!(status.unwrap().success());
}

/// What a command prints, or its error if it is expected to end with status 2.
fn joust(folder: &Path, line: &str, status: i32) -> String {
    let mut command = Command::new(env::current_exe().unwrap());
    command.arg0("joust").args(line.split(' ')).current_dir(folder);
    let output = command.env("JOUST_CACHE", folder.join("cache")).output().unwrap();
    assert_eq!(output.status.code(), Some(status), "{line}: {output:?}");
    String::from_utf8(if status == 2 { output.stderr } else { output.stdout }).unwrap()
}

fn json(folder: &Path, line: &str, status: i32) -> Value {
    let text = joust(folder, &format!("{line} --json"), status);
    serde_json::from_str(text.lines().next().unwrap()).unwrap()
}

fn a_run_is_ranked_and_resumed(folder: &Path) {
    let run = || json(folder, "run sticks class timid --rounds 2 --seed 1 --out results", 0);
    let report = run();
    assert_eq!((&report["game"], &report["played"]), (&json!("sticks"), &json!(24)));
    let rows = report["standings"].as_array().unwrap();
    let entries: Vec<_> = rows.iter().map(|row| &row["entry"]).collect();
    assert_eq!(entries, ["wise", "timid", "rash"]);
    assert_eq!(rows[2]["first_fault"]["message"], "cannot take 3");
    assert_eq!(rows[2]["first_fault"]["call"], "take");
    assert_eq!(run()["played"], 0);
    let other = joust(folder, "run mineopoly random miner --out results", 2);
    assert!(other.contains("the game sticks, not the game mineopoly"), "{other}");
}

fn an_entry_is_graded(folder: &Path) {
    assert_eq!(json(folder, "grade sticks class/wise.so --out grades", 0)["score"], 100.0);
    assert_eq!(json(folder, "grade sticks timid --in-process", 1)["score"], 0.0);
}

fn a_stored_game_is_replayed(folder: &Path) {
    let found = json(folder, "games results --entry wise --opponent timid", 0);
    let id = found["id"].as_str().unwrap();
    let end = joust(folder, &format!("replay results --game {id} --save game.json"), 0);
    assert!(end.starts_with("Last Stick") && end.contains("the last stick is gone"), "{end}");
    assert_eq!(json(folder, "replay game.json --turn 0", 0), json!({ "left": found["size"] }));
    let again = joust(folder, "replay game.json --with class/wise.so", 0);
    assert!(again.contains("plays exactly as it did"), "{again}");
}

fn a_site_is_published(folder: &Path) {
    joust(folder, "report results --html site --feedback feedback --grades grades --named", 0);
    let read = |path| fs::read_to_string(path).unwrap();
    let index = read(folder.join("site/index.html"));
    assert!(index.contains("Last Stick") && index.contains("wise"));
    let replay =
        read(fs::read_dir(folder.join("site/replays")).unwrap().next().unwrap().unwrap().path());
    assert!(replay.contains("/* draws sticks */") && replay.contains(r#""reel":[{"left":"#));
    assert!(read(folder.join("feedback/rash/index.html")).contains("cannot take 3"));
}

fn finals_are_played(folder: &Path) {
    assert_eq!(json(folder, "finals results --out finals --top 2", 0)["winner"], "wise");
}

fn what_the_game_lacks_is_refused(folder: &Path) {
    fs::create_dir_all(folder.join("beans/src/assignment1")).unwrap();
    fs::write(folder.join("beans/src/assignment1/A.java"), "package assignment1; class A {}")
        .unwrap();
    for (line, cause) in [
        ("new sticks mine", "has no starter"),
        ("new sticks mine --lang java", "has no starter"),
        ("match sticks beans timid", "takes no entries in Java"),
        ("match sticks timid timid --openings", "has no openings"),
        ("replay game.json --turn 0 --test", "cannot write a test"),
        ("replay game.json --save old.txt --format course", "has no replay format"),
    ] {
        let error = joust(folder, line, 2);
        assert!(error.contains(cause), "{line}: {error}");
    }
}
