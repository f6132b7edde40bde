//! A course's own game, which is loaded at run time.
//!
//! Whatever it is written in, its [`Rules`] sit behind one trait. All else here is shared: the checks
//! of what it says, its pictures, and the one table through which its entries are called.

mod boundary;
mod drawing;
mod engine;
mod facts;
mod game;
mod java;
mod library;
mod picture;
mod registry;
mod rules;
mod starter;
mod view;

pub use self::library::{is_game_library, load_library};
pub use self::registry::{add, stand_in, stored};
pub use self::rules::{Bug, Rules, State};
pub use self::starter::NEW_GAME_IN_RUST;
