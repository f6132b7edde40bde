//! What a user can choose about the start of a game, beside its seed.

use serde::Serialize;

/// A board, as far as the seed does not decide it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Board {
    /// Its size, in a game that has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<i32>,
    /// The pieces to start with, in the game's own notation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<String>,
}
