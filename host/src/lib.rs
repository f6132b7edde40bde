//! The Joust host. `docs/architecture.md` says how the modules fit together.
//!
//! This library exists for the `joust` binary and its tests, and promises no stable interface.
//! Entries use `joust-plugin-api`, and scripts use the command line.

pub mod arena;
pub mod assessment;
pub mod cli;
pub mod entry;
pub mod fault;
pub mod files;
pub mod games;
pub mod kit;
pub mod limits;
pub mod parallel;
pub mod playback;
pub mod player;
pub mod record;
pub mod referee;
pub mod rematch;
pub mod replay_file;
pub mod report;
pub mod reproduce;
pub mod seat;
pub mod seed;
pub mod stats;
pub mod text;
pub mod tournament;
mod versioned;
pub mod web;
pub mod worker;
