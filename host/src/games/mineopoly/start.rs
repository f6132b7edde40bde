use joust_plugin_api::mineopoly::rules::BOARD_SIZES;
use serde::{Deserialize, Serialize};

use crate::model::{Seed, Start};

/// A size that a board can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i32")]
pub struct BoardSize(i32);

impl BoardSize {
    /// The number of tiles along a side.
    pub fn get(self) -> i32 {
        self.0
    }
}

impl TryFrom<i32> for BoardSize {
    type Error = String;

    fn try_from(size: i32) -> Result<Self, String> {
        let (smallest, largest) = BOARD_SIZES.into_inner();
        if BOARD_SIZES.contains(&size) {
            Ok(Self(size))
        } else {
            Err(format!("a Mine-opoly board's size is {smallest} to {largest}, not {size}"))
        }
    }
}

/// What a Mine-opoly world is generated from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MineStart {
    /// The seed of all five generators.
    pub seed: Seed,
    /// The board's size.
    pub size: BoardSize,
}

impl MineStart {
    /// A start, or why there is no board of this size.
    pub fn new(seed: Seed, size: i32) -> Result<Self, String> {
        Ok(Self { seed, size: size.try_into()? })
    }
}

impl Start for MineStart {
    fn seed(&self) -> Seed {
        self.seed
    }

    fn with_seed(&self, seed: Seed) -> Self {
        Self { seed, ..*self }
    }

    fn size(&self) -> Option<i32> {
        Some(self.size.get())
    }

    fn flags(&self) -> Vec<String> {
        vec!["--size".into(), self.size.get().to_string()]
    }
}
