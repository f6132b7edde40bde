//! From the command line's names and folders to candidates for a game. Nothing here builds or runs one.

mod collected;
mod decision;
mod discovery;
mod earlier;
mod folders;
mod ids;
mod lateness;
pub mod manifest;
mod origin;
mod parameters;
mod source;

use serde::{Deserialize, Serialize};

pub use self::collected::Collected;
pub use self::decision::Decision;
pub use self::discovery::Candidate;
pub use self::earlier::Known;
pub use self::lateness::{LatePolicy, Lateness};
pub use self::origin::Origin;
pub use self::parameters::Parameters;
pub use self::source::Source;
use crate::model::{Commit, EntryId, Revision};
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
    /// The commit that it was collected from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub commit: Option<Commit>,
    /// What in it plays, such as "the class Greedy", where Joust has chosen that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class: Option<Label>,
}

/// A file that cannot play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rejection {
    /// The id that it would have had.
    pub entry: EntryId,
    /// Why, and what to do, in one line.
    pub reason: Label,
    /// The commit that it was collected from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub commit: Option<Commit>,
    /// Whether Joust cannot tell that its author is to blame, so that it earns no zero.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub held: bool,
}
