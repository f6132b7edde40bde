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

/// Collects and grades a class in which everyone hands in the same, at two sizes.
pub fn identical_class() {
    let [(small, small_bytes), (large, large_bytes)] = [500, 2000].map(|students| {
        let scratch = Scratch::default();
        scratch.c_entry("entry.so", &[]);
        let library = std::fs::read(scratch.path("entry.so")).unwrap();
        for number in 0..students {
            scratch.write(format!("in/s{number}.so"), &library);
        }
        let lines = [
            "collect mineopoly in --out class",
            "grade mineopoly class --games 1 --pass-rate 0 --out grades --csv grades.csv",
        ];
        let [_, again] = [(); 2].map(|()| lines.map(|line| usage(&scratch.command(line))));
        (again, scratch.read("class/manifest.json").len() as f64)
    });
    for (measure, large, small, unit) in [
        ("The manifest", large_bytes / 1e6, small_bytes / 1e6, "MB"),
        ("Memory for collecting", large[0].peak_mb, small[0].peak_mb, "MB"),
        ("CPU for collecting again", large[0].cpu_seconds, small[0].cpu_seconds, "s"),
        ("CPU for grading with nothing new", large[1].cpu_seconds, small[1].cpu_seconds, "s"),
    ] {
        let from = format!("{large:.2} {unit} against {small:.2} {unit}");
        report(
            &format!("{measure}, 2000 identical submissions over 500"),
            large / small,
            &Target::AtMost(5.0),
            &from,
        );
    }
}
