//! Starts workers.

use std::sync::Arc;

use super::pool::Pool;
use super::watchdog::Watchdog;
use super::{Capture, GivenParameters, Program, WORKER_ARGUMENT};
use crate::model::{GameRef, HostError, Limits};
use crate::os::{self, Spawner};

/// A runtime with a heap of its own must be given some limit.
const TRUSTED_MEMORY_MIB: u32 = 4096;

/// All that it takes to start a worker for an entry.
#[derive(Clone, Copy, Debug)]
pub struct WorkerSpec<'a> {
    /// What starts it.
    pub launcher: &'a Launcher,
    /// The game that it plays.
    pub game: GameRef,
    /// The entry's code.
    pub program: &'a dyn Program,
    /// What the user gave the entry.
    pub parameters: &'a GivenParameters,
    /// What the entry may use in a game.
    pub limits: Limits,
}

/// Starts workers, and owns the watchdog that times them.
#[derive(Debug)]
pub struct Launcher {
    pub(super) spawner: Spawner,
    pub(super) confined: bool,
    /// Whether its workers stand in for playing inside the host, and so have no limits.
    is_trusting: bool,
    pub(super) capture: Capture,
    pub(super) watchdog: Arc<Watchdog>,
    pub(super) pool: Pool,
}

impl Launcher {
    /// A launcher that starts this binary again for each worker.
    pub fn new(confined: bool, capture: Capture) -> Result<Self, HostError> {
        if confined && let Some(why) = os::WHY_UNCONFINABLE {
            return Err(HostError::Unconfinable(why.into()));
        }
        let spawner = Spawner::new(WORKER_ARGUMENT, !confined).map_err(HostError::Worker)?;
        let watchdog = Watchdog::start().map_err(HostError::Worker)?;
        Ok(Self { spawner, confined, is_trusting: false, capture, watchdog, pool: Pool::default() })
    }

    /// The same launcher, keeping warm workers for so many jobs.
    #[must_use]
    pub fn keeping_warm(self, jobs: usize) -> Self {
        Self { pool: Pool::new(jobs, os::free_memory().unwrap_or(0)), ..self }
    }

    /// The most warm workers that it keeps between their bouts.
    pub fn most_kept_warm(&self) -> usize {
        self.pool.capacity()
    }

    /// A launcher for what should play inside the host, but needs a process of its own.
    pub fn trusting(capture: Capture) -> Result<Self, HostError> {
        Ok(Self { is_trusting: true, ..Self::new(false, capture)? })
    }

    /// What its workers are held to, where the command has these limits.
    pub(super) fn held_to(&self, limits: Limits) -> Limits {
        if !self.is_trusting {
            return limits;
        }
        Limits { cpu_ms: u32::MAX, memory_mib: limits.memory_mib.max(TRUSTED_MEMORY_MIB) }
    }

    /// Whether one worker can play several of the program's games at once. Only the sandbox can
    /// have the loader make copies, and the memory of one game cannot be told from another's.
    pub fn can_share(&self, program: &dyn Program) -> bool {
        program.reuse().in_lockstep && self.confined && !self.capture.peak_memory
    }
}
