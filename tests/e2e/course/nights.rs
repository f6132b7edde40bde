//! A class in three languages, over three nights.

use std::fmt::Write;

use joust_tests::repositories::{LONG_AGO, commit, entry};
use joust_tests::{QUICK_COURSE, Ran, Scratch, assert_hides, files_in};
use serde_json::{Value, json};

use super::{changed, edit, graded};

const FILE: &str = "staff/course.toml";
const IDS: [&str; 5] = ["s01-rust", "s02-c", "s03-cpp", "s04-broken", "s05-drops"];

/// An entry that prints what only its author may read.
fn talker(words: &str, then: &str) -> String {
    entry(8).replace("return 8;", &format!("puts(\"{words}\"); {then};"))
}

/// Canvas's file, with a grade and a credit for each student.
fn gradebook<const N: usize>(cells: [&str; N]) -> String {
    let mut text =
        "Student,ID,SIS Login ID,Test (1),Prize (2)\r\nPoints Possible,,,10,0\r\n".to_owned();
    for (nth, cells) in cells.iter().enumerate() {
        write!(text, "\"Family{nth}, Given{nth}\",7{nth},login{nth},{cells}\r\n").unwrap();
    }
    text
}

struct Course {
    scratch: Scratch,
    commits: Vec<String>,
}

impl Course {
    fn new() -> Self {
        let scratch = Scratch::default();
        let mut roster = "username,name,SIS Login ID\n".to_owned();
        for (nth, id) in IDS.iter().enumerate() {
            writeln!(roster, "{id},Given{nth} Family{nth},login{nth}").unwrap();
        }
        scratch.write("staff/roster.csv", roster);
        scratch.write("staff/canvas.csv", gradebook([","; 5]));
        scratch.write(
            FILE,
            format!(
                "game = 'mineopoly'\ntitle = 'Spring Cup'\n{QUICK_COURSE}staff = 'miner'\nhall_of_fame = 1
                 extra_credit = [0, 12]
                 [publish]\nanonymous = true
                 [[gradebook]]\nfile = 'canvas.csv'\ncolumn = 'Test'\nout = 'half.csv'
                 [[gradebook]]\nfile = 'half.csv'\ncolumn = 'Prize'\nfrom = 'standings'\nout = 'filled.csv'
                 [class]\nroster = 'roster.csv'\nurl = '../repositories/{{username}}'\n"
            ),
        );
        let mut course = Self { scratch, commits: Vec::new() };
        course.scratch.joust("new mineopoly digger").exits(0);
        course.scratch.shell("mkdir repositories; mv digger repositories/s01-rust").exits(0);
        course.push(IDS[0], "notes.txt", "");
        course.push(
            IDS[1],
            "entry.c",
            &talker("words-of-two", "assert(!\"claim-of-two\"); return 8"),
        );
        let cpp =
            talker("words-of-three", "return 8").replace("const struct", "extern const struct");
        course.push(IDS[2], "entry.cpp", &cpp);
        course.push(IDS[3], "entry.c", &entry(0));
        course.push(IDS[4], "entry.c", &entry(1));
        course
    }

    fn push(&mut self, id: &str, file: &str, text: &str) -> String {
        let new = commit(&self.scratch, &format!("repositories/{id}"), (file, text), LONG_AGO);
        self.commits.push(new.clone());
        new
    }

    /// Runs a night from another folder than the file's, as cron does, and checks the site.
    fn night(&self, flags: &str) -> Ran {
        let ran = self.scratch.joust(&format!("course {FILE} -v {flags}")).exits(0);
        let root = self.scratch.path("").to_string_lossy().into_owned();
        let words = [
            "Given0",
            "Family0",
            "Family1",
            "login",
            "repositories",
            "digger",
            "words-of",
            "claim-of",
        ];
        let commits = self.commits.iter().map(|commit| &commit[..8]);
        let secrets: Vec<_> = IDS.into_iter().chain(words).chain(commits).chain([&*root]).collect();
        assert_hides(&self.scratch.path("staff/course/site"), &secrets);
        ran
    }

    fn standings(&self) -> Value {
        self.scratch.json("report staff/course/results --anonymous")
    }

    fn feedback(&self, id: &str) -> String {
        files_in(&self.scratch.path(format!("staff/course/feedback/{id}"))).into_values().collect()
    }
}

fn ranks(standings: &Value) -> Value {
    let rows = standings["standings"].as_array().unwrap().iter();
    rows.map(|row| json!([row["entry"], row["rank"], row["hall_of_fame"]])).collect()
}

#[test]
fn a_mixed_class_is_run_from_one_file_over_three_nights() {
    let mut course = Course::new();
    let first = course.night("--json");
    assert_eq!((graded(&first.err), changed(&first.json())), (IDS.into(), IDS.into()));
    assert_eq!(first.json()["played"], 30);
    let before = course.standings();
    assert_eq!(before["staff"][0]["entry"], "miner");
    assert_eq!(ranks(&before)[0], json!(["s01-rust", 1, true]));
    assert_eq!(ranks(&before)[4], json!(["s02-c", 5, false]));
    let filled = gradebook(["6,12", "0,2.4", "6,9.6", "6,9.6", "6,9.6"]);
    assert_eq!(course.scratch.read("staff/filled.csv"), filled);
    let feedback = course.feedback("s02-c");
    let alias = before["aliases"]["s02-c"].as_str().unwrap();
    for own in [alias, &course.commits[1][..10], "words-of-two", "claim-of-two", "FAILED"] {
        assert!(feedback.contains(own), "no {own} in the feedback");
    }
    let others = [IDS[0], IDS[2], IDS[3], IDS[4], "words-of-three", "digger"];
    assert_hides(&course.scratch.path("staff/course/feedback/s02-c"), &others);
    assert_hides(&course.scratch.path("staff/course/feedback/s03-cpp"), &["-of-two", IDS[1]]);
    let index = course.scratch.read("staff/course/site/index.html");
    assert!(index.contains("Spring Cup") && index.contains(alias));

    // A resubmission, a broken build, and a commit that changes no code
    let mended = course.push(IDS[1], "entry.c", &entry(2));
    course.push(IDS[3], "entry.c", &(entry(0) + "this is no C"));
    course.push(IDS[0], "notes.txt", "more");
    let second = course.night("");
    assert_eq!(graded(&second.err), [IDS[1]]);
    second
        .says("5 entries, 4 ranked, 0 passing; played 8 games")
        .says("s01-rust: same code at")
        .says(&format!("s02-c: now at {}; score 0 to 6; rank 5 to 2", &mended[..10]))
        .says("score 6 to 0");
    assert!(course.feedback("s04-broken").contains("this is no C"));

    // The deadline passes, one student pushes after the final look with a false date, and another drops.
    let ledger: Value = course.scratch.read("staff/course/last-night.json").parse().unwrap();
    edit(&course.scratch, FILE, "[class]", &format!("[class]\ndeadline = {}", ledger["at"]));
    course.night("");
    let late = course.push(IDS[3], "entry.c", &entry(3));
    edit(&course.scratch, "staff/roster.csv", "s05-drops,Given4 Family4,login4\n", "");
    let third = course.night("");
    assert_eq!(graded(&third.err).len(), 0);
    third
        .says("played 0 games")
        .says("s04-broken: later work left out")
        .says("s05-drops: left the class")
        .says("No result for line 7 (Family4, Given4");
    let after = course.standings();
    let expected = json!([["s01-rust", 1, true], ["s02-c", 2, false], ["s03-cpp", 2, false]]);
    assert_eq!(ranks(&after), expected);
    assert_eq!(after["aliases"]["s02-c"], alias);
    let filled = gradebook(["6,12", "6,8", "6,8", "0,0"]);
    assert_eq!(course.scratch.read("staff/filled.csv"), filled);
    assert!(!course.feedback("s04-broken").contains(&late[..10]));
    assert!(!course.scratch.path("staff/course/feedback/s05-drops").exists());

    let quiet = course.night("").says("played 0 games").says("Nothing has changed since");
    assert_eq!(graded(&quiet.err).len(), 0);
}
