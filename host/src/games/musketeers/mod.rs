//! Three Musketeers. The moves themselves are the API's, since agents need them to search.

mod boundary;
mod drawing;
mod engine;
mod frames;
mod game;
mod java;
mod openings;
mod position;
mod rules;
mod service;
mod study;

pub use engine::{MusketeersMatch, move_code};
pub use game::Musketeers;
pub use position::{parse_position, read_board};
