//! What it costs to have more entries than descriptors.

use std::process::Command;

use joust_tests::{Scratch, binary};

use crate::measure::Target::AtMost;
use crate::measure::{medians, report, usage};

const ENTRIES: usize = 1999;

pub fn largest_class() {
    let scratch = Scratch::default();
    scratch.c_entry("entry.so", &[]);
    let library = std::fs::read(scratch.path("entry.so")).unwrap();
    for number in 0..ENTRIES {
        scratch.write(format!("in/e{number}.so"), &library);
    }
    let cpu = |limit: &str| {
        let run = "run mineopoly in --sizes 10 --rounds 1 --shard 1/1000 --seed 1 --out run";
        let script = format!("rm -rf run; ulimit -n {limit}; exec \"$0\" {run}");
        let mut shell = Command::new("sh");
        usage(shell.current_dir(scratch.path("")).args(["-c", &script]).arg(binary())).cpu_seconds
    };
    let [few, many] = medians(3, [&|| cpu("1024"), &|| cpu("$(ulimit -Hn)")]);
    let from = format!("{few:.1} s against {many:.1} s");
    report("1999 entries under `ulimit -n 1024`, over without", few / many, &AtMost(1.1), &from);
}
