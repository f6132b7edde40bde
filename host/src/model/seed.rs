//! Seeds, and the one-way derivation of one from another.

use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::support::digest::Digest;

/// The number from which everything random in a game or a run follows.
///
/// It is a string in JSON, because JavaScript's numbers cannot hold every `i64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Seed(pub i64);

impl Seed {
    /// A seed that nobody can guess.
    pub fn random() -> Self {
        Self(rand::random_range(0..=i64::MAX))
    }

    /// The seed of game number `game` in a series that starts with this one.
    #[must_use]
    pub fn plus(self, game: u64) -> Self {
        Self(self.0.wrapping_add_unsigned(game))
    }

    /// 32 bytes that reveal nothing about this seed, or about those for another purpose or index.
    ///
    /// Stored games depend on these values, so the recipe never changes.
    pub fn secret(self, purpose: &str, index: u64) -> [u8; 32] {
        self.digest(purpose, index).first()
    }

    /// A new seed, made as [`Self::secret`] is.
    #[must_use]
    pub fn derive(self, purpose: &str, index: u64) -> Self {
        Self(i64::from_le_bytes(self.digest(purpose, index).first()))
    }

    fn digest(self, purpose: &str, index: u64) -> Digest {
        Digest::of([&self.0.to_le_bytes(), &index.to_le_bytes(), purpose.as_bytes()])
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Seed {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        text.parse().map(Self)
    }
}

impl From<Seed> for String {
    fn from(seed: Seed) -> Self {
        seed.to_string()
    }
}

impl TryFrom<String> for Seed {
    type Error = ParseIntError;

    fn try_from(text: String) -> Result<Self, ParseIntError> {
        text.parse()
    }
}
