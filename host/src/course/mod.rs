//! A whole course from one file. `docs/staff/course.md` is the guide.
//!
//! A [`CourseFile`] is checked into a [`CoursePlan`]. A [`Night`] then takes its steps, which are those of
//! `collect`, `grade`, `run`, `report` and `gradebook`. Each does only what is new, and survives a kill.

mod boards;
mod commands;
mod decisions;
mod file;
mod keys;
mod ledger;
mod marking;
mod night;
mod parts;
mod places;
mod plan;
mod summary;
mod template;

pub use self::commands::commands;
pub use self::decisions::read_decisions;
pub use self::file::CourseFile;
pub use self::marking::Marking;
pub use self::night::Night;
pub use self::plan::CoursePlan;
pub use self::template::template;
