//! The Joust host. `docs/internals/architecture.md` says how the modules fit together.
//!
//! This library exists for the `joust` binary and its tests, and promises no stable interface.
//! Entries use `joust-plugin-api`, and scripts use the command line.
#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

pub mod arena;
pub mod assessment;
pub mod autograder;
pub mod build;
pub mod cli;
pub mod collect;
pub mod course;
pub mod entry;
pub mod games;
pub mod gradebook;
pub mod kit;
pub mod languages;
pub mod model;
pub mod os;
pub mod referee;
pub mod report;
pub mod stats;
pub mod store;
pub mod support;
pub mod tournament;
pub mod web;
pub mod worker;
