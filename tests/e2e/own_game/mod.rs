//! A course's own game, as a library. `tests/slow/own_game.rs` has those that are built from a project.

mod bugs;
mod commands;
mod connect_four;
mod frozen;
mod revisions;
mod secrets;

use joust_tests::Scratch;

/// A folder with the games `four.so`, `bids.so` and `rogue.so`, and the entries `greedy.so` and `digest.so`.
fn with_games() -> Scratch {
    let scratch = Scratch::default();
    for (built, name) in [
        ("connect_four", "four.so"),
        ("sealed_bids", "bids.so"),
        ("rogue_game", "rogue.so"),
        ("connect_four_greedy", "greedy.so"),
        ("view_digest", "digest.so"),
    ] {
        std::os::unix::fs::symlink(joust_tests::library(built), scratch.path(name)).unwrap();
    }
    scratch
}
