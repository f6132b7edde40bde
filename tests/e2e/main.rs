//! The binary, run as its users run it.
#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod admission;
mod assessment;
mod autograder;
mod bouts;
mod building;
mod collect;
mod course;
mod fairness;
mod faults;
mod files;
mod finals;
mod forfeits;
mod frozen_abi;
mod frozen_files;
mod gradebook;
mod grades;
mod help;
mod kit;
mod logs;
mod manual;
mod matches;
mod parts;
mod play;
mod printing;
mod processes;
mod publishing;
mod replays;
mod reproducing;
mod results;
mod runs;
mod sandbox;
mod services;
mod solve;
mod staff;
mod tables;
