//! A class's Rust submissions from cold, built by Joust and by Cargo.

use std::process::Command;

use joust_tests::{Scratch, binary};

use crate::measure::{Target, report, usage};

const SUBMISSIONS: usize = 200;
/// Cargo's time is scaled up from this many, since all would take hours.
const BUILT_BY_CARGO: usize = 2;

pub fn rust_class() {
    let scratch = Scratch::default();
    // Each starter holds its own name, so no two have the same code.
    for student in 0..SUBMISSIONS {
        scratch.joust(&format!("new mineopoly class/s{student:03}")).exits(0);
    }
    let cpu_seconds = |folder: &str, words: &[&str]| {
        let mut command = Command::new("env");
        command.current_dir(scratch.path(folder)).args(["-u", "CARGO_BUILD_BUILD_DIR"]);
        command.args(["CARGO_TARGET_DIR=target", "JOUST_CACHE=cache"]).args(words);
        usage(&command).cpu_seconds
    };

    // This shard has at most one pairing, so nearly all of the time is building.
    let run = "run mineopoly class --rounds 1 --sizes 14 --seed 1 --shard 1/19900 --out results";
    let run: Vec<_> = [binary().to_str().unwrap()].into_iter().chain(run.split(' ')).collect();
    let cold = cpu_seconds(".", &run);
    let again = cpu_seconds(".", &run);
    let results = scratch.json("report results");
    assert_eq!(results["standings"].as_array().unwrap().len(), SUBMISSIONS, "{results}");

    let by_cargo = (0..BUILT_BY_CARGO).map(|student| {
        cpu_seconds(&format!("class/s{student:03}"), &[env!("CARGO"), "build", "--release"])
    });
    let each = by_cargo.sum::<f64>() / BUILT_BY_CARGO as f64;
    report(
        &format!("CPU of {SUBMISSIONS} cold `cargo build`s over that of Joust's builds"),
        each * SUBMISSIONS as f64 / cold,
        &Target::AtLeast(20.0),
        &format!(
            "Joust {cold:.0} s for all, with the API, and {again:.1} s from its cache; Cargo {each:.0} s \
             each, measured on {BUILT_BY_CARGO} and scaled"
        ),
    );
}
