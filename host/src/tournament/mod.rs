//! A round robin or a gauntlet: what is to be played, playing it and ranking the entries.

mod code;
mod disguise;
pub mod finals;
mod merge;
mod nights;
mod options;
mod plan;
mod results;
mod runner;
mod schedule;
mod standings;
mod submissions;
mod timeouts;

pub use merge::{Merged, merge};
pub use nights::night_of;
pub use options::{EntryFilter, RunOptions, USUAL_ROUNDS};
pub use plan::{FinishedRun, RunPlan, check_entry_count};
pub use results::{FirstFault, Index, Results, Shortfall, Summary};
pub use schedule::{Schedule, Slot};
pub use standings::{Standing, Standings};
pub use submissions::as_collected;

use crate::model::HostError;
use crate::support::files::FileError;

/// What stops a run or its finals. The games so far are kept.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    /// A game could not be played.
    #[error(transparent)]
    Host(#[from] HostError),
    /// A file could not be read or written.
    #[error(transparent)]
    Store(#[from] FileError),
    /// What was asked for cannot be played, or would spoil what is stored.
    #[error("{0}")]
    Refused(String),
}
