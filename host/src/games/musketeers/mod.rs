//! Three Musketeers. The moves themselves are the API's, since agents need them to search.

mod boundary;
mod course;
mod engine;
mod frames;
mod java;
mod notation;
mod start;
mod study;

pub use engine::{Musketeers, move_code};
pub use start::{MusketeersStart, parse_position, read_board};
