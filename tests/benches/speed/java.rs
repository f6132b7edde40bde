//! What Java entries cost. This part needs a JDK.

use joust_tests::{Scratch, root};

use crate::measure::Target::{AtLeast, AtMost};
use crate::measure::{medians, report, usage};

/// Writes a light entry whose class has these `members`.
fn add_miner(scratch: &Scratch, folder: &str, members: &str) {
    for (package, class) in [("util", "Idle"), ("strategy", "Miner")] {
        let path = root().join(format!("tests/java/fixtures/{class}.java"));
        let source = std::fs::read_to_string(path).unwrap();
        let source = source.replace("extends Idle {", &format!("extends Idle {{ {members}"));
        scratch.write(format!("{folder}/src/mineopoly_three/{package}/{class}.java"), source);
    }
}

/// An entry that changes a static field is not plain, so it plays as all did in release 2.
const NOT_PLAIN: &str = "static int made; { made++; }";

pub fn all() {
    a_class();
    bouts_and_memory();
}

fn a_class() {
    let scratch = Scratch::default();
    let [plain, other] = [("plain", ""), ("other", NOT_PLAIN)].map(|(class, members)| {
        for entry in 0..16 {
            let members = format!("final int number = {entry}; {members}");
            add_miner(&scratch, &format!("{class}/s{entry:02}"), &members);
        }
        // This builds them, so that no compiler is measured.
        usage(&scratch.command(&format!("run mineopoly {class} --sizes 15 --rounds 1")));
        usage(&scratch.command(&format!("run mineopoly {class} --seed 1")))
    });
    let from = format!("{:.1} s against {:.1} s of CPU", other.cpu_seconds, plain.cpu_seconds);
    let title = "A run of 16 light Java entries that are not plain, over plain ones";
    report(title, other.cpu_seconds / plain.cpu_seconds, &AtLeast(3.0), &from);
    report(
        "A warm JVM with a light entry, in MB",
        plain.peak_mb,
        &AtMost(128.0),
        "the most in that run",
    );
}

fn bouts_and_memory() {
    let scratch = Scratch::default();
    for entry in ["a", "b"] {
        add_miner(&scratch, entry, NOT_PLAIN);
    }
    let used =
        |flags: &str| usage(&scratch.command(&format!("run mineopoly a b --seed 1 {flags}")));
    // This builds them, so that no compiler is measured.
    used("--rounds 1");

    let [together, alone] =
        medians(3, [&|| used("").cpu_seconds, &|| used("--bout-size 1").cpu_seconds]);
    let from = format!("{together:.2} s against {alone:.2} s of CPU");
    report(
        "A pairing of Java entries that are not plain, over `--bout-size 1`",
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
