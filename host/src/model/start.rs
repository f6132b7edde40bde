//! What a game begins from.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Seed;

/// A seed and a board.
pub trait Start: Clone + Debug + PartialEq + Send + Sync + Serialize + DeserializeOwned {
    /// The game's seed.
    fn seed(&self) -> Seed;

    /// The same board with another seed.
    #[must_use]
    fn with_seed(&self, seed: Seed) -> Self;

    /// The board's size, in a game that has several.
    fn size(&self) -> Option<i32>;

    /// The flags, beside `--seed`, with which `joust match` begins here.
    fn flags(&self) -> Vec<String>;
}
