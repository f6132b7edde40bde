//! What it costs to tell who is who, in a download and in a gradebook.

use std::fmt::Write;
use std::fs;

use joust_tests::Scratch;

use crate::measure::{Target, medians, report, usage};

const COLLECT: &str = "collect mineopoly in --roster roster.csv --out class";
const FILL: &str =
    "gradebook book.csv --from marks.csv --column Test --roster roster.csv --out new.csv";

/// Four times the students may cost four times as much, and a little more.
pub fn growing_class() {
    let [small, large] = [500, 2000].map(class_of);
    for (what, line) in [("Matching a download", COLLECT), ("Filling a gradebook", FILL)] {
        let cpu = |scratch: &Scratch| {
            fs::remove_dir_all(scratch.path("class")).ok();
            usage(&scratch.command(line)).cpu_seconds
        };
        let [small_cpu, large_cpu] = medians(5, [&|| cpu(&small), &|| cpu(&large)]);
        report(
            &format!("{what} for 2000 students over 500"),
            large_cpu / small_cpu,
            &Target::AtMost(5.0),
            &format!("{large_cpu:.2} s against {small_cpu:.2} s"),
        );
    }
}

/// A class at Canvas whose submissions hold nothing to build.
fn class_of(students: usize) -> Scratch {
    let scratch = Scratch::default();
    let [mut roster, mut book, mut marks] =
        ["username,canvas_id,name\n", "Student,ID,Test (1)\n", "entry,score\n"].map(String::from);
    for id in 1000..1000 + students {
        scratch.write(format!("in/family{id}given_{id}_9{id}_notes.txt"), "");
        writeln!(roster, "s{id},{id},Given Family{id}").unwrap();
        writeln!(book, "\"Family{id}, Given\",{id},").unwrap();
        writeln!(marks, "s{id},75").unwrap();
    }
    for (name, text) in [("roster.csv", roster), ("book.csv", book), ("marks.csv", marks)] {
        scratch.write(name, text);
    }
    scratch
}
