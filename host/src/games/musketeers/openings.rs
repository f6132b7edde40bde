//! The positions from which a competition's later rounds start.

use std::sync::{LazyLock, Mutex};

use joust_plugin_api::musketeers::Position;

use crate::model::Seed;
use crate::support::lock;

const OPENING_MOVES: usize = 4;

/// Every position in which a game goes on after the opening moves, in a fixed order.
static OPENINGS: LazyLock<Vec<Position>> = LazyLock::new(|| {
    let mut positions = vec![Position::START];
    for _ in 0..OPENING_MOVES {
        positions = positions.iter().flat_map(Position::successors).map(|(_, next)| next).collect();
    }
    positions.retain(|position| position.winner().is_none());
    positions.sort_by_key(|position| (position.musketeers().bits(), position.guards().bits()));
    positions.dedup();
    positions
});

/// The opening with this number in a run's own order of them.
pub(super) fn opening(run_seed: Seed, nth: usize) -> Position {
    /// Shuffling takes a hash of every opening, and a command asks for many with one seed.
    static LAST_SHUFFLE: Mutex<(Option<Seed>, Vec<usize>)> = Mutex::new((None, Vec::new()));

    let (seed, order) = &mut *lock(&LAST_SHUFFLE);
    if *seed != Some(run_seed) {
        *order = (0..OPENINGS.len()).collect();
        order.sort_by_cached_key(|&index| run_seed.secret("opening", index as u64));
        *seed = Some(run_seed);
    }
    OPENINGS[order[nth % order.len()]]
}
