//! From the command line's names and folders to libraries that look fit to play. Nothing here runs one.

pub mod build;
mod discovery;
mod folders;
mod ids;
mod inspection;
mod source;

use serde::{Deserialize, Serialize};

pub use self::discovery::{Candidate, Origin};
pub use self::folders::Prefer;
pub use self::inspection::{LARGEST_LIBRARY, Library};
pub use self::source::Source;
use crate::model::{EntryId, Revision};
use crate::support::text::Label;

/// What a run's log says about an entry.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    /// Its id, which is unique in a run.
    pub entry: EntryId,
    /// The name that it gives itself, or else its id.
    pub name: Label,
    /// The hash of its library or of its build's inputs, or a built-in's revision.
    pub revision: Revision,
    /// How a command line names it: a path, or a built-in's name.
    #[serde(flatten)]
    pub source: Source,
    /// Whether it printed while it was loaded and asked for its name.
    pub prints: bool,
}

/// A file that cannot play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rejection {
    /// The id that it would have had.
    pub entry: EntryId,
    /// Why, and what to do, in one line.
    pub reason: Label,
}
