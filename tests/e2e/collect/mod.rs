//! `joust collect`, on repositories and downloads that each test makes.

mod bad_input;
mod class;
mod deadlines;
mod downloads;
mod git;

use std::fs;
use std::io::{Cursor, Write};
use std::process::Command;

use joust_tests::{Ran, Scratch, root};
use serde_json::Value;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const BY_URL: &str = "collect mineopoly --roster roster.csv --url repos/{id} --out class";
const SHORT_RUN: &str = "--rounds 1 --sizes 10 --seed 1";
pub const LONG_AGO: &str = "2020-01-01T12:00:00Z";

/// The source of an entry that always takes this action.
pub fn entry(action: u32) -> String {
    let rest = fs::read_to_string(root().join("tests/c/entry.c")).unwrap();
    format!("#pragma GCC visibility push(default)\n#define TURN return {action};\n{rest}")
}

/// Runs git in `folder`, at the time `date`.
fn git_at(scratch: &Scratch, folder: &str, date: &str, line: &str) -> String {
    let mut git = Command::new("git");
    git.current_dir(scratch.path(folder))
        .args(["-c", "user.name=s", "-c", "user.email=s@example.edu"])
        .args(line.split(' '))
        .envs([("GIT_CONFIG_GLOBAL", "/dev/null"), ("GIT_COMMITTER_DATE", date)])
        .env_remove("GIT_DIR")
        .env_remove("GIT_INDEX_FILE");
    Ran::from(&mut git).exits(0).out.trim().into()
}

fn git(scratch: &Scratch, folder: &str, line: &str) -> String {
    git_at(scratch, folder, LONG_AGO, line)
}

/// Commits one more file to a repository, which is made if need be, and gives the commit.
pub fn commit(scratch: &Scratch, folder: &str, (file, text): (&str, &str), date: &str) -> String {
    scratch.write(format!("{folder}/{file}"), text);
    git(scratch, folder, "init --quiet --initial-branch=trunk --template=");
    git(scratch, folder, "add --all");
    git_at(scratch, folder, date, "commit --quiet --message=work");
    git(scratch, folder, "rev-parse HEAD")
}

pub fn commit_entry(scratch: &Scratch, folder: &str, action: u32, date: &str) -> String {
    commit(scratch, folder, ("entry.c", &entry(action)), date)
}

fn zip<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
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
    let grades = scratch.joust("grade mineopoly class --games 1 --json --csv grades.csv").exits(1);
    let (grades, rows) =
        (Value::from(grades.json_lines()), collection["entries"].as_array().unwrap());
    assert_eq!(grades.as_array().unwrap().len(), rows.len());
    for collected in rows {
        let id = collected["entry"].as_str().unwrap();
        let in_run =
            row(&run[if collected["reason"].is_null() { "standings" } else { "rejected" }], id);
        assert_eq!([&in_run["reason"], &row(&grades, id)["rejected"]], [&collected["reason"]; 2]);
        assert_eq!([&in_run["commit"], &row(&grades, id)["commit"]], [&collected["commit"]; 2]);
        let Some(commit) = collected["commit"].as_str() else { continue };
        for text in ["run.csv", "grades.csv"].map(|file| scratch.read(file)) {
            assert!(text.lines().next().unwrap().ends_with(",\"commit\""));
            let line = text.lines().find(|line| line.contains(&format!("\"{id}\""))).unwrap();
            assert!(line.trim_end_matches('"').ends_with(commit), "{line}");
        }
    }
}
