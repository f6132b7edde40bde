//! Mine-opoly, exactly as the course's engine plays it.

mod boundary;
mod course;
pub mod course_file;
mod drawing;
mod engine;
mod frames;
mod java;
mod notation;
mod start;
mod study;

pub use engine::Mineopoly;
use joust_plugin_api::mineopoly::engine::{Grid, Robot};
pub use start::{BoardSize, MineStart};
