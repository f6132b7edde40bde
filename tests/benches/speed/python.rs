//! What Python entries cost. This part needs Python.

use joust_tests::Scratch;

use crate::measure::Target::AtMost;
use crate::measure::{medians, report, usage};

/// For each game: its title, its name, its flags, how many games to measure, and the bound.
const GAMES: [(&str, &str, &str, u32, f64); 3] = [
    ("Mine-opoly", "mineopoly", "--size 14", 40, 0.75),
    ("Three Musketeers", "musketeers", "", 200, 0.25),
    ("Connect Four", "connect_four.so", "", 200, 0.25),
];

/// The starter plays itself. Without the sandbox, each game starts two interpreters.
pub fn starters() {
    for (title, game, flags, games, bound) in GAMES {
        let scratch = Scratch::default();
        scratch.copy_library("connect_four", "connect_four.so");
        scratch.joust(&format!("new {game} entry --lang python")).exits(0);
        let used = |games: u32, more: &str| {
            let line = format!(
                "match {game} entry entry {flags} --seed 1 --jobs 1 --games {games} {more}"
            );
            usage(&scratch.command(&line))
        };
        // This builds it, so that no compiler is measured.
        used(1, "");
        let ms_a_game = |games: u32, more: &str| {
            (used(games + 1, more).cpu_seconds - used(1, more).cpu_seconds) * 1e3 / f64::from(games)
        };
        let [forked, started] =
            medians(3, [&|| ms_a_game(games, ""), &|| ms_a_game(10, "--unconfined")]);
        report(
            &format!("A sandboxed game of {title} in Python, over one with new interpreters"),
            forked / started,
            &AtMost(bound),
            &format!("{forked:.1} ms against {started:.1} ms of CPU"),
        );
    }
}
