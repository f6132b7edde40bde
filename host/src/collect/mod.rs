//! A class: its roster, and the collection of what it handed in. `docs/collecting.md` is the manual.
//!
//! [`collect`] makes a `Class` of the roster and the sources, fetches every repository, and then
//! takes each entrant from the `Version` that counts to a row of the manifest.

mod archive;
mod claims;
mod class;
mod collection;
mod contents;
mod deadline;
mod error;
mod fetching;
mod folder;
mod git;
mod gradescope;
mod item;
mod job;
mod likeness;
pub(crate) mod matching;
pub(crate) mod names;
mod past;
mod remarks;
mod repository;
pub(crate) mod roster;
mod sources;
mod tree;
mod uploads;
mod url;
mod version;
pub(crate) mod worksheet;

pub use self::collection::{Collection, Request, Stage, USUAL_FETCH_LIMIT, collect};
pub use self::deadline::{BadTime, Deadline};
pub use self::error::CollectError;
pub use self::remarks::remarks;
