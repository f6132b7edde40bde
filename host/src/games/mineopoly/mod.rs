//! Mine-opoly, exactly as the course's engine plays it.

mod boundary;
pub mod course_file;
mod drawing;
mod engine;
mod frames;
mod game;
mod java;
mod rules;
mod state;
mod study;

pub use engine::MineMatch;
pub use game::Mineopoly;
use joust_plugin_api::mineopoly::engine::{Grid, Robot};
