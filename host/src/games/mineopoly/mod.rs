//! Mine-opoly, exactly as the course's engine plays it.

mod boundary;
mod course;
pub mod course_file;
mod drawing;
mod engine;
mod frames;
mod grid;
mod java;
mod notation;
mod start;
mod world;

pub use engine::{Mineopoly, Robot};
pub use grid::Grid;
pub use start::{BoardSize, MineStart};
