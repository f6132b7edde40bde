//! Entries in Java, on the JDK that `JAVA_HOME` or the `PATH` gives. `cargo test` leaves this out.
#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod bouts;
mod cache;
mod commands;
mod course;
mod doubts;
mod finals;
mod guidance;
mod layouts;
mod library;
mod musketeers;
mod own_game;
mod plain;
mod projects;
mod resources;
mod sandbox;
mod services;
mod simulator;
mod sources;
mod starters;
mod tutorial;
mod verdicts;
mod warm;
