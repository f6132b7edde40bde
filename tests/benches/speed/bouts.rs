//! What bouts save: the CPU of all processes with `--bout-size 1`, over that without.

use joust_tests::Scratch;

use crate::measure::Target::{AtLeast, AtMost};
use crate::measure::{medians, report, usage};

/// The CPU seconds of `line` with a worker for each game, and with bouts.
fn alone_and_together(scratch: &Scratch, line: &str, samples: usize) -> [f64; 2] {
    let cpu = |flag| usage(&scratch.command(&format!("{line} --seed 1 {flag}"))).cpu_seconds;
    medians(samples, [&|| cpu("--bout-size 1"), &|| cpu("")])
}

fn with_copies(scratch: &Scratch, library: &str, folder: &str, copies: usize) {
    for number in 0..copies {
        scratch.copy_library(library, &format!("{folder}/e{number}.so"));
    }
}

pub fn light_entries() {
    let scratch = Scratch::default();
    with_copies(&scratch, "mineopoly_random", "random", 2);
    with_copies(&scratch, "mineopoly_miner", "miners", 5);
    scratch.copy_library("musketeers_greedy", "greedy.so");
    scratch.copy_library("musketeers_random", "random.so");
    for (work, line, games, bound) in [
        (
            "`random` against itself",
            "match mineopoly random/e0.so random/e1.so --size 32 --games 400",
            400,
            18.0,
        ),
        (
            "`greedy` against `random`",
            "match musketeers greedy.so random.so --games 1000",
            1000,
            10.0,
        ),
        ("The grade of `miner`", "grade mineopoly miners/e0.so", 4000, 6.0),
        ("A default run of copies of `miner`", "run mineopoly miners", 400, 4.0),
    ] {
        let [alone, together] = alone_and_together(&scratch, line, 3);
        let [alone_ms, together_ms] = [alone, together].map(|cpu| 1e3 * cpu / f64::from(games));
        let from = format!("{alone_ms:.2} ms against {together_ms:.3} ms a game");
        report(&format!("{work}, alone over in bouts"), alone / together, &AtLeast(bound), &from);
    }
}

pub fn heavy_and_broken_entries() {
    let scratch = Scratch::default();
    with_copies(&scratch, "mineopoly_champion", "champions", 3);
    for deed in ["turn segfault", "rarely abort", "always say psst", "turn spin", "load panic"] {
        scratch.rogue(&format!("broken/{}.so", deed.replace(' ', "_")), deed);
    }
    for (work, line) in [
        ("copies of `champion`", "run mineopoly champions"),
        ("broken entries", "run mineopoly broken --cpu-limit 0.5"),
    ] {
        let [alone, together] = alone_and_together(&scratch, line, 3);
        let from = format!("{together:.2} s against {alone:.2} s");
        let measure = format!("A default run of {work}, in bouts over alone");
        report(&measure, together / alone, &AtMost(1.05), &from);
    }
}
