//! The downloads of Canvas, Moodle and Gradescope.

use joust_tests::Scratch;
use serde_json::json;

use super::*;

/// Collects the files as a zip and as a folder, which must come to the same, and then plays them.
fn collect(files: &[(&str, Vec<u8>)], roster: &str, flags: &str) -> (Value, Value) {
    let scratch = Scratch::default();
    scratch.write("roster.csv", roster);
    scratch.write("download.zip", zip(files));
    for (name, contents) in files {
        scratch.write(format!("download/{name}"), contents);
    }
    let class = scratch
        .json(&format!("collect mineopoly download.zip --roster roster.csv --out class {flags}"));
    let unzipped = scratch
        .json(&format!("collect mineopoly download --roster roster.csv --out other {flags}"));
    assert_eq!(statuses(&class), statuses(&unzipped));
    assert_plays_as_collected(&scratch, &class);
    (class, scratch.json("collect mineopoly download.zip --out no-roster"))
}

fn broken() -> Vec<u8> {
    (entry(1) + "oops").into()
}

#[test]
fn canvas() {
    let files = [
        ("ones_11_901_entry-1.c", format!("#include \"more.h\"\n{}", entry(1)).into()),
        ("ones_11_902_more-1.h", Vec::new()),
        (
            "twos_LATE_12_903_my_work.zip",
            zip(&[("a/entry.c", entry(2)), ("__MACOSX/a/._entry.c", "x".into())]),
        ),
        ("threes_13_904_entry.c", broken()),
    ];
    let roster = "username,canvas_id,name\ns01,11\ns02,,S Two\ns03,13\ns04,14,S One\n";
    let (class, bare) = collect(&files, roster, "--deadline 2020-01-01");
    assert_eq!(statuses(&class), "s01 built, s02 built, s03 failed, s04 missing");
    assert_eq!(row(&class, "s02")["members"][0]["services"], json!({"canvas": "12"}));
    assert_eq!(row(&class, "s02")["timing"], "marked_late");
    assert_eq!(statuses(&bare), "11 built, 12 built, 13 failed");
}

#[test]
fn moodle() {
    let files = [
        ("S One_21_assignsubmission_file/entry.c", entry(1).into()),
        (
            "S Two_22_assignsubmission_file_/work.zip",
            zip(&[("inner.zip", zip(&[("a\\entry.c", entry(1))]))]),
        ),
        ("S Three_23_assignsubmission_file_entry.c", broken()),
        ("S Four_24_assignsubmission_onlinetext/onlinetext.html", Vec::new()),
    ];
    // A participant's number is not a user's id.
    let roster = "id,First name,Last name\n22,S,One\n21,S,Two\n3,S,Three\n4,S,Four\n";
    let (class, bare) = collect(&files, roster, "");
    assert_eq!(statuses(&class), "21 built, 22 built, 3 failed, 4 missing");
    assert_eq!(row(&class, "22")["members"][0]["services"], json!({"moodle": "21"}));
    assert_eq!(row(&class, "22")["same_as"], json!(["21"]));
    assert_eq!(statuses(&bare), "21 built, 22 built, 23 failed");
}

#[test]
fn gradescope() {
    let metadata = "---
submission_1:
  :submitters:
  - :name: S One
    :sid: 007
  - :name: S Two
    :email: S02@example.edu
  :created_at: 2020-01-01 17:34:00.861687000 Z
submission_2:
  :submitters:
  - :sid: '103'
  :created_at: 2020-01-01 16:00:00.000000000 -08:00
submission_3:
  :submitters: []
";
    let files = [
        ("assignment_9_export/submission_metadata.yml", metadata.into()),
        ("assignment_9_export/submission_1/entry.c", entry(1).into()),
        ("assignment_9_export/submission_2/entry.c", entry(2).into()),
        ("assignment_9_export/submission_3/entry.c", broken()),
        ("__MACOSX/._assignment_9_export", Vec::new()),
    ];
    let roster = "username,sid,email\ns01,007\ns02,,s02@example.edu\ns03,103\n";
    let (class, bare) = collect(&files, roster, "--deadline 2020-01-01T23:59Z");
    assert_eq!(statuses(&class), "s01+s02 built, s03 missing");
    assert_reason(&class, "s03", "after the deadline, at 2020-01-02T00:00:00Z");
    assert_eq!(class["unmatched"], json!(["download.zip/assignment_9_export/submission_3"]));
    assert_eq!(statuses(&bare), "007+S02@example.edu built, 103 built, submission_3 failed");
}
