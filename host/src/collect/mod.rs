//! A class: its roster, and the collection of what it handed in.
//! `docs/staff/collecting.md` is the manual.
//!
//! A [`Collector`] makes a `Class` of the roster and the sources, fetches every repository, and then
//! takes each entrant from the `Version` that counts to a row of the manifest.

mod archive;
mod claims;
mod class;
mod collection;
mod commits;
mod contents;
mod context;
mod copies;
mod deadline;
mod error;
mod files;
mod folder;
mod git;
mod gradescope;
mod item;
mod late_days;
mod late_work;
mod likeness;
mod limits;
pub(crate) mod matching;
pub(crate) mod names;
mod options;
mod past;
mod polling;
mod remarks;
mod repository;
pub(crate) mod roster;
mod rows;
mod sources;
mod submission;
mod tree;
mod uploads;
mod upstream;
mod url;
pub(crate) mod worksheet;

pub use self::collection::{Access, Collection, Collector, Looks, Progress, Stage};
pub use self::copies::{check_export, export_sources, find_copies};
pub use self::deadline::{BadTime, Deadline};
pub use self::error::CollectError;
pub use self::options::{CollectOptions, FETCH_LIMITS, USUAL_FETCH_LIMIT};
pub use self::remarks::remarks;
pub use self::url::without_credentials;
