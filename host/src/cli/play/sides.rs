//! The game, and who plays it.

use crate::games::musketeers::Musketeers;
use crate::model::GameRef;

pub const GAME: GameRef = &Musketeers;

/// What stands for a person where an entry could.
pub const HUMAN: &str = "human";

/// Who plays each side: an entry, or `None` for a person.
pub type Sides<T> = [Option<T>; 2];
