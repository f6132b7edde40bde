//! The entry that `joust new` writes for an author to start from, what its unit tests simulate,
//! and the game of `joust new-game`.

mod guide;
mod name;
mod new_entry;
mod new_files;
mod new_game;
mod simulation;

pub use self::guide::Guide;
pub use self::new_entry::{starters, write_entry};
pub use self::new_game::{GameGuide, write_game};
pub use self::simulation::Simulation;
