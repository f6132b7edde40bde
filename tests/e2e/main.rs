//! The binary, run as its users run it.
#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod play;
mod replays;
mod solve;
