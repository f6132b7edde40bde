//! The files that Joust keeps. Each names its format and version.

mod log_file;
mod log_line;
mod log_reader;
mod log_writer;
pub mod replay_file;
mod settings;

pub use self::log_file::RunLog;
pub use self::log_line::{Annulments, Header, StoredGame};
pub use self::log_writer::LogWriter;
pub use self::settings::{MOST_ROUNDS, Roster, Settings, Shard};
