//! What a night with nothing new costs once the class is collected, and how that grows with the class.

use std::fs;

use joust_tests::Scratch;

use crate::measure::Target::AtMost;
use crate::measure::{medians, report, usage};

const REPORT: &str = "report run --html pages/site --feedback pages/private";

pub fn unchanged_pages() {
    let scratch = Scratch::default();
    for number in 0..20 {
        scratch.rogue(&format!("in/s{number}.so"), &format!("play idle_percent {number}"));
    }
    scratch.json("run mineopoly in --rounds 1 --seed 1 --out run");
    let again = || usage(&scratch.command(REPORT)).cpu_seconds;
    let afresh = || {
        scratch.shell("rm -rf pages").exits(0);
        again()
    };
    let [first, second] = medians(3, [&afresh, &again]);
    let from = format!("{second:.2} s against {first:.2} s");
    report("Publishing an unchanged run over its first time", second / first, &AtMost(0.5), &from);

    scratch
        .shell("find pages -exec touch -t 200001010000 {} +; touch -t 200101010000 then")
        .exits(0);
    again();
    let pages =
        |test| scratch.shell(&format!("find pages -type f {test}")).exits(0).out.lines().count();
    let from = format!("{} pages", pages(""));
    report("Pages that it writes again", pages("-newer then") as f64, &AtMost(0.0), &from);
}

/// A gauntlet's games grow as the class does, so nothing else should grow faster.
pub fn growing_gauntlet() {
    const RUN: &str = "run mineopoly in --staff miner --gauntlet --sizes 10 --rounds 1 --out run";
    let class = |students: usize| {
        let scratch = Scratch::default();
        scratch.c_entry("entry.so", &[]);
        let library = fs::read(scratch.path("entry.so")).unwrap();
        for number in 0..students {
            scratch.write(format!("in/s{number}.so"), &library);
        }
        usage(&scratch.command(RUN));
        usage(&scratch.command(REPORT));
        scratch
    };
    let (small, large) = (class(200), class(1999));
    for (what, line) in [("Resuming", RUN), ("Publishing", REPORT)] {
        let cpu = |scratch: &Scratch| usage(&scratch.command(line)).cpu_seconds;
        let [few, many] = medians(3, [&|| cpu(&small), &|| cpu(&large)]);
        let measure = format!("{what} an unchanged gauntlet of 1999 over one of 200");
        report(&measure, many / few, &AtMost(12.0), &format!("{many:.2} s against {few:.2} s"));
    }
}
