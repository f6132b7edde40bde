//! The runtime of shared libraries and of the built-ins.

mod guest;
mod inspection;
mod last_words;
mod loading;
mod program;
mod runtime;

pub(super) use self::inspection::linkage_of;
pub(super) use self::last_words::explain;
pub use self::program::builtin;
pub(super) use self::runtime::{Native, is_whole};
