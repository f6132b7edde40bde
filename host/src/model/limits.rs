//! What an entry may use in one game.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use joust_plugin_api::Budget;
use serde::{Deserialize, Serialize};

/// The limits per entry per game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time, and time asleep, in milliseconds.
    pub cpu_ms: u32,
    /// Memory, in MiB.
    pub memory_mib: u32,
}

impl Limits {
    /// What a user may set the memory to.
    pub const MEMORY_MIB: RangeInclusive<i64> = 8..=1 << 20;

    /// A time limit that a user gave, in milliseconds.
    pub fn milliseconds(seconds: f64) -> Result<u32, &'static str> {
        let is_sound = (0.001..=1e6).contains(&seconds);
        is_sound.then(|| (seconds * 1e3).round() as u32).ok_or("expected 0.001 to 1000000 seconds")
    }

    /// The time limit.
    pub fn cpu(self) -> Duration {
        Duration::from_millis(self.cpu_ms.into())
    }

    /// The memory limit in bytes.
    pub fn memory_bytes(self) -> u64 {
        u64::from(self.memory_mib) << 20
    }

    /// The limits as an entry is told them.
    pub fn budget(self) -> Budget {
        Budget::new(self.cpu(), self.memory_bytes())
    }
}

impl From<Budget> for Limits {
    fn from(budget: Budget) -> Self {
        Self {
            cpu_ms: budget.cpu_time.as_millis() as u32,
            memory_mib: (budget.memory_bytes >> 20) as u32,
        }
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} s of CPU and {} MiB", self.cpu().as_secs_f64(), self.memory_mib)
    }
}
