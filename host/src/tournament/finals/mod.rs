//! A knockout among the best of a run. `docs/finals.md` has its rules.

mod bracket;
mod draw;
mod field;
mod playing;

pub use self::bracket::{Bracket, Decision, Match, Stage, Tie};
pub use self::draw::{DrawOptions, TIE_BREAKS, draw};
pub use self::field::Field;
pub use self::playing::Knockout;
use crate::model::HostError;
use crate::support::files::FileError;

/// What stops the finals. The games so far are kept.
#[derive(Debug, thiserror::Error)]
pub enum FinalsError {
    /// The run, the entries or the stored finals do not allow them.
    #[error("{0}")]
    Refused(String),
    /// A game could not be played.
    #[error(transparent)]
    Host(#[from] HostError),
    /// A file could not be read or written.
    #[error(transparent)]
    Store(#[from] FileError),
}
