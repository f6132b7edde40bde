//! A resumed run keeps a built-in's games until its revision changes, so its moves are pinned to that.

use joust::games::mineopoly::Mineopoly;
use joust::games::musketeers::Musketeers;
use joust::model::{Board, Builtin, GameRef, Seed};
use joust::referee;
use joust::support::digest::Digest;
use joust::worker::Local;

/// A built-in's id, a revision of it, and the digest of that revision's games.
/// A new revision gets a new row, and no row is ever changed.
type Pin = (&'static str, u32, &'static str);

const MINEOPOLY: &[Pin] = &[
    ("random", 1, "c387a17f3eba7083"),
    ("miner", 1, "f05ae64000de66d8"),
    ("blocker", 1, "7673c234fda01971"),
    ("champion", 2, "853f99f1e6afdf24"),
];

const MUSKETEERS: &[Pin] = &[
    ("random", 1, "4fc3ebe775172a7b"),
    ("greedy", 1, "61263782b7eceb24"),
    ("perfect", 1, "1160daac34aa3414"),
];

#[test]
fn each_strategy_plays_as_its_revision_did() {
    check(&Mineopoly, MINEOPOLY, &[Some(14), Some(20), Some(32)]);
}

#[test]
fn each_agent_plays_as_its_revision_did() {
    check(&Musketeers, MUSKETEERS, &[None; 3]);
}

fn check(game: GameRef, pins: &[Pin], sizes: &[Option<i32>]) {
    for builtin in &game.builtins {
        let (id, revision) = (builtin.id, builtin.revision);
        let digest = digest_of_games(game, builtin, sizes);
        let Some(pin) = pins.iter().find(|pin| (pin.0, pin.1) == (id, revision)) else {
            panic!("{id} has a new revision: add the row {:?}", (id, revision, digest));
        };
        assert_eq!(digest, pin.2, "{id} moves differently: raise its revision in BUILTINS");
    }
}

/// A game against itself and, for each size, one from each seat against `random`. It meets nobody
/// else, so that a change to one player leaves the digests of the others alone.
fn digest_of_games(game: GameRef, own: &Builtin, sizes: &[Option<i32>]) -> String {
    let random = game.builtin("random").expect("a built-in");
    let mut lines = Vec::new();
    for (seed, &size) in (1..).zip(sizes) {
        let choice = Board { size, position: None };
        let start = game.chosen_start(Seed(seed), choice).expect("a valid size");
        let against_itself = (seed == 1).then_some([own, own]);
        for pair in [[own, random], [random, own]].into_iter().chain(against_itself) {
            let [mut first, mut second] =
                pair.map(|builtin| Local::plain(game, builtin.id, builtin.table));
            let record =
                referee::play(&start, [&mut first, &mut second], true).expect("a local game");
            assert_eq!(record.outcome.fault, None, "{}, seed {seed}", own.id);
            lines.push(format!("{}\n", serde_json::json!(game.write_actions(&record.actions))));
        }
    }
    Digest::of(lines).hex(16)
}
