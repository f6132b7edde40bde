//! What Java entries cost. This part needs a JDK.

use joust_tests::{Scratch, root};

use crate::measure::Target::AtMost;
use crate::measure::{medians, report, usage};

pub fn bouts_and_memory() {
    let scratch = Scratch::default();
    for entry in ["a", "b"] {
        for (package, class) in [("util", "Idle"), ("strategy", "Miner")] {
            let source = std::fs::read(root().join(format!("tests/java/fixtures/{class}.java")));
            let path = format!("{entry}/src/mineopoly_three/{package}/{class}.java");
            scratch.write(path, source.unwrap());
        }
    }
    let used =
        |flags: &str| usage(&scratch.command(&format!("run mineopoly a b --seed 1 {flags}")));
    // This builds them, so that no compiler is measured.
    used("--rounds 1");

    let [together, alone] =
        medians(3, [&|| used("").cpu_seconds, &|| used("--bout-size 1").cpu_seconds]);
    let from = format!("{together:.2} s against {alone:.2} s of CPU");
    report(
        "A pairing of Java entries, over `--bout-size 1`",
        together / alone,
        &AtMost(0.25),
        &from,
    );
    report(
        "A JVM with a light entry, in MB",
        used("").peak_mb,
        &AtMost(100.0),
        "the most in a bout",
    );

    let kernel = |flag: &str| {
        let line = format!("match mineopoly a b --games 100 --seed 1 {flag}");
        usage(&scratch.command(&line)).kernel_seconds
    };
    let [kept, fresh] = medians(5, [&|| kernel("--keep-state"), &|| kernel("")]);
    let from = format!("{kept:.2} s against {fresh:.2} s for 100 games");
    report(
        "The kernel's time with `--keep-state`, over without",
        kept / fresh,
        &AtMost(1.0),
        &from,
    );
}
