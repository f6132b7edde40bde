//! Work that comes after the deadline. A sound entry earns 6, a shaky one 4, and a broken one 0.

use std::fs::File;
use std::time::UNIX_EPOCH;

use jiff::Timestamp;
use joust_tests::repositories::{LONG_AGO, commit, entry, shaky_entry};
use joust_tests::{QUICK_COURSE, Scratch};
use serde_json::{Value, json};

use super::{edit, graded};
use crate::collect::zip;

const REPOSITORIES: &str = "roster = 'roster.csv'\nurl = 'repos/{id}'";
const FEBRUARY: &str = "2020-02-01T12:00:00Z";

fn course(class: &str, deadline: &str) -> Scratch {
    let scratch = Scratch::default();
    let late = "[late]\ndays = 3\npercent_per_day = 10";
    scratch.write(
        "course.toml",
        format!(
            "game = 'mineopoly'\n{QUICK_COURSE}{late}\n[class]\n{class}\ndeadline = {deadline}\n"
        ),
    );
    scratch
}

fn push(scratch: &Scratch, id: &str, text: &str, date: &str) -> String {
    commit(scratch, &format!("repos/{id}"), ("entry.c", text), date)
}

/// One field of everyone's state after a night that ends with this status.
#[track_caller]
fn night(scratch: &Scratch, status: i32, field: &str) -> Value {
    let night = scratch.joust("course course.toml --json").exits(status).json();
    night["entries"].as_object().unwrap().values().map(|state| state[field].clone()).collect()
}

/// A student's `days_late` and `late_penalty`.
fn late_cells(scratch: &Scratch, id: &str) -> [String; 2] {
    let text = scratch.read("course/grades.csv");
    assert!(text.lines().next().unwrap().ends_with(r#""days_late","late_penalty","status""#));
    let row = text.lines().find(|line| line.starts_with(&format!("\"{id}\""))).unwrap();
    [2, 1].map(|nth| row.rsplit(',').nth(nth).unwrap().into())
}

#[test]
fn the_version_counts_that_is_worth_most_after_its_penalty() {
    let scratch = course(REPOSITORIES, FEBRUARY);
    scratch.write("roster.csv", "id,deadline\ns01\ns02\ns03\ns04,2020-02-03 12:00 UTC\ns05\n");
    push(&scratch, "s01", &entry(1), FEBRUARY);
    push(&scratch, "s01", &(entry(1) + "broken"), "2020-02-02T11:00:00Z");
    push(&scratch, "s02", &shaky_entry(1), LONG_AGO);
    let better = push(&scratch, "s02", &entry(2), "2020-02-02T12:00:01Z");
    let too_late = push(&scratch, "s03", &entry(1), "2020-02-04T12:00:01Z");
    push(&scratch, "s04", &entry(1), "2020-02-06T12:00:00Z");
    push(&scratch, "s05", &entry(1), "2020-02-01T12:00:01Z");

    assert_eq!(night(&scratch, 0, "score"), json!([6.0, 4.8, 0.0, 4.2, 5.4]));
    let cells = ["s01", "s02", "s04"].map(|id| late_cells(&scratch, id));
    assert_eq!(cells, [["0", "0"], ["2", "1.2"], ["3", "1.8"]]);
    let page = |id| scratch.read(&format!("course/feedback/{id}/index.html"));
    let sum = format!("{}</code> is 2 days late, which costs 20%, or 1.2 of the", &better[..10]);
    assert!(page("s02").contains(&sum) && page("s02").contains("Commit that was in time"));
    assert!(page("s05").contains("Nothing that was in time could play"));
    assert!(page("s01").contains("2020-02-01 12:00") && page("s04").contains("2020-02-03 12:00"));
    assert!(
        page("s01").contains("has not changed your grade") && page("s01").contains("1 day late")
    );
    let log = page("s01").split_once("Build log of your newest work").unwrap().1.to_owned();
    assert!(log.split_once("</details>").unwrap().0.contains("broken"));
    let standings = scratch.json("report course/results")["standings"].clone();
    assert_eq!(
        [&standings[0]["entry"], &standings[1]["entry"], &standings[2]],
        [&json!("s01"), &json!("s02"), &json!(null)]
    );
    assert_eq!(standings[1]["forfeits"], 0);
    assert_eq!(
        standings[1]["commit"],
        night(&scratch, 0, "commit")[1],
        "what was in time competes"
    );

    // Every day has had its final look, so no date gets anything in.
    push(&scratch, "s03", &entry(2), "2020-02-02T11:00:00Z");
    edit(&scratch, "course.toml", "percent_per_day = 10", "percent_per_day = 40");
    let again = scratch.joust("course course.toml -v").exits(0);
    assert_eq!(graded(&again.err), [""; 0], "a new penalty plays nothing");
    assert_eq!(night(&scratch, 0, "score"), json!([6.0, 4.0, 0.0, 0.0, 3.6]));

    let decisions = format!(
        "[[decision]]\nid = 's03'\nreason = 'Ill'\ncommit = '{too_late}'\n\
         [[decision]]\nid = 's05'\nreason = 'Copied'\nscore = 1\n[class]"
    );
    edit(&scratch, "course.toml", "[class]", &decisions);
    assert_eq!(night(&scratch, 0, "score"), json!([6.0, 4.0, 6.0, 0.0, 1.0]));
}

#[test]
fn later_work_never_lowers_a_grade_and_an_outage_holds_whom_it_could_cost() {
    let scratch = course(REPOSITORIES, &Timestamp::now().to_string());
    // With these points, a sound entry has them all.
    edit(&scratch, "course.toml", "[1, 2, 3, 4]", "[1, 2, 3, 0]");
    scratch.write("roster.csv", "id\ns01\ns02\n");
    push(&scratch, "s01", &entry(1), LONG_AGO);
    push(&scratch, "s02", "broken", LONG_AGO);
    assert_eq!(night(&scratch, 0, "score"), json!([6.0, 0.0]));

    // A forged date does not make work earlier than the look that missed it.
    push(&scratch, "s02", &shaky_entry(1), LONG_AGO);
    assert_eq!(night(&scratch, 0, "score"), json!([6.0, 3.6]));
    push(&scratch, "s02", "broken again", LONG_AGO);
    scratch.shell("rm course/class/s02/entry-*").exits(0);
    assert_eq!(night(&scratch, 0, "score"), json!([6.0, 3.6]));

    scratch.shell("mv repos away").exits(0);
    assert_eq!(night(&scratch, 3, "score"), json!([6.0, null]));
    assert!(scratch.read("course/feedback/s02/index.html").contains("grade is pending"));
    scratch.shell("mv away repos").exits(0);
    assert_eq!(night(&scratch, 0, "score"), json!([6.0, 3.6]));
}

#[test]
fn an_attempt_on_gradescope_is_as_late_as_it_was_received() {
    let scratch = course("sources = 'in'", FEBRUARY);
    let export = |text: &str, active: &str, other: &str| {
        let record =
            format!(":submitters:\n  - :sid: s01\n  :created_at: 2020-02-{active} 13:00:00 Z");
        let history = format!(":history:\n  - :created_at: 2020-02-{other} 13:00:00 Z");
        scratch.write(
            "in/submission_metadata.yml",
            format!("submission_1:\n  {record}\n  {history}\n"),
        );
        scratch.write("in/submission_1/entry.c", text);
    };
    export(&shaky_entry(1), "02", "20");
    assert_eq!(night(&scratch, 0, "score"), json!([3.2]));
    export(&entry(1), "20", "02");
    assert_eq!(night(&scratch, 0, "score"), json!([3.2]));
    export(&entry(1), "20", "03");
    assert!(night(&scratch, 3, "held")[0].as_str().unwrap().contains("2020-02-03T13:00:00Z"));
    export(&entry(1), "03", "20");
    assert_eq!(night(&scratch, 0, "score"), json!([4.2]));
}

#[test]
fn an_upload_without_a_date_is_of_the_day_between_two_downloads() {
    let scratch = course("roster = 'roster.csv'\nsources = 'in.zip'", FEBRUARY);
    scratch.write("roster.csv", "id,canvas_id,name\ns01,11,One\ns02,12,Two\ns03,13,Three\n");
    let download = |day: u32, files: &[(&str, String)]| {
        scratch.write("in.zip", zip(files));
        let saved: Timestamp = format!("2020-02-{day:02}T12:05:00Z").parse().unwrap();
        let file = File::options().write(true).open(scratch.path("in.zip")).unwrap();
        file.set_modified(UNIX_EPOCH + saved.as_duration().unsigned_abs()).unwrap();
    };
    let mut files = vec![("one_11_901_entry.c", shaky_entry(1))];
    download(1, &files);
    assert_eq!(night(&scratch, 0, "score"), json!([4.0, 0.0, 0.0]));
    files = vec![("one_LATE_11_902_entry.c", entry(1)), ("two_LATE_12_903_entry.c", entry(1))];
    download(2, &files);
    assert_eq!(night(&scratch, 0, "score"), json!([5.4, 5.4, 0.0]));
    files[0].1 = "broken".into();
    download(3, &files);
    assert_eq!(night(&scratch, 0, "score"), json!([5.4, 5.4, 0.0]));
    files.push(("three_LATE_13_904_entry.c", entry(1)));
    download(9, &files);
    assert_eq!(night(&scratch, 3, "score"), json!([5.4, 5.4, null]));
}

#[test]
fn collect_keeps_the_policy_and_grade_follows_it() {
    let scratch = Scratch::default();
    push(&scratch, "s01", &entry(1), "2020-02-02T13:00:00Z");
    let collect = format!("collect mineopoly repos --out class --deadline {FEBRUARY}");
    scratch.joust(&format!("{collect} --late-days 2")).refuses("what a day costs");
    scratch.joust(&format!("{collect} --late-days 2 --percent-per-day 12.5")).exits(0);
    scratch.joust(&collect).exits(0).says("is 2 days late");
    let grade = "grade mineopoly class --games 1 --pass-rate 0";
    scratch.joust(grade).exits(0).says("2 days late, which costs 25%, or 25 of its points");
    let late = scratch.json(grade);
    assert_eq!(
        json!([late["score"], late["late_penalty"], late["days_late"]]),
        json!([75.0, 25.0, 2])
    );
    scratch.joust(&format!("{collect} --late-days 0")).exits(0);
    assert_eq!(scratch.joust(&format!("{grade} --json")).exits(1).json()["score"], 0.0);
}
