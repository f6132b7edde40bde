//! A round robin: what is to be played, playing it, storing it and ranking the entries.

mod log_file;
mod log_line;
mod merge;
mod results;
mod runner;
mod schedule;
mod settings;
mod standings;

pub use log_file::{LogWriter, RunLog};
pub use log_line::{Header, StoredGame};
pub use merge::{Merged, merge};
pub use results::{Index, Results, Summary};
pub use runner::{RunError, play_missing};
pub use schedule::{Schedule, Slot};
pub use settings::{MOST_ROUNDS, Roster, Settings, Shard};
pub use standings::{HALL_OF_FAME, Standing, Standings, Tally};
