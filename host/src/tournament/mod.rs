//! A round robin: what is to be played, playing it and ranking the entries.

mod merge;
mod results;
mod runner;
mod schedule;
mod standings;

pub use merge::{Merged, merge};
pub use results::{Index, Results, Summary};
pub use runner::{RunError, play_missing};
pub use schedule::{Schedule, Slot};
pub use standings::{HALL_OF_FAME, Standing, Standings};
