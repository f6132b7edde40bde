//! Where and how the kernel schedules a referee and its workers.
#![allow(unsafe_code)]

use std::time::{Duration, Instant};
use std::{fs, io, thread};

use nix::sched::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
use nix::unistd::Pid;

const THIS_THREAD: Pid = Pid::from_raw(0);
const RECONSIDER_AFTER: Duration = Duration::from_millis(50);

/// Keeps a referee's thread, and so the workers that it starts, on one core: they take turns, and
/// waking another core for each turn costs more than the turn.
///
/// The kernel picks the core, again and again, so that runs and other programs spread out.
#[derive(Debug, Default)]
pub struct CorePin {
    allowed: Option<CpuSet>,
    chosen_at: Option<Instant>,
}

impl CorePin {
    /// Pins the calling thread, and moves it if its core is busy and another is not. Call it between games.
    pub fn refresh(&mut self) {
        if self.chosen_at.is_none_or(|at| at.elapsed() > RECONSIDER_AFTER) {
            if let Err(error) = self.choose() {
                log::debug!("cannot pin to a core: {error}");
            }
            self.chosen_at = Some(Instant::now());
        }
    }

    fn choose(&mut self) -> nix::Result<()> {
        become_batch_work();
        let allowed = self.allowed.map_or_else(|| sched_getaffinity(THIS_THREAD), Ok)?;
        sched_setaffinity(THIS_THREAD, self.allowed.insert(allowed))?;
        // A thread that wakes is put on an idle core if there is one.
        thread::sleep(Duration::from_micros(20));
        let mut core = CpuSet::new();
        core.set(sched_getcpu()?)?;
        sched_setaffinity(THIS_THREAD, &core)
    }
}

/// Keeps every thread of a worker where the calling thread is kept.
pub(super) fn bring_along(worker: Pid) -> io::Result<()> {
    let cores = sched_getaffinity(THIS_THREAD)?;
    for thread in fs::read_dir(format!("/proc/{worker}/task"))? {
        if let Ok(id) = thread?.file_name().to_string_lossy().parse() {
            sched_setaffinity(Pid::from_raw(id), &cores)?;
        }
    }
    Ok(())
}

/// A batch thread, and the workers that inherit its policy, do not interrupt whoever wakes them.
/// That one is about to wait anyway, and interrupting it costs one switch in six.
fn become_batch_work() {
    let priority = libc::sched_param { sched_priority: 0 };
    // SAFETY: both calls concern this thread alone, and the parameter outlives them.
    unsafe {
        if libc::sched_getscheduler(0) == libc::SCHED_OTHER {
            libc::sched_setscheduler(0, libc::SCHED_BATCH, &raw const priority);
        }
    }
}
