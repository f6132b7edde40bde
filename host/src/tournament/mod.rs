//! A round robin: what is to be played, playing it and ranking the entries.

mod merge;
mod results;
mod runner;
mod schedule;
mod standings;
mod timeouts;

pub use merge::{Merged, merge};
pub use results::{FirstFault, Index, Results, Shortfall, Summary};
pub use runner::{RunError, play_missing};
pub use schedule::{Schedule, Slot};
pub use standings::{HALL_OF_FAME, Standing, Standings};
