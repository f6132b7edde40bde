//! Everything that a Joust entry can see.
//!
//! An entry is a `cdylib` crate with a [`Default`] type, one trait and one export line:
//!
//! | Game | Trait | Export line |
//! | --- | --- | --- |
//! | [Mine-opoly](mineopoly) | [`mineopoly::MinePlayerStrategy`] | [`export_strategy!`] |
//! | [Three Musketeers](musketeers) | [`musketeers::Agent`] | [`export_agent!`] |
//! | | or [`musketeers::BoardEvaluator`] | [`export_evaluator!`] |
//! | [A course's own](player) | [`player::Player`] | [`export_player!`] |
//!
//! Each game's module starts with a complete entry. Any entry can read a [`parameter`], ask for its
//! [`time_left`], and [`draw`] on the board.
//!
//! Staff write a game of their own in the same way, with [`game::Game`] and [`export_game!`].

pub mod abi;
mod budget;
pub mod draw;
pub mod game;
pub mod mineopoly;
pub mod musketeers;
mod parameter;
pub mod player;
#[cfg(feature = "__sources")]
#[doc(hidden)]
pub mod sources;
mod time;

pub use budget::Budget;
pub use parameter::parameter;
/// The version of `rand` whose traits the games' generators implement.
pub use rand;
pub use time::time_left;
