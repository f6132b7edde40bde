//! Starts workers.

use std::sync::Arc;

use super::watchdog::Watchdog;
use super::{Program, WORKER_ARGUMENT};
use crate::model::{HostError, Limits};
use crate::os::{self, Spawner};

/// A JVM must be given some limit.
const TRUSTED_MEMORY_MIB: u32 = 4096;

/// How much the host looks at, beyond what the game needs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Capture {
    /// About how many bytes to keep of each entry's printing in each game.
    pub output_bytes: usize,
    /// Whether to keep what each entry draws.
    pub drawings: bool,
    /// The first turn whose printing and drawing are kept.
    pub output_from: u32,
    /// Whether to measure the most memory that each entry held.
    pub peak_memory: bool,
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
}

impl Launcher {
    /// A launcher that starts this binary again for each worker.
    pub fn new(confined: bool, capture: Capture) -> Result<Self, HostError> {
        if confined && let Some(why) = os::WHY_UNCONFINABLE {
            return Err(HostError::Unconfinable(why.into()));
        }
        let spawner = Spawner::new(WORKER_ARGUMENT, !confined).map_err(HostError::Worker)?;
        let watchdog = Watchdog::start().map_err(HostError::Worker)?;
        Ok(Self { spawner, confined, is_trusting: false, capture, watchdog })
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
    pub fn can_share(&self, program: &Program) -> bool {
        let is_apart =
            matches!(program, Program::Builtin(_) | Program::Library { for_bouts: Some(_), .. });
        is_apart && self.confined && !self.capture.peak_memory
    }
}
