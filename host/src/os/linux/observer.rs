use std::time::Duration;
use std::{fs, io};

use nix::time::{ClockId, clock_getcpuclockid};
use nix::unistd::{Pid, gettid};

/// Looks at a worker from outside, where its entry cannot lie.
#[derive(Debug)]
pub struct Observer {
    worker: Pid,
    referee: Pid,
    clock: ClockId,
}

impl Observer {
    /// Observes a worker that the calling thread referees.
    pub fn new(worker: Pid) -> io::Result<Self> {
        Ok(Self { worker, referee: gettid(), clock: clock_getcpuclockid(worker)? })
    }

    pub fn cpu_time(&self) -> Option<Duration> {
        self.clock.now().ok().map(Duration::from)
    }

    /// Whether the worker is asleep while its referee waits for it.
    ///
    /// A worker that waits for a core is runnable, and one that has answered has made its referee
    /// runnable, so a loaded machine never looks like this.
    pub fn is_stalling(&self) -> bool {
        let referee_waits = || state(&format!("/proc/self/task/{}/stat", self.referee)) == Some('S');
        // Even `hidepid` shows a user's own processes. If one is hidden anyway, it must not hang a run.
        let worker_sleeps = || matches!(state(&format!("/proc/{}/stat", self.worker)), Some('S' | 'Z') | None);
        referee_waits() && worker_sleeps() && referee_waits()
    }

    /// The most address space that the worker has held, which is what the memory limit bounds.
    pub fn peak_memory(&self) -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.worker)).ok()?;
        let kib = status.lines().find_map(|line| line.strip_prefix("VmPeak:"))?.trim().strip_suffix(" kB")?;
        Some(kib.parse::<u64>().ok()? << 10)
    }
}

/// The scheduler's letter for a task. It follows the task's name, which may hold anything.
fn state(path: &str) -> Option<char> {
    let stat = fs::read(path).ok()?;
    let name_end = stat.iter().rposition(|&byte| byte == b')')?;
    stat.get(name_end + 2).map(|&letter| letter.into())
}
