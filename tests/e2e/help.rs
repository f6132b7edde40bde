//! What each command says of itself, and the pages of the reference that are made from that.

use std::{env, fs};

use insta::assert_snapshot;
use joust_tests::{Scratch, root};

/// Asserts that a page of the reference is `text`. With `UPDATE_MANUAL=1` it writes the page first.
#[track_caller]
fn assert_generated(page: &str, text: &str) {
    let path = root().join("docs/reference").join(page);
    let text = format!("<!-- tests/e2e/help.rs writes this page. -->\n\n{text}");
    if env::var_os("UPDATE_MANUAL").is_some_and(|value| value == "1") {
        fs::write(&path, &text).unwrap();
    }
    let stored = fs::read_to_string(&path).unwrap();
    let difference = stored.lines().zip(text.lines()).find(|(then, now)| then != now);
    assert!(
        stored == text,
        "{page} is out of date: {difference:#?}\nIf that is meant, run the test with UPDATE_MANUAL=1."
    );
}

#[test]
fn the_reference_has_every_commands_help() {
    let scratch = Scratch::default();
    let overview = scratch.joust("--help").exits(0).out;
    let list = overview.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    let commands = list.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let (links, sections): (Vec<_>, String) = commands
        .filter(|command| !matches!(*command, "" | "help"))
        .map(|command| {
            let help = scratch.joust(&format!("{command} -h")).exits(0).out;
            (format!("[{command}](#{command})"), format!("\n## {command}\n\n```text\n{help}```\n"))
        })
        .unzip();
    let page = format!(
        "# Commands\n\nThis is the help of each command. Later releases keep every command and flag.\n\n\
         {}\n\n```text\n{overview}```\n{sections}",
        links.join(" ·\n")
    );
    assert_generated("commands.md", &page);
}

#[test]
fn the_reference_has_a_new_course_file() {
    let scratch = Scratch::default();
    scratch.joust("course course.toml --init mineopoly").exits(0);
    let page = format!(
        "# The course file\n\n`joust course course.toml --init mineopoly` writes this file, with every \
         setting and its default.\n[A course from one file](../staff/course.md) is the guide.\n\n\
         ```toml\n{}```\n",
        scratch.read("course.toml")
    );
    assert_generated("course-file.md", &page);
}

#[test]
fn the_steps_of_a_check_are_as_recorded() {
    let checked = Scratch::default().joust("check musketeers greedy --seed 1").exits(0).out;
    let is_measured = |line: &&str| line.contains("ms of CPU");
    let lines: Vec<_> = checked.lines().filter(|line| !is_measured(line)).collect();
    assert_snapshot!("check", lines.join("\n"));
}
