//! A class: its roster, and the collection of what it handed in.
//! `docs/staff/collecting.md` is the manual.
//!
//! A [`Collector`] makes a `Class` of the roster and the sources, fetches every repository, and then
//! takes each entrant from the `Version` that counts to a row of the manifest.

mod archive;
mod case;
mod claims;
mod class;
mod collection;
mod commits;
mod contents;
mod deadline;
mod error;
mod fetching;
mod files;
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
mod request;
pub(crate) mod roster;
mod sources;
mod tree;
mod uploads;
mod upstream;
mod url;
pub(crate) mod worksheet;

pub use self::collection::{Collection, Collector, Company, Stage};
pub use self::deadline::{BadTime, Deadline};
pub use self::error::CollectError;
pub use self::remarks::remarks;
pub use self::request::{FETCH_LIMITS, Request, USUAL_FETCH_LIMIT};
pub use self::url::without_credentials;
