//! The files that Joust keeps. Each names its format and version.

mod aliases;
pub mod exclusive;
pub mod finals;
mod history;
mod kept_code;
mod log_file;
mod log_line;
mod log_reader;
mod log_writer;
mod prizes;
pub mod replay_file;
mod settings;
mod side_file;
mod submissions;
mod trusted;

pub use self::aliases::Aliases;
pub use self::history::{History, Night, Place};
pub use self::kept_code::KeptCode;
pub use self::log_file::RunLog;
pub use self::log_line::{Annulments, Header, StoredGame};
pub use self::log_writer::LogWriter;
pub use self::prizes::{Credit, Prizes};
pub use self::settings::{MOST_ROUNDS, Roster, Settings, Shard};
pub use self::submissions::{Submission, Submissions};
pub use self::trusted::Trusted;
