//! Judging one entry on its own: its grade, its fitness for a competition, and whether a change helped.

pub mod check;
pub mod compare;
mod freshness;
pub mod game_check;
pub mod grade;
pub mod grading;
mod late;
pub mod mistakes;
pub mod part;
pub mod policy;
pub mod rematch;
pub mod series;
pub mod situation;
pub mod stored;
pub mod tester;

use crate::arena::Entry;
use crate::model::{GameRef, HostError};

/// A game's own opponents and boards always exist, so missing one is the host's failure.
pub(crate) fn broken(why: String) -> HostError {
    HostError::Bug(why)
}

fn house(game: GameRef, id: &str) -> Result<Entry, HostError> {
    Entry::house(game, id).ok_or_else(|| broken(format!("there is no built-in {id}")))
}
