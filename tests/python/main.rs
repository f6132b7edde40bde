//! Entries in Python, on the interpreter that `JOUST_PYTHON` or the `PATH` gives, which must have
//! numpy. `cargo test` leaves this out.
#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod agents;
mod commands;
mod games;
mod guidance;
mod layouts;
mod library;
mod projects;
mod repeats;
mod sandbox;
mod services;
mod simulator;
mod tutorial;
mod twins;
mod verdicts;
