//! Which version counts once the deadline is over.

use std::fs;

use jiff::Timestamp;
use joust_tests::Scratch;
use serde_json::json;

use super::*;

const AFTERWARDS: &str = "2099-01-01T12:00:00Z";

/// `line` with a deadline that falls between the collections so far and the next.
fn due_now(line: &str) -> String {
    format!("{line} --deadline {}", Timestamp::now())
}

fn facts(class: &Value, id: &str) -> Value {
    ["commit", "timing", "late"].map(|field| row(class, id)[field].clone()).into()
}

#[test]
fn the_first_look_after_the_deadline_takes_what_is_dated_in_time_and_is_final() {
    let scratch = Scratch::default();
    scratch.write("roster.csv", "id,deadline\ns01\ns02\ns03\ns04\ns05,2999-06-01\n");
    let push =
        |id: &str, action, date| commit_entry(&scratch, &format!("repos/{id}"), action, date);
    let seen = ["s01", "s02", "s03", "s05"].map(|id| push(id, 1, LONG_AGO));
    let wrong_clock = push("s04", 1, AFTERWARDS);
    scratch.json(BY_URL);
    let last_minute = push("s01", 2, "2020-02-02T12:00:00Z");
    let line = due_now(BY_URL);

    push("s01", 3, AFTERWARDS);
    // A rebase gives every commit a late date.
    fs::remove_dir_all(scratch.path("repos/s02")).unwrap();
    push("s02", 2, AFTERWARDS);
    let mut expected = json!([
        [last_minute, "by_dates", true],
        [seen[1], "in_time", true],
        [seen[2], "in_time", false],
        [wrong_clock, "in_time", false],
        [seen[3], "in_time", false],
    ]);
    let all = |class: Value| json!(["s01", "s02", "s03", "s04", "s05"].map(|id| facts(&class, id)));
    assert_eq!(all(scratch.json(&line)), expected);
    scratch.joust(&line).exits(0).says("only its date says that it was in time");

    push("s03", 2, LONG_AGO);
    expected[2][2] = true.into();
    expected[4][0] = push("s05", 2, LONG_AGO).into();
    assert_eq!(all(scratch.json(BY_URL)), expected, "the stored deadline stands");
    fs::rename(scratch.path("repos"), scratch.path("moved")).unwrap();
    assert_eq!(all(scratch.json(&line.replace("repos", "moved"))), expected);
}

#[test]
fn a_push_within_an_extension_counts_and_the_later_deadline_holds() {
    let scratch = Scratch::default();
    scratch.write("roster.csv", "id,deadline\ns01,2020-03-01\ns02,2020-03-01\n");
    let extended = commit_entry(&scratch, "repos/s01", 1, "2020-03-01T20:00:00Z");
    let later = commit_entry(&scratch, "repos/s02", 1, "2020-03-20T12:00:00Z");
    let class = scratch.json(&format!("{BY_URL} --deadline 2020-02-01T12:00-06:00"));
    assert_eq!(
        (&*statuses(&class), &row(&class, "s01")["commit"]),
        ("s01 built, s02 missing", &json!(extended))
    );
    assert_eq!(
        row(&scratch.json(BY_URL), "s01")["deadline"],
        "2020-03-02T05:59:59Z",
        "in the stored zone"
    );
    let class = scratch.json(&format!("{BY_URL} --deadline 2020-04-01"));
    assert_eq!(row(&class, "s02")["commit"], later);
}

#[test]
fn an_outage_at_the_deadline_holds_a_student_until_a_look_succeeds() {
    let scratch = Scratch::default();
    scratch.write("roster.csv", "id\ns01\ns02\ns03\n");
    let old = ["s01", "s02"].map(|id| commit_entry(&scratch, &format!("repos/{id}"), 1, LONG_AGO));
    scratch.json(BY_URL);
    let fix = commit_entry(&scratch, "repos/s01", 2, LONG_AGO);
    let line = due_now(BY_URL);
    let rename = |from, to| fs::rename(scratch.path(from), scratch.path(to)).unwrap();

    rename("repos/s01", "away");
    let class = held(&scratch, &line);
    assert_eq!(statuses(&class), "s01 held, s02 unchanged, s03 missing");
    assert_eq!(row(&class, "s01")["commit"], old[0]);
    assert_plays_as_collected(&scratch, &class);
    rename("away", "repos/s01");
    assert_eq!(facts(&scratch.json(&line), "s01"), json!([fix, "by_dates", false]));

    // Once everyone has had their look, the server is needed no more.
    rename("repos", "away");
    assert_eq!(statuses(&scratch.json(&line)), "s01 unchanged, s02 unchanged, s03 missing");
    rename("away", "repos");

    // It may have been hidden from the staff, or made afterwards.
    commit_entry(&scratch, "repos/s03", 1, LONG_AGO);
    assert_reason(&held(&scratch, &line), "s03", "only a date says");
}

#[test]
fn work_that_a_late_pull_made_a_second_parent_counts_or_is_held() {
    let scratch = Scratch::default();
    scratch.write("roster.csv", "id\ns01\ns02\n");
    let work = [("s01", AFTERWARDS), ("s02", "2020-01-03T12:00:00Z")].map(|(id, notes_date)| {
        let folder = format!("repos/{id}");
        commit_entry(&scratch, &folder, 1, LONG_AGO);
        git(&scratch, &folder, "checkout --quiet -b pushed");
        let work = commit_entry(&scratch, &folder, 2, "2020-01-02T12:00:00Z");
        git(&scratch, &folder, "checkout --quiet trunk");
        commit(&scratch, &folder, ("README", "notes"), notes_date);
        git_at(&scratch, &folder, AFTERWARDS, "merge --quiet --no-edit pushed");
        work
    });
    let class = held(&scratch, &format!("{BY_URL} --deadline 2020-02-01"));
    assert_eq!(statuses(&class), "s01 built, s02 held");
    assert_eq!(row(&class, "s01")["commit"], work[0]);
    assert_reason(&class, "s02", &work[1][..10]);
}

#[test]
fn dates_are_compared_in_the_deadlines_zone() {
    let scratch = Scratch::default();
    scratch.write("roster.csv", "id,deadline\ns01\ns02,2020-01-01 14:00\n");
    for id in ["s01", "s02"] {
        commit_entry(&scratch, &format!("repos/{id}"), 1, LONG_AGO);
    }
    let class = scratch.json(&format!("{BY_URL} --deadline 2020-01-01T13:59+02:00"));
    assert_eq!(statuses(&class), "s01 missing, s02 built");
    assert_eq!(row(&class, "s02")["deadline"], LONG_AGO);
    assert_reason(&class, "s01", "dated after the deadline");
    scratch
        .joust(&format!("{BY_URL} --deadline 01/02/2020"))
        .refuses("either number could be the month");
}

#[test]
fn a_late_upload_does_not_replace_one_that_the_service_received_in_time() {
    let scratch = Scratch::default();
    let collect = |action, time: &str, flags: &str| {
        let metadata =
            format!("submission_1:\n  :submitters:\n  - :sid: s01\n  :created_at: {time}\n");
        scratch.write("in/submission_metadata.yml", metadata);
        scratch.write("in/submission_1/entry.c", entry(action));
        scratch.json(&format!("collect mineopoly in --out class {flags}"))
    };
    collect(1, "2020-01-01 12:00:00 Z", "");
    let class = collect(2, "2020-03-01 12:00:00 Z", "--deadline 2020-02-01");
    assert_eq!((&*statuses(&class), &row(&class, "s01")["late"]), ("s01 unchanged", &json!(true)));
}

#[test]
fn gradescopes_attempt_that_was_in_time_is_named_if_the_active_one_is_late() {
    let scratch = Scratch::default();
    let collect = |active: &str, other: &str| {
        let record = format!(":submitters:\n  - :sid: s01\n  :created_at: {active} 12:00:00 Z");
        let history = format!(":history:\n  - :created_at: {other} 12:00:00 Z");
        scratch.write(
            "in/submission_metadata.yml",
            format!("submission_1:\n  {record}\n  {history}\n"),
        );
        scratch.write("in/submission_1/entry.c", entry(1));
        scratch.joust("collect mineopoly in --out class --deadline 2020-02-01")
    };
    collect("2020-03-01", "2020-02-15").exits(0).says("s01 is missing");
    collect("2020-03-01", "2020-01-05").exits(3).says("that of 2020-01-05T12:00:00Z was in time");
    collect("2020-01-05", "2020-03-01").exits(0).says("1 built");
}

#[test]
fn files_without_a_date_count_as_they_are_at_the_first_look_after_the_deadline() {
    let scratch = Scratch::default();
    scratch.write("roster.csv", "id\ns01\ns02\n");
    let line = "collect mineopoly in --roster roster.csv --out class";
    scratch.write("in/s01/entry.c", entry(1));
    scratch.json(line);
    scratch.write("in/s01/entry.c", entry(2));
    let line = due_now(line);
    let first = scratch.json(&line);
    assert_eq!(
        (&*statuses(&first), &row(&first, "s01")["timing"]),
        ("s01 built, s02 missing", &json!("undated"))
    );

    scratch.write("in/s01/entry.c", entry(3));
    scratch.write("in/s02/entry.c", entry(3));
    for class in [held(&scratch, &line), held(&scratch, &line)] {
        assert_eq!(statuses(&class), "s01 unchanged, s02 held");
        assert_eq!(row(&class, "s01")["artifact"], row(&first, "s01")["artifact"]);
        assert_eq!(row(&class, "s01")["late"], true);
    }
}

#[test]
fn a_download_from_before_the_deadline_is_not_the_final_look() {
    let scratch = Scratch::default();
    let download = |name: &str, action| scratch.write("in.zip", zip(&[(name, entry(action))]));
    let line = "collect mineopoly in.zip --out class --deadline 2020-02-01";
    download("ones_11_901_entry.c", 1);
    scratch.shell("touch -t 202001311200 in.zip").exits(0);
    scratch.json(line);

    download("ones_LATE_11_902_entry.c", 3);
    assert_reason(&held(&scratch, line), "11", "Canvas marks it late");
    download("ones_11_903_entry.c", 2);
    let settled = scratch.json(line);
    assert_eq!(statuses(&settled), "11 built");
    let plays_on = |class: &Value| row(class, "11")["artifact"] == row(&settled, "11")["artifact"];

    download("ones_11_904_entry.c", 3);
    for _ in 0..2 {
        let class = held(&scratch, line);
        assert_reason(&class, "11", "the download does not say when");
        assert!(plays_on(&class));
    }
    download("ones_LATE_11_905_entry.c", 3);
    let class = scratch.json(line);
    assert_eq!((&*statuses(&class), &row(&class, "11")["late"]), ("11 unchanged", &json!(true)));
    assert!(plays_on(&class));

    scratch.shell("rm class/11/entry-*").exits(0);
    assert_reason(
        &held(&scratch, line),
        "11",
        "as in.zip/ones_11_903_entry.c, exactly as they were",
    );
}

#[test]
fn a_deadline_that_is_set_afterwards_loses_no_upload() {
    let scratch = Scratch::default();
    let line = "collect mineopoly in --out class";
    scratch.write("in/s01/entry.c", entry(1));
    let (due, before) = (due_now(line), scratch.json(line));
    scratch.write("in/s01/entry.c", entry(2));
    assert_ne!(row(&scratch.json(line), "s01")["artifact"], row(&before, "s01")["artifact"]);
    for status in ["s01 built", "s01 unchanged"] {
        let class = scratch.json(&due);
        assert_eq!(row(&class, "s01")["artifact"], row(&before, "s01")["artifact"]);
        assert_eq!((&*statuses(&class), &row(&class, "s01")["late"]), (status, &json!(true)));
    }
    assert_eq!(former_rows(&scratch), 1);
}

fn former_rows(scratch: &Scratch) -> usize {
    let manifest: Value = serde_json::from_str(&scratch.read("class/manifest.json")).unwrap();
    manifest["former"].as_array().unwrap().len()
}

#[test]
fn a_first_commit_after_the_final_look_replaces_nothing() {
    let scratch = Scratch::default();
    scratch.write("roster.csv", "id\ns01\ns02\n");
    scratch.write("in/s01/entry.c", entry(1));
    fs::create_dir_all(scratch.path("repos/s02")).unwrap();
    git(&scratch, "repos/s02", "init --quiet --template=");
    let line = format!("{BY_URL} in");
    scratch.json(&line);
    let due = due_now(&line);
    let before = scratch.json(&due);
    assert_eq!(former_rows(&scratch), 0);

    for folder in ["in/s01", "repos/s02"] {
        commit_entry(&scratch, folder, 2, LONG_AGO);
    }
    let class = scratch.json(&due);
    assert_eq!(statuses(&class), "s01 unchanged, s02 missing");
    assert_eq!(row(&class, "s01")["artifact"], row(&before, "s01")["artifact"]);
    assert_eq!(["s01", "s02"].map(|id| &row(&class, id)["late"]), [true, true]);
    let extended = scratch.json(&format!("{line} --deadline 2999-01-01"));
    assert_eq!(statuses(&extended), "s01 built, s02 built");
}

#[test]
fn a_change_to_the_roster_does_not_lift_the_deadline() {
    let scratch = Scratch::default();
    let line = "collect mineopoly in --roster roster.csv --url repos/{repo} --out class";
    scratch.write("roster.csv", "id,team,repo\ns01,,a\ns02,,a\ns03,red,\ns04,,\n");
    let seen = commit_entry(&scratch, "repos/a", 1, LONG_AGO);
    let hand_in = |action| {
        for id in ["s03", "s04"] {
            scratch.write(format!("in/{id}/entry.c"), entry(action));
        }
    };
    hand_in(1);
    let before = scratch.json(line);
    let line = due_now(line);
    scratch.json(&line);

    fs::remove_dir_all(scratch.path("repos/a")).unwrap();
    commit_entry(&scratch, "repos/a", 2, LONG_AGO);
    hand_in(2);
    scratch.write("roster.csv", "id,team,repo\ns01,,a\ns03,blue,\n");
    let class = held(&scratch, &line);
    assert_eq!(row(&class, "s01")["notes"], json!(["it was collected as s01+s02 before"]));
    scratch.write("roster.csv", "id,team,repo\ns01,,a\ns03,blue,\ns04,,\n");
    let class = scratch.json(&line);
    assert_eq!(row(&class, "s01")["commit"], seen);
    for (id, former) in [("s01", "s01+s02"), ("blue", "red"), ("s04", "s04")] {
        assert_eq!(row(&class, id)["artifact"], row(&before, former)["artifact"]);
        assert_eq!(
            [&row(&class, id)["timing"], &row(&class, id)["late"]],
            [&json!("in_time"), &json!(true)]
        );
    }
    assert_plays_as_collected(&scratch, &class);
}
