//! An action, and what a player is told of it.

use serde::{Deserialize, Serialize};

/// An action as a number, once the engine has accepted it.
pub type Code = u32;

/// Something that a player is told straight after its own action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notice {
    /// Which of the game's notices it is.
    pub kind: u8,
    /// What it says.
    pub value: i32,
}
