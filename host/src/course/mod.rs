//! A class: its roster, and the collection of what it handed in. `docs/collecting.md` is the manual.
//!
//! [`collect`] makes a `Class` of the roster and the sources, fetches every repository, and then
//! takes each entrant from the `Version` that counts to a row of the manifest.

mod class;
mod collect;
mod contents;
mod deadline;
mod error;
mod fetching;
mod folder;
mod git;
pub mod gradebook;
mod gradescope;
mod item;
mod job;
mod likeness;
mod matching;
pub mod nightly;
mod past;
mod remarks;
mod repository;
mod roster;
mod sources;
mod tree;
mod url;
mod version;

pub use self::collect::{Collection, Request, Stage, USUAL_FETCH_LIMIT, collect};
pub use self::deadline::{BadTime, Deadline};
pub use self::error::CollectError;
pub use self::remarks::remarks;
