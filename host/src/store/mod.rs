//! The files that Joust keeps. Each names its format and version.

mod log_file;
mod log_line;
pub mod replay_file;
mod settings;
mod versioned;

pub use self::log_file::{LogWriter, RunLog};
pub use self::log_line::{Header, StoredGame};
pub use self::settings::{MOST_ROUNDS, Roster, Settings, Shard};
