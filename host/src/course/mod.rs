//! A whole course from one file. `docs/staff/course.md` is the guide.
//!
//! A [`CourseFile`] is checked into a [`CoursePlan`]. A [`Night`] then takes its steps, which are those of
//! `collect`, `grade`, `run`, `report` and `gradebook`. Each does only what is new, and survives a kill.

mod boards;
mod commands;
mod credit;
mod decisions;
mod file;
mod folder_list;
mod keys;
mod ledger;
mod links;
mod marking;
mod night;
mod outline;
mod parts;
mod places;
mod plan;
mod steps;
mod summary;
mod template;
mod timetable;

pub use self::commands::commands;
pub use self::decisions::read_decisions;
pub use self::file::CourseFile;
pub use self::links::replace_link;
pub use self::marking::Marking;
pub use self::night::Night;
pub use self::outline::Outline;
pub use self::plan::CoursePlan;
pub use self::steps::{lock, play_competition};
pub use self::template::template;
pub use self::timetable::{Round, Times, Timetable};
