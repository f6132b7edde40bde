//! A course's files, as each release with `joust course` wrote them, still open and say the same.
//!
//! If one of these fails, mend the host: `tests/frozen` is never updated.

use jiff::Timestamp;
use joust_tests::repositories::{LONG_AGO, commit, commit_entry, entry};
use joust_tests::{QUICK_COURSE, Scratch, column, files_in, root};
use serde_json::{Value, json};

use super::{changed, graded};

fn frozen() -> Scratch {
    copy_of("course")
}

fn copy_of(folder: &str) -> Scratch {
    let scratch = Scratch::default();
    for (name, text) in files_in(&root().join("tests/frozen").join(folder)) {
        scratch.write(name, text);
    }
    scratch
}

#[test]
fn stored_grades_give_the_same_scores_without_a_game() {
    let scratch = frozen();
    scratch.joust("run mineopoly miner random --rounds 1 --sizes 10 --out run").exits(0);
    scratch.joust("report run --feedback feedback --grades grades").exits(0);
    assert!(scratch.read("feedback/random/index.html").contains("in 90% of the games on size 14"));

    let now = scratch.joust("grade mineopoly miner random --out grades -v --json").exits(1);
    let grades = now.json_lines();
    assert_eq!(json!([grades[0]["score"], grades[1]["score"]]), json!([10.5, 4.5]));
    assert_eq!(grades[1]["sizes"][0]["failed_seeds"], json!(["7", "8"]));
    // A built-in that has changed since is rightly graded again.
    let revisions = |scratch: &Scratch| -> Vec<String> {
        let sheet = scratch.read("grades/grades.json");
        sheet.lines().filter(|line| line.contains("\"revision\"")).map(Into::into).collect()
    };
    assert_eq!(graded(&now.err).is_empty(), revisions(&scratch) == revisions(&frozen()));
}

#[test]
fn a_manifest_keeps_its_rows_and_its_students() {
    let scratch = frozen();
    scratch.write("marks.csv", "entry,score\ndiggers,7\ns03,1\n");
    scratch.write("book.csv", "ID,Test\n101,\n102,\n103,\n");
    let fill = "gradebook book.csv --from marks.csv --column Test --out new.csv";
    scratch.joust(&format!("{fill} --roster course/class")).exits(0);
    assert_eq!(scratch.read("new.csv"), "ID,Test\n101,7\n102,7\n103,1\n");
    let run = scratch.json("run mineopoly course/class/s03 random");
    assert_eq!(run["rejected"][0]["commit"], "0ea17ca7f1409e4f1a0c73427bcaaaa177b17d9c");
}

#[test]
fn a_course_goes_on_from_its_last_night() {
    let scratch = frozen();
    scratch.copy_library("mineopoly_miner", "in/s04.so");
    scratch.write("roster.csv", "username\ns04\n");
    let night = scratch.json("course course.toml");
    assert_eq!(
        [&night["title"], &night["since"]],
        ["Frozen Cup", "2026-12-25T16:59:01.084817207Z"]
    );
    assert_eq!(changed(&night), ["diggers", "s03", "s04"]);
    let [before, after] = ["before", "after"].map(|when| &night["changes"][0][when]);
    assert_eq!(
        [&before["commit"], &before["rank"]],
        [&json!("43c84013dc0ec710123b66e38a4667369e10e4e8"), &json!(1)]
    );
    assert_eq!([&after["rank"], &night["entries"]["s04"]["score"]], [&json!(null), &json!(10.0)]);
    let manifest = scratch.read("course/class/manifest.json");
    assert!(
        manifest.contains("43c84013dc0ec710123b66e38a4667369e10e4e8"),
        "what was seen in time is kept"
    );
}

#[test]
fn held_rows_decisions_and_the_drawn_seed_stay() {
    let scratch = copy_of("course-2");
    scratch.json("run mineopoly course/class miner random --rounds 1 --sizes 10 --out run");
    scratch.json("report run --feedback feedback --grades course/grades");
    assert!(scratch.read("feedback/s03/index.html").contains("12.5"));
    let grades = scratch.joust("grade mineopoly course/class --out course/grades --json").exits(3);
    let grades = Value::from(grades.json_lines());
    assert_eq!(column(&grades, "entry"), json!(["s02", "s01", "s03", "s04"]));
    assert_eq!(column(&grades, "score"), json!([null, 0.0, 12.5, 0.0]));

    commit_entry(&scratch, "repos/s02", 1, LONG_AGO);
    let night = scratch.joust("course course.toml --json").exits(3).json();
    assert_eq!(night["held"], json!(["s01"]), "its repository was there before");
    assert_eq!(night["changes"][1]["before"]["extra_credit"], Value::Null);
    assert_eq!(scratch.json("report course/results")["seed"], "3354949460466199978");
}

#[test]
fn late_work_and_private_links_stay() {
    let scratch = copy_of("late");
    let links = scratch.read("course/links.csv");
    scratch.json("run mineopoly course/class miner random --rounds 1 --sizes 10 --out run");
    scratch.json("report run --feedback feedback --grades course/grades");
    assert!(scratch.read("feedback/s01/index.html").contains("6, less 20%, is 4.8"));

    // The upload that counted has been replaced, and the copy lacks what was built of it.
    let night = scratch.joust("course course.toml --json").exits(3).json();
    assert!(night["entries"]["s01"]["held"].as_str().unwrap().contains("2 days late"));
    let last_cells = |text: &str| {
        text.lines().map(|it| it.rsplit(',').next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(last_cells(&scratch.read("course/links.csv")), last_cells(&links));
}

/// Takes out of a manifest all that its first version lacked.
fn as_version_1(scratch: &Scratch, deadline: Timestamp) {
    let mut manifest: Value = scratch.read("course/class/manifest.json").parse().unwrap();
    (manifest["version"], manifest["deadline"]) = (1.into(), deadline.to_string().into());
    for row in manifest["entries"].as_array_mut().unwrap() {
        (row["deadline"], row["seen_until"]) = (deadline.to_string().into(), Value::Null);
    }
    // An extension could then shorten a deadline.
    manifest["entries"][1]["deadline"] = "2020-06-01T00:00:00Z".into();
    scratch.write("course/class/manifest.json", manifest.to_string());
    scratch.shell("rm course/results/boards.json").exits(0);
}

#[test]
fn an_upgrade_changes_no_result_of_a_course_whose_deadline_has_passed() {
    let scratch = Scratch::default();
    let write = |rest: &str| {
        let settings = QUICK_COURSE.replace("[10]\nseed = 1", "[10]");
        let class = "[class]\nroster = 'roster.csv'\nurl = 'repos/{id}'\nsources = 'in'";
        scratch.write("course.toml", format!("game = 'mineopoly'\n{settings}{class}\n{rest}"));
    };
    scratch.write("roster.csv", "id\ns01\ns02\ns03\n");
    commit_entry(&scratch, "repos/s01", 1, LONG_AGO);
    commit(&scratch, "repos/s02", ("entry.c", &(entry(1) + "broken")), LONG_AGO);
    scratch.write("in/s03/entry.c", entry(1));
    write("");
    scratch.json("course course.toml");
    let tables = || ["grades", "standings"].map(|name| scratch.read(&format!("course/{name}.csv")));
    let (before, deadline) = (tables(), Timestamp::now());
    as_version_1(&scratch, deadline);

    commit_entry(&scratch, "repos/s01", 2, LONG_AGO);
    let fix = commit_entry(&scratch, "repos/s02", 2, LONG_AGO);
    scratch.write("in/s03/entry.c", entry(2));
    write(&format!("deadline = {deadline}"));
    for _ in 0..2 {
        let night = scratch.joust("course course.toml -v --json").exits(0);
        assert_eq!(
            (graded(&night.err).len(), &night.json()["played"], &tables()),
            (0, &json!(0), &before)
        );
        scratch.shell("rm course/class/s01/entry-*").exits(0);
    }
    write(&format!(
        "deadline = {deadline}\n[[decision]]\nid = 's02'\nreason = 'In time'\ncommit = '{fix}'"
    ));
    assert_eq!(scratch.json("course course.toml")["entries"]["s02"]["score"], 6.0);
}
