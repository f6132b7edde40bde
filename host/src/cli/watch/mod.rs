//! `joust course --watch`.
//!
//! The watcher only keeps time. Each round and each competition is a process of its own, which finds
//! the compilers and the game afresh, and can be ended at any point, since every step survives a kill.

mod task;
mod watcher;

pub use self::task::serve;
pub use self::watcher::watch;
