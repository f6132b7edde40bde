//! Clocks.

use std::time::Duration;

use nix::time::ClockId;

/// What this process has used, in all its threads.
pub fn process_cpu_time() -> Duration {
    ClockId::CLOCK_PROCESS_CPUTIME_ID.now().map(Duration::from).unwrap_or_default()
}

/// What the calling thread has used.
pub fn thread_cpu_time() -> Duration {
    ClockId::CLOCK_THREAD_CPUTIME_ID.now().map(Duration::from).unwrap_or_default()
}

/// The time since some moment before this process began.
pub fn steady_time() -> Duration {
    ClockId::CLOCK_MONOTONIC.now().map(Duration::from).unwrap_or_default()
}
