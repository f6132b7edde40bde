//! A round robin or a gauntlet: what is to be played, playing it and ranking the entries.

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
pub use options::{RunOptions, USUAL_ROUNDS, Whom};
pub use plan::{Plan, Played};
pub use results::{FirstFault, Index, Results, Shortfall, Summary};
pub use runner::RunError;
pub use schedule::{Schedule, Slot};
pub use standings::{Standing, Standings};
