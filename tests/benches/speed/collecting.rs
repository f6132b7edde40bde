//! What a night costs on which nobody has pushed.

use joust_tests::Scratch;

use crate::measure::{Target, report, usage};

const STUDENTS: usize = 40;

/// Collects a class of Rust repositories that all differ, and then again.
pub fn unchanged_class() {
    let scratch = Scratch::default();
    let ids: Vec<_> = (0..=STUDENTS).map(|number| format!("s{number:02}")).collect();
    for id in &ids {
        scratch.joust(&format!("new mineopoly repos/{id}")).exits(0);
        let commit = "git -c user.name=s -c user.email=s@example.edu commit --quiet --message=work";
        scratch
            .shell(&format!("cd repos/{id} && git init --quiet && git add --all && {commit}"))
            .exits(0);
    }
    scratch.write("roster.csv", format!("id\n{}\n", ids[1..].join("\n")));
    let with_own_cache = |line| {
        let mut command = scratch.command(line);
        command.env("JOUST_CACHE", scratch.path("cache"));
        usage(&command).wall_seconds
    };
    // The crates that all entries share are built once, and would flatter a small class's ratio.
    with_own_cache("match mineopoly repos/s00 random");
    let line = "collect mineopoly --roster roster.csv --url repos/{id} --out class";
    let [first, again] = [line; 2].map(with_own_cache);
    assert_eq!(scratch.read("class/manifest.json").matches("\"unchanged\"").count(), STUDENTS);
    report(
        "Collecting an unchanged class, against the first time",
        again / first,
        &Target::AtMost(0.1),
        &format!("{again:.1} s and {first:.1} s for {STUDENTS} Rust repositories"),
    );
}
