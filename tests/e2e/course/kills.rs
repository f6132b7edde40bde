//! Nights that are killed, and nights that meet.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use jiff::Timestamp;
use joust_tests::repositories::{LONG_AGO, commit_entry};
use joust_tests::{QUICK_COURSE, Scratch, files_in};
use serde_json::Value;

use super::{changed, edit, graded};

const BOOK: &str = "ID,Test\ns01,\ns02,\ns03,\n";

/// A class after its first night, in which two students have pushed since.
fn class() -> Scratch {
    let scratch = Scratch::default();
    scratch.write("roster.csv", "id\ns01\ns02\ns03\n");
    scratch.write("book.csv", BOOK);
    scratch.write(
        "course.toml",
        format!(
            "game = 'mineopoly'\n{QUICK_COURSE}[publish]\nanonymous = false\n[class]\nroster = 'roster.csv'\nurl = 'repos/{{id}}'
             [[gradebook]]\nfile = 'book.csv'\ncolumn = 'Test'\nout = 'filled.csv'"
        ),
    );
    commit_entry(&scratch, "repos/s01", 0, LONG_AGO);
    commit_entry(&scratch, "repos/s02", 1, LONG_AGO);
    scratch.json("course course.toml");
    commit_entry(&scratch, "repos/s02", 2, LONG_AGO);
    commit_entry(&scratch, "repos/s03", 3, LONG_AGO);
    scratch
}

/// Starts a night, and gives it with its log once that holds `words`.
fn night_until(scratch: &Scratch, words: &str) -> (Child, String) {
    let mut night =
        scratch.command("course course.toml -v").stderr(Stdio::piped()).spawn().unwrap();
    let (mut lines, mut log) = (BufReader::new(night.stderr.as_mut().unwrap()), String::new());
    while !log.contains(words) {
        assert!(lines.read_line(&mut log).unwrap() > 0, "no {words:?} in {log}");
    }
    (night, log)
}

#[test]
fn a_night_that_is_killed_anywhere_loses_nothing_and_hides_no_change() {
    let (calm, killed) = (class(), class());
    let expected = calm.json("course course.toml");
    // Opening a pipe that nobody writes to holds a night at its last step, so no kill comes too late.
    killed.shell("rm book.csv; mkfifo book.csv").exits(0);
    let mut log = String::new();
    for point in ["collect`", "grading s03", "playing", "report`", "gradebook`"] {
        let (mut night, said) = night_until(&killed, point);
        if point == "gradebook`" {
            killed.joust("course course.toml").refuses("another `joust course` is at work");
        }
        night.kill().and_then(|()| night.wait()).unwrap();
        log += &said;
    }
    assert_eq!(graded(&log).iter().filter(|&&id| id == "s02").count(), 1, "{log}");
    fs::remove_file(killed.path("book.csv")).unwrap();
    killed.write("book.csv", BOOK);
    // What a kill leaves when it comes before a file's first byte.
    for folder in ["site", "feedback/s01", "class/s01"] {
        killed.write(format!("course/{folder}/.joust-draft-Killed"), "");
    }

    let last = killed.joust("course course.toml -v --json").exits(0);
    let night: Value = last.json();
    assert_eq!((graded(&last.err).len(), &night["played"]), (0, &0.into()));
    assert!(changed(&night).ends_with(&["s02", "s03"]));
    let results = |night: &Value| {
        let changes = night["changes"].as_array().unwrap().iter();
        let states = changes.flat_map(|change| [&change["before"], &change["after"]]);
        states
            .map(|it| ["revision", "score", "rank"].map(|field| it[field].clone()))
            .collect::<Vec<_>>()
    };
    assert_eq!(results(&night), results(&expected));
    assert_eq!(killed.read("filled.csv"), calm.read("filled.csv"));
    for folder in ["course/site", "course/feedback"] {
        let [calm, killed] =
            [&calm, &killed].map(|it| files_in(&it.path(folder)).into_keys().collect::<Vec<_>>());
        assert_eq!(calm, killed);
    }
    assert!(!killed.path("course/class/s01/.joust-draft-Killed").exists());
}

#[test]
fn a_night_that_finds_another_at_work_still_looks() {
    let scratch = class();
    scratch.shell("rm book.csv; mkfifo book.csv").exits(0);
    let (mut slow, _) = night_until(&scratch, "gradebook`");
    let in_time = commit_entry(&scratch, "repos/s01", 4, LONG_AGO);
    edit(&scratch, "course.toml", "[class]", &format!("[class]\ndeadline = {}", Timestamp::now()));
    scratch.joust("course course.toml").refuses("This one has collected");
    slow.kill().and_then(|()| slow.wait()).unwrap();

    fs::remove_file(scratch.path("book.csv")).unwrap();
    scratch.write("book.csv", BOOK);
    commit_entry(&scratch, "repos/s01", 5, LONG_AGO);
    assert_eq!(scratch.json("course course.toml")["entries"]["s01"]["commit"], in_time);
}
