//! A knockout among the best of a run. `docs/staff/finals.md` has its rules.

mod bracket;
mod draw;
mod field;
mod playing;

pub use self::bracket::{Bracket, Decision, Match, Stage, Tie};
pub use self::draw::{DrawOptions, TIE_BREAKS, draw};
pub use self::field::Field;
pub use self::playing::Knockout;
