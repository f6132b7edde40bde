//! A child process, on any system.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use super::Signal;

/// A program with its arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invocation {
    /// Its file.
    pub program: PathBuf,
    /// All but its own name.
    pub arguments: Vec<OsString>,
    /// What is added to a worker's environment.
    pub variables: &'static [(&'static str, &'static str)],
}

/// How a process ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By its own call, with this status.
    Exited(i32),
    /// By a signal.
    Signaled(Signal),
}

/// What a tool, and each process that it starts, is held to.
#[derive(Clone, Copy, Debug)]
pub struct ToolLimits {
    /// By the clock.
    pub time: Duration,
    /// The size of any file that it writes.
    pub file_bytes: u64,
    /// The size of its heap.
    pub memory_bytes: u64,
}

/// What a program and its children may use between them.
#[derive(Clone, Copy, Debug)]
pub struct JailLimits {
    /// CPU time.
    pub cpu: Duration,
    /// Time by the clock.
    pub wall: Duration,
    /// Memory in use.
    pub memory_bytes: u64,
    /// Processes at once.
    pub processes: usize,
    /// The size of the scratch folder and of the printing.
    pub written_bytes: u64,
}

/// What the processes of a group use at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    pub cpu: Duration,
    pub memory_bytes: u64,
    pub processes: usize,
}
