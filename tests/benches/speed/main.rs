//! What the host itself costs. Each ratio's two sides are measured in turn, within this run.
//!
//! `cargo bench --bench speed` prints them all but `builds`, which takes minutes, and those that need
//! a JDK or Python. Those must be named: `cargo bench --bench speed -- java`.
#![expect(clippy::unwrap_used, reason = "a panic is how a benchmark fails")]

mod bouts;
mod builds;
mod collecting;
mod descriptors;
mod games;
mod growth;
mod java;
mod measure;
mod moves;
mod own_game;
mod publishing;
mod python;
mod rosters;
mod scale;
mod simulator;

/// Each part, and whether it runs without being named.
const PARTS: [(&str, fn(), bool); 23] = [
    ("floor", games::against_the_floor, true),
    ("bouts", bouts::light_entries, true),
    ("heavy", bouts::heavy_and_broken_entries, true),
    ("own_game", own_game::connect_four, true),
    ("sizes", games::turn_by_size, true),
    ("jobs", games::jobs, true),
    ("storing", games::storing, true),
    ("moves", moves::rate, true),
    ("simulator", simulator::clone_and_step, true),
    ("log", scale::long_logs, true),
    ("growth", growth::largest_runs, true),
    ("descriptors", descriptors::largest_class, true),
    ("collect", collecting::unchanged_class, true),
    ("identical", collecting::identical_class, true),
    ("rosters", rosters::growing_class, true),
    ("pages", publishing::unchanged_pages, true),
    ("gauntlet", publishing::growing_gauntlet, true),
    ("builds", builds::rust_class, false),
    ("java", java::all, false),
    ("java-simulator", simulator::in_java, false),
    ("python", python::starters, false),
    ("python-simulator", simulator::in_python, false),
    ("course", scale::whole_course, true),
];

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    match words.first().map(String::as_str) {
        Some(word) if word.as_bytes() == joust::worker::WORKER_ARGUMENT.to_bytes() => {
            joust::languages::serve()
        }
        Some(measure::WRAPPER_ARGUMENT) => return measure::wrap(&words[1..]),
        _ => {}
    }
    assert!(
        words.iter().all(|word| PARTS.iter().any(|(name, ..)| name == word)),
        "no such part in {words:?}"
    );
    println!("| Measure | Result | Target | From |\n| --- | --- | --- | --- |");
    for (name, part, is_usual) in PARTS {
        if words.iter().any(|word| word == name) || (words.is_empty() && is_usual) {
            part();
        }
    }
}
