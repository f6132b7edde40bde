//! A Gradescope autograder: the zip that staff upload, and the grading that then happens there.

mod archive;
mod grading;
mod program;
mod results;
mod settings;
mod staff;

pub use self::archive::archive;
pub use self::grading::{Outcome, grade};
pub use self::program::read_program;
pub use self::results::results;
pub use self::settings::{LONGEST_BUDGET, Settings, USUAL_BUDGET};
pub use self::staff::{pack_game, pack_staff};
