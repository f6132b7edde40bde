//! Which version counts once the deadline is over.

use std::fs;

use joust_tests::Scratch;
use serde_json::json;

use super::*;

/// A deadline that falls between the collections so far and the next.
fn just_after_last_collection(scratch: &Scratch) -> String {
    let manifest: Value = serde_json::from_str(&scratch.read("class/manifest.json")).unwrap();
    let times = manifest["entries"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|row| row["collected_at"].as_str());
    times.max_by_key(|time| time.trim_end_matches('Z')).unwrap().into()
}

#[test]
fn an_entry_stays_at_what_joust_saw_in_time_whatever_is_forged_later() {
    let scratch = Scratch::default();
    scratch.write("roster.csv", "id,deadline\ns01\ns02\ns03,2999-01-01\ns04\n");
    let seen =
        ["s01", "s02", "s03"].map(|id| commit_entry(&scratch, &format!("repos/{id}"), 1, LONG_AGO));
    scratch.json(BY_URL);
    let deadline = format!("--deadline {}", just_after_last_collection(&scratch));

    commit_entry(&scratch, "repos/s01", 2, LONG_AGO);
    fs::remove_dir_all(scratch.path("repos/s02")).unwrap();
    commit_entry(&scratch, "repos/s02", 2, LONG_AGO);
    let [extended, unseen] =
        ["s03", "s04"].map(|id| commit_entry(&scratch, &format!("repos/{id}"), 2, LONG_AGO));
    // Forgetting the deadline once loses nothing.
    scratch.json(BY_URL);
    commit_entry(&scratch, "repos/s04", 3, LONG_AGO);

    let class = scratch.json(&format!("{BY_URL} {deadline}"));
    let facts = |id| ["commit", "timing", "late"].map(|field| row(&class, id)[field].clone());
    assert_eq!(
        json!(["s01", "s02", "s03", "s04"].map(facts)),
        json!([
            [seen[0], "in_time", true],
            [seen[1], "in_time", true],
            [extended, "in_time", false],
            [unseen, "by_dates", true],
        ])
    );

    fs::rename(scratch.path("repos"), scratch.path("moved")).unwrap();
    let class = scratch.json(&format!("{} {deadline}", BY_URL.replace("repos", "moved")));
    assert_eq!(row(&class, "s01")["commit"], seen[0]);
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
fn a_plain_folder_stays_as_it_was_seen_in_time() {
    let scratch = Scratch::default();
    scratch.write("in/s01/entry.c", entry(1));
    let before = scratch.json("collect mineopoly in --out class");
    scratch.write("in/s01/entry.c", entry(2));
    scratch.write("in/s02/entry.c", entry(2));
    let line = format!(
        "collect mineopoly in --out class --deadline {}",
        just_after_last_collection(&scratch)
    );
    for class in [scratch.json(&line), scratch.json(&line)] {
        assert_eq!(row(&class, "s01")["artifact"], row(&before, "s01")["artifact"]);
        assert_eq!(row(&class, "s01")["late"], true);
        assert_eq!(row(&class, "s02")["timing"], "undated");
    }
}

#[test]
fn forgetting_the_deadline_once_loses_no_upload() {
    let scratch = Scratch::default();
    let line = "collect mineopoly in --out class";
    scratch.write("in/s01/entry.c", entry(1));
    let before = scratch.json(line);
    let deadline = just_after_last_collection(&scratch);
    scratch.write("in/s01/entry.c", entry(2));
    assert_ne!(row(&scratch.json(line), "s01")["artifact"], row(&before, "s01")["artifact"]);
    for status in ["s01 built", "s01 unchanged"] {
        let class = scratch.json(&format!("{line} --deadline {deadline}"));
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
fn a_first_commit_after_the_deadline_does_not_replace_what_was_seen_in_time() {
    let scratch = Scratch::default();
    scratch.write("roster.csv", "id\ns01\ns02\n");
    scratch.write("in/s01/entry.c", entry(1));
    fs::create_dir_all(scratch.path("repos/s02")).unwrap();
    git(&scratch, "repos/s02", "init --quiet --template=");
    let line = format!("{BY_URL} in");
    scratch.json(&line);
    let before = scratch.json(&line);
    assert_eq!(former_rows(&scratch), 0);
    let deadline = just_after_last_collection(&scratch);

    for folder in ["in/s01", "repos/s02"] {
        commit_entry(&scratch, folder, 2, LONG_AGO);
    }
    let class = scratch.json(&format!("{line} --deadline {deadline}"));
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
    let line = format!("{line} --deadline {}", just_after_last_collection(&scratch));

    fs::remove_dir_all(scratch.path("repos/a")).unwrap();
    commit_entry(&scratch, "repos/a", 2, LONG_AGO);
    hand_in(2);
    scratch.write("roster.csv", "id,team,repo\ns01,,a\ns03,blue,\n");
    let class = scratch.json(&line);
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
