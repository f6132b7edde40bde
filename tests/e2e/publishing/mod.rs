//! The site, its aliases and its history, and the students' feedback.

mod anonymous;
mod feedback;
mod held;
mod history;
mod names;
mod places;
mod rewriting;

use std::collections::BTreeMap;
use std::fs;

use joust_tests::{Scratch, root};
use serde_json::Value;

const FLAGS: &str = "--sizes 15 --rounds 1 --seed 1";

/// The ids of [`collect_class`]: one that plays, one that fails, one that does not build, and one that is missing.
const CLASS: [&str; 4] = ["zq-idler", "zq-faller", "zq-typist", "zq-absent"];

/// Collects a class into `class`, and gives the collection.
fn collect_class(scratch: &Scratch, aliases: [&str; 4]) -> Value {
    let source = fs::read_to_string(root().join("tests/c/telltale.c")).unwrap();
    let rows = CLASS.iter().zip(aliases).map(|(id, alias)| format!("{id},Person {id},{alias}"));
    scratch.write("roster.csv", format!("id,name,alias\n{}", rows.collect::<Vec<_>>().join("\n")));
    for (id, start) in CLASS.into_iter().zip(["", "#define FAILS", "#error no <b>zq-typist</b>"]) {
        scratch.write(
            format!("repos/{id}/entry.c"),
            format!("{start}\n#define WHO \"{id}\"\n{source}"),
        );
        let git = format!("git -C repos/{id} -c user.name=s -c user.email=s@example.edu");
        let script =
            format!("{git} init -q && {git} add . && {git} commit -q --allow-empty -m work");
        scratch
            .shell(&format!(
                "export GIT_CONFIG_GLOBAL=/dev/null; unset GIT_DIR GIT_INDEX_FILE; {script}"
            ))
            .exits(0);
    }
    scratch.json("collect mineopoly --roster roster.csv --url repos/{id} --out class")
}

/// Every file below a folder, by its path there.
fn files(scratch: &Scratch, folder: &str) -> BTreeMap<String, String> {
    let listing = scratch.shell(&format!("cd {folder} && find . -type f")).exits(0).out;
    listing
        .lines()
        .map(|name| (name[2..].into(), scratch.read(&format!("{folder}/{name}"))))
        .collect()
}

/// The names and the contents of those, as one text.
fn everything(scratch: &Scratch, folder: &str) -> String {
    files(scratch, folder).into_iter().flat_map(<[String; 2]>::from).collect()
}

/// What a reader sees of a page, on one line.
fn words(html: &str) -> String {
    let body = html.split_once("<main>").unwrap().1;
    let pieces = body.split('<').filter(|piece| !piece.starts_with("script"));
    let text: String = pieces.filter_map(|piece| Some(piece.split_once('>')?.1)).collect();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(
            text.contains(part),
            "no {part:?} in:\n{}",
            &text[..text.floor_char_boundary(4000)]
        );
    }
}
