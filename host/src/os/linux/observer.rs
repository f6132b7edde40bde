//! What the kernel says of a worker.

use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;
use std::{fs, io};

use nix::time::{ClockId, clock_getcpuclockid};
use nix::unistd::{Pid, gettid};

use super::memory::bytes_in;
use super::{compilers, cores};
use crate::os::ProcessId;

/// Looks at a worker from outside, where its entry cannot lie.
#[derive(Debug)]
pub struct Observer {
    worker: Pid,
    referee: AtomicI32,
    clock: ClockId,
    compilers: OnceLock<Vec<i32>>,
}

impl Observer {
    /// Observes a worker that the calling thread referees.
    pub fn new(ProcessId(worker): ProcessId) -> io::Result<Self> {
        let (referee, clock) = (gettid().as_raw().into(), clock_getcpuclockid(worker)?);
        Ok(Self { worker, referee, clock, compilers: OnceLock::new() })
    }

    /// Makes the calling thread its referee, and moves it to that thread's core.
    pub fn adopt(&self) {
        self.referee.store(gettid().as_raw(), Relaxed);
        if let Err(error) = cores::bring_along(self.worker) {
            log::debug!("cannot move a worker to its referee's core: {error}");
        }
    }

    /// The worker's CPU clock.
    pub fn cpu_time(&self) -> Option<Duration> {
        self.clock.now().ok().map(Duration::from)
    }

    /// Finds the threads that compile its entry as that runs, before it does.
    pub fn find_compilers(&self) {
        self.compilers.get_or_init(|| compilers::threads_of(self.worker));
    }

    /// The part of its CPU time that those have used. It is unknown once they have ended.
    pub fn compiling_time(&self) -> Option<Duration> {
        // Only a process itself may read the clocks of its threads.
        let time_of = |thread| {
            let path = format!("/proc/{}/task/{thread}/schedstat", self.worker);
            fs::read_to_string(path).ok()?.split(' ').next()?.parse().ok().map(Duration::from_nanos)
        };
        self.compilers.get()?.iter().map(time_of).sum()
    }

    /// Whether the worker is asleep while its referee waits for it.
    ///
    /// A worker that waits for a core is runnable, and one that has answered has made its referee
    /// runnable, so a loaded machine never looks like this.
    pub fn is_stalling(&self) -> bool {
        let referee = format!("/proc/self/task/{}/stat", self.referee.load(Relaxed));
        let referee_waits = || matches!(state(&referee), Ok(b'S'));
        // One thread may wake another while they are read, so they are read twice.
        referee_waits() && self.worker_sleeps() && self.worker_sleeps() && referee_waits()
    }

    /// Whether every thread of the worker is asleep. A JVM's entry waits while another collects.
    fn worker_sleeps(&self) -> bool {
        // Even `hidepid` shows a user's own processes. One that is hidden anyway must not hang a run.
        let is_gone = |error: io::Error| !crate::os::is_machines_doing(&error);
        let sleeps = |thread: fs::DirEntry| {
            state(thread.path().join("stat")).map_or_else(is_gone, |letter| b"SZ".contains(&letter))
        };
        fs::read_dir(format!("/proc/{}/task", self.worker))
            .map_or_else(is_gone, |threads| threads.flatten().all(sleeps))
    }

    /// The most address space that the worker has held, which is what the memory limit bounds.
    pub fn peak_memory(&self) -> Option<u64> {
        self.status_bytes("VmPeak:")
    }

    /// The most memory that the worker has used. A JVM reserves far more.
    pub fn peak_resident_memory(&self) -> Option<u64> {
        self.status_bytes("VmHWM:")
    }

    /// The memory that the worker uses now, without the files that it has mapped.
    pub fn private_memory(&self) -> Option<u64> {
        self.status_bytes("RssAnon:")
    }

    fn status_bytes(&self, field: &str) -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.worker)).ok()?;
        bytes_in(&status, field)
    }
}

/// The scheduler's letter for a task. It follows the task's name, which may hold anything.
fn state(path: impl AsRef<Path>) -> io::Result<u8> {
    let stat = fs::read(path)?;
    let after_name = stat.rsplit(|&byte| byte == b')').next().unwrap_or_default();
    Ok(after_name.get(1).copied().unwrap_or_default())
}
