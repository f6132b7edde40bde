//! The host's hold on a worker.

use super::{Pipe, ProcessId};

/// A worker that has been started, and has been told nothing yet.
#[derive(Debug)]
pub struct Child {
    /// Its process.
    pub id: ProcessId,
    /// What it reads.
    pub requests: Pipe,
    /// What it writes.
    pub replies: Pipe,
}
