//! `joust collect`, on repositories and downloads that each test makes.

mod bad_input;
mod class;
mod copies;
mod deadlines;
mod decisions;
mod downloads;
mod git;
mod machine;

use std::fs;
use std::io::{Cursor, Write};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use joust_tests::repositories::{LONG_AGO, commit, commit_entry, entry, git, git_at};
use joust_tests::{Ran, Scratch, column};
use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const BY_URL: &str = "collect mineopoly --roster roster.csv --url repos/{id} --out class";
const SHORT_RUN: &str = "--rounds 1 --sizes 10 --seed 1";

pub fn zip<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Runs a command with `--json`, which must end with someone held.
#[track_caller]
pub fn held(scratch: &Scratch, line: &str) -> Value {
    scratch.joust(&format!("{line} --json")).exits(3).json()
}

/// Each row's id and status.
fn statuses(collection: &Value) -> String {
    let rows = collection["entries"].as_array().unwrap().iter();
    let words = rows.map(|row| {
        format!("{} {}", row["entry"].as_str().unwrap(), row["status"].as_str().unwrap())
    });
    words.collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn row<'a>(rows: &'a Value, id: &str) -> &'a Value {
    let list = rows.as_array().or(rows["entries"].as_array()).unwrap();
    list.iter().find(|row| row["entry"] == id).unwrap_or_else(|| panic!("no {id} in {rows}"))
}

#[track_caller]
fn assert_reason(collection: &Value, id: &str, part: &str) {
    let row = row(collection, id);
    assert!(row["reason"].as_str().is_some_and(|reason| reason.contains(part)), "{row}");
}

/// Runs and grades the folder, and checks that every row plays or is rejected as it says.
fn assert_plays_as_collected(scratch: &Scratch, collection: &Value) {
    let run = scratch.json(&format!("run mineopoly class {SHORT_RUN} --csv run.csv"));
    let status = if collection["held"] == json!([]) { 1 } else { 3 };
    let grades =
        scratch.joust("grade mineopoly class --games 1 --json --csv grades.csv").exits(status);
    let (grades, rows) =
        (Value::from(grades.json_lines()), collection["entries"].as_array().unwrap());
    assert_eq!(grades.as_array().unwrap().len(), rows.len());
    for collected in rows {
        let id = collected["entry"].as_str().unwrap();
        if collected["status"] == "held" {
            assert_eq!(
                [&row(&run["held"], id)["reason"], &row(&grades, id)["held"]],
                [&collected["reason"]; 2]
            );
            assert_eq!(row(&grades, id)["score"], Value::Null);
            let is_ranked =
                column(&run["standings"], "entry").as_array().unwrap().contains(&id.into());
            assert_eq!(is_ranked, !collected["artifact"].is_null(), "it plays on");
            continue;
        }
        let in_run =
            row(&run[if collected["reason"].is_null() { "standings" } else { "rejected" }], id);
        assert_eq!([&in_run["reason"], &row(&grades, id)["rejected"]], [&collected["reason"]; 2]);
        assert_eq!([&in_run["commit"], &row(&grades, id)["commit"]], [&collected["commit"]; 2]);
        let Some(commit) = collected["commit"].as_str() else { continue };
        for (file, last) in
            [("run.csv", ""), ("grades.csv", r#","days_late","late_penalty","status""#)]
        {
            let text = scratch.read(file);
            assert!(text.lines().next().unwrap().ends_with(&format!(",\"commit\"{last}")));
            let line = text.lines().find(|line| line.contains(&format!("\"{id}\""))).unwrap();
            let cell = line.rsplit(',').nth(last.matches(',').count()).unwrap();
            assert_eq!(cell.trim_matches('"'), commit);
        }
    }
}

const OVER_SSH: &str =
    "collect mineopoly --roster roster.csv --url server.invalid:repos/{id} --out class --json";

fn script(scratch: &Scratch, name: &str, body: &str) -> String {
    scratch.write(name, format!("#!/bin/sh\n{body}\n"));
    fs::set_permissions(scratch.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    scratch.path(name).display().to_string()
}

/// `joust`, for which `ssh` does `first` and then serves the repository from this machine.
fn over_ssh(scratch: &Scratch, flags: &str, first: &str) -> Command {
    scratch.write("ssh.sh", format!("{first}\nexec sh -c \"git ${{2#git-}}\"\n"));
    let mut command = scratch.command(&format!("{OVER_SSH} {flags}"));
    command.env("GIT_SSH_COMMAND", "sh ssh.sh").env("GIT_SSH_VARIANT", "simple");
    command
}
