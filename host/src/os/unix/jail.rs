//! The limits of a jailed program, and how it ended.
#![allow(unsafe_code)]

use std::io;
use std::mem::MaybeUninit;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use nix::errno::Errno;
use nix::sys::resource::{Resource, getrlimit, setrlimit};

use super::{ProcessId, child, limits};
use crate::os::JailLimits;

const STACK_BYTES: u64 = 64 << 20;
/// Under fewer, a compiler may be refused one. All of a user's programs share the threads.
#[cfg(target_os = "linux")]
const FEWEST_THREADS: u64 = 512;
const FEWEST_DESCRIPTORS: u64 = 256;

/// Has the command start a group of its own, under these limits.
pub fn restrain(command: &mut Command, limits: JailLimits, _scratch: &Path) -> io::Result<()> {
    // SAFETY: the closure makes only system calls, and allocates nothing.
    unsafe { command.pre_exec(move || set_limits(limits)) };
    Ok(child::keep_endings()?)
}

/// Whether somebody else ended it.
pub fn was_killed(status: ExitStatus) -> bool {
    matches!(status.signal(), Some(libc::SIGKILL | libc::SIGTERM | libc::SIGINT | libc::SIGHUP))
}

/// Whether this process is under a hard limit that would keep a program from using `limits`.
pub fn is_under_lower_limits(limits: JailLimits) -> bool {
    let needs = [
        (Resource::RLIMIT_AS, 4 * limits.memory_bytes),
        (Resource::RLIMIT_DATA, 2 * limits.memory_bytes),
        (Resource::RLIMIT_CPU, limits.cpu.as_secs() + 1),
        (Resource::RLIMIT_FSIZE, limits.written_bytes),
        #[cfg(target_os = "linux")]
        (Resource::RLIMIT_NPROC, FEWEST_THREADS),
        (Resource::RLIMIT_NOFILE, FEWEST_DESCRIPTORS),
    ];
    needs.into_iter().any(|(resource, need)| getrlimit(resource).is_ok_and(|(_, hard)| hard < need))
}

/// The kernel's limits on each process. They hold between two counts, and if Joust is killed.
fn set_limits(limits: JailLimits) -> io::Result<()> {
    // This makes a group that can be killed as one, and that has no terminal.
    nix::unistd::setsid()?;
    limits::set_near(Resource::RLIMIT_CPU, limits.cpu.as_secs() + 2)?;
    limits::set_near(Resource::RLIMIT_FSIZE, limits.written_bytes)?;
    limits::set_near(Resource::RLIMIT_CORE, 0)?;
    // Not every system has or enforces these.
    limits::set_near(Resource::RLIMIT_DATA, 2 * limits.memory_bytes).ok();
    limits::set_near(Resource::RLIMIT_AS, libc::RLIM_INFINITY).ok();
    if let Ok((_, hard)) = getrlimit(Resource::RLIMIT_STACK) {
        setrlimit(Resource::RLIMIT_STACK, hard.min(STACK_BYTES), hard).ok();
    }
    Ok(())
}

/// Its status, and the CPU time of it and of the children that it waited for.
pub fn reap_with_cpu(process: ProcessId) -> io::Result<(ExitStatus, Duration)> {
    let (mut status, mut usage) = (0, MaybeUninit::<libc::rusage>::zeroed());
    // SAFETY: both pointers are to writable memory of the right type.
    while unsafe { libc::wait4(process.0.as_raw(), &raw mut status, 0, usage.as_mut_ptr()) } < 0 {
        if Errno::last() != Errno::EINTR {
            return Err(io::Error::last_os_error());
        }
    }
    // SAFETY: the call has filled it.
    let usage = unsafe { usage.assume_init() };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    Ok((ExitStatus::from_raw(status), time(usage.ru_utime) + time(usage.ru_stime)))
}
