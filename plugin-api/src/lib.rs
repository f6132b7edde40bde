//! Everything that a Joust entry can see.
//!
//! An entry is a `cdylib` crate with a [`Default`] type, one trait and one export line:
//!
//! | Game | Trait | Export line |
//! | --- | --- | --- |
//! | [Mine-opoly](mineopoly) | [`mineopoly::MinePlayerStrategy`] | [`export_strategy!`] |
//! | [Three Musketeers](musketeers) | [`musketeers::Agent`] | [`export_agent!`] |
//!
//! Each game's module starts with a complete entry.

pub mod abi;
mod budget;
pub mod mineopoly;
pub mod musketeers;
#[cfg(feature = "__sources")]
#[doc(hidden)]
pub mod sources;

pub use budget::Budget;
/// The version of `rand` whose traits the games' generators implement.
pub use rand;
