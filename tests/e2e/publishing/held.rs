use joust_tests::{Scratch, column, json_lines, root};
use serde_json::{Value, json};

use super::{CLASS, FLAGS, assert_has, collect_class, everything, files, words};

const RUN: &str = "run mineopoly class miner";
const REASON: &str = "its <i>repository</i> cannot be reached";

/// Changes one row of the collection.
fn edit_row(scratch: &Scratch, id: &str, fields: &Value) {
    let mut manifest: Value = serde_json::from_str(&scratch.read("class/manifest.json")).unwrap();
    let mut rows = manifest["entries"].as_array_mut().unwrap().iter_mut();
    let row = rows.find(|row| row["entry"] == id).unwrap().as_object_mut().unwrap();
    row.extend(fields.as_object().unwrap().clone());
    scratch.write("class/manifest.json", manifest.to_string());
}

fn hold(scratch: &Scratch, ids: &[&str]) {
    for id in ids {
        edit_row(scratch, id, &json!({"status": "held", "reason": REASON}));
    }
}

fn version(scratch: &Scratch, folder: &str) -> Value {
    json_lines(&scratch.read(&format!("{folder}/games.jsonl")))[0]["version"].take()
}

/// The status and the extra credit of each row of a CSV, by the ids.
fn credits(scratch: &Scratch, file: &str) -> Value {
    let text = scratch.read(file);
    let rows = text.lines().skip(1).map(|line| line.split(',').collect::<Vec<_>>());
    let plain = |cell: &str| cell.trim_matches('"').to_owned();
    // A reason may have commas, so the credit is counted from the end.
    rows.map(|row| (plain(row[1]), json!([plain(row[3]), plain(row[row.len() - 8])]))).collect()
}

#[test]
fn the_held_come_first_and_have_no_credit_until_they_are_settled() {
    let scratch = Scratch::default();
    collect_class(&scratch, [""; 4]);
    let run = format!("{RUN} {FLAGS} --out run --csv out.csv");
    let calm = scratch.json(&run);
    assert_eq!([&calm["held"], &version(&scratch, "run")], [&json!([]), &json!(1)]);
    let manifest = scratch.read("class/manifest.json");

    hold(&scratch, &["zq-idler", "zq-absent"]);
    let text = scratch.joust(&run).exits(0).out;
    assert!(
        text.starts_with(&format!("zq-absent is held: {REASON}\nzq-idler is held: {REASON}\n"))
    );
    assert_eq!(version(&scratch, "run"), 4);
    let expected = json!({
        "miner": ["ranked", "10.000"],
        "zq-idler": ["held", ""],
        "zq-faller": ["ranked", "5.000"],
        "zq-absent": ["held", ""],
        "zq-typist": ["rejected", ""],
    });
    assert_eq!(credits(&scratch, "out.csv"), expected);
    for line in [&run, "report run", "merge run --out copy", "report copy"] {
        let report = scratch.json(line);
        assert_eq!(column(&report["held"], "entry"), json!(["zq-absent", "zq-idler"]));
        assert_eq!(column(&report["held"], "reason"), json!([REASON, REASON]));
        assert_eq!(column(&report["standings"], "extra_credit"), json!([10.0, null, 5.0]));
        assert_eq!(column(&report["rejected"], "entry"), json!(["zq-typist"]));
    }
    assert_eq!(version(&scratch, "copy"), 4);

    scratch.write("class/manifest.json", manifest);
    let settled = scratch.json(&run);
    assert_eq!([&settled["held"], &settled["played"]], [&json!([]), &json!(0)]);
    assert_eq!(settled["standings"], calm["standings"]);
}

#[test]
fn a_doubt_in_any_shard_stands() {
    let scratch = Scratch::default();
    collect_class(&scratch, [""; 4]);
    scratch.json(&format!("{RUN} {FLAGS} --shard 1/2 --out s1"));
    hold(&scratch, &["zq-idler", "zq-absent"]);
    scratch.json(&format!("{RUN} {FLAGS} --shard 2/2 --out s2"));
    for line in ["merge s1 s2 --out one", "merge s2 s1 --out other"] {
        assert_eq!(column(&scratch.json(line)["held"], "entry"), json!(["zq-absent", "zq-idler"]));
    }
}

#[test]
fn old_code_that_prints_costs_the_held_nothing() {
    let scratch = Scratch::default();
    collect_class(&scratch, [""; 4]);
    hold(&scratch, &["zq-idler"]);
    let report = scratch.json(&format!("{RUN} random {FLAGS} --no-printing --csv out.csv"));
    assert_eq!(column(&report["disqualified"], "entry"), json!(["zq-faller"]));
    assert_eq!(credits(&scratch, "out.csv")["zq-idler"], json!(["held", ""]));
}

#[test]
fn a_stored_run_goes_on_when_nobody_can_play_and_a_lone_entry_gets_no_zero() {
    let scratch = Scratch::default();
    collect_class(&scratch, [""; 4]);
    let night = || {
        scratch.json(&format!("run mineopoly class {FLAGS} --out run"));
        scratch.json("report run --html site --feedback private --named")
    };
    night();
    edit_row(&scratch, "zq-faller", &json!({"status": "held", "reason": REASON, "artifact": null}));
    let report = night();
    assert_eq!(column(&report["held"], "entry"), json!(["zq-faller", "zq-idler"]));
    assert_eq!(column(&report["standings"], "extra_credit"), json!([null]));
    assert_has(&words(&scratch.read("private/zq-idler/index.html")), &["extra credit is pending"]);

    for id in CLASS {
        edit_row(&scratch, id, &json!({"status": "missing", "reason": "gone", "artifact": null}));
    }
    assert_eq!(night()["rejected"].as_array().unwrap().len(), 4);
    hold(&scratch, &CLASS);
    assert_eq!(night()["held"].as_array().unwrap().len(), 4);
}

#[test]
fn only_a_student_s_own_feedback_says_that_they_are_held_or_what_was_decided() {
    let scratch = Scratch::default();
    collect_class(&scratch, [""; 4]);
    scratch.joust("grade mineopoly class --games 1 --out grades").exits(1);
    let publish = |folder: &str| {
        scratch.json(&format!("{RUN} {FLAGS} --out run"));
        for (name, flag) in [("aliases", ""), ("names", "--named")] {
            let pages = format!("--html {folder}/{name} --feedback private --grades grades");
            scratch.json(&format!("report run {pages} {flag}"));
        }
    };
    publish("calm");
    hold(&scratch, &["zq-idler", "zq-absent"]);
    let decision = json!({"decision": {"reason": "Agreed in office hours"}, "unreachable": true});
    edit_row(&scratch, "zq-faller", &decision);
    publish("doubt");
    assert!(files(&scratch, "calm") == files(&scratch, "doubt"));

    let [idler, faller, typist, absent] =
        CLASS.map(|id| words(&scratch.read(&format!("private/{id}/index.html"))));
    for page in [&idler, &absent] {
        assert_has(page, &["Your grade is pending", "cannot be reached"]);
        for verdict in ["of 100", "credit", "did not play"] {
            assert!(!page.contains(verdict), "{verdict} in {page}");
        }
    }
    assert_has(
        &faller,
        &["Agreed in office hours", "could not be reached", "0 of 100", "credit: 5.00"],
    );
    assert!(
        !faller.contains("pending") && !typist.contains("pending") && !typist.contains("Agreed")
    );
    assert!(!everything(&scratch, "private").contains("<i>repository"));
}

#[test]
fn the_feedback_follows_the_grades_where_those_know_more_than_the_run() {
    let scratch = Scratch::default();
    collect_class(&scratch, [""; 4]);
    edit_row(
        &scratch,
        "zq-faller",
        &json!({"newer_branch": "master", "same_as_bundled": "starter"}),
    );
    hold(&scratch, &["zq-faller"]);
    scratch.json(&format!("{RUN} {FLAGS} --out run"));
    hold(&scratch, &["zq-idler"]);
    edit_row(&scratch, "zq-faller", &json!({"decision": {"reason": "Oral exam", "score": 42}}));
    scratch.joust("grade mineopoly class --games 1 --out grades").exits(3);
    scratch.json("report run --feedback private --grades grades");

    let [idler, faller, ..] =
        CLASS.map(|id| words(&scratch.read(&format!("private/{id}/index.html"))));
    assert_has(&idler, &["Your grade is pending", "cannot be reached"]);
    assert!(!idler.contains("of 100") && !idler.contains("credit"), "{idler}");
    assert_has(
        &faller,
        &[
            "42 of 100",
            "extra credit is pending",
            "branch master",
            "or tell the staff",
            "untouched starter",
        ],
    );
    assert!(!faller.contains("grade is pending") && !faller.contains("credit:"), "{faller}");
}

/// If this fails, mend the host: `tests/frozen` is never updated.
#[test]
fn a_frozen_run_with_held_entries_opens_whole() {
    let scratch = Scratch::default();
    scratch.shell(&format!("cp -r '{}' run", root().join("tests/frozen/held").display())).exits(0);
    let report = scratch.json("report run --feedback private --named");
    assert_eq!(column(&report["held"], "entry"), json!(["s01", "s03"]));
    assert_eq!(column(&report["standings"], "entry"), json!(["s01", "s02"]));
    assert_eq!(column(&report["standings"], "extra_credit"), json!([null, 6.25]));
    assert_has(&words(&scratch.read("private/s03/index.html")), &["pending", "cannot be reached"]);
    let decided = words(&scratch.read("private/s02/index.html"));
    assert_has(&decided, &["Agreed in office hours", "could not be reached"]);
}
