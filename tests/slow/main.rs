//! The end-to-end tests that build whole starters or play long series. `.ci/slow-tests.sh` runs them.
#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod admission;
mod autograder;
mod bouts;
mod compare;
mod drawing;
mod manual;
mod mishaps;
mod own_game;
mod starters;
mod tutorial;
mod watch;
