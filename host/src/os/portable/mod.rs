//! Any system on which confinement has not been tested: one process per entry, timed by the wall clock.

pub(super) mod jail;
mod snapshot;
#[cfg(unix)]
mod unix;

use std::io;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

pub use self::snapshot::Snapshot;
#[cfg(unix)]
use self::unix::limit;
#[cfg(unix)]
pub use self::unix::scratch_file;
#[cfg(unix)]
pub(super) use self::unix::{
    LAST_CALL, be_fork_server_if_asked, fork_interpreter, fork_worker, own_executable,
    ready_for_interpreter,
};
#[cfg(windows)]
use super::windows::limit;
#[cfg(windows)]
pub use super::windows::scratch_file;
use super::{Confinement, Notes, Probe, ProcessId, Unprepared, exit_now};

const NO_SANDBOX: &str = "the sandbox needs Linux with glibc, on x86-64 or arm64";

const STACK_BYTES: usize = 16 << 20;

/// What a JVM may take beside its heap.
const JVM_BYTES: u64 = 512 << 20;

/// Why entries cannot be confined on this kind of system.
pub const WHY_UNCONFINABLE: Option<&str> = Some(NO_SANDBOX);

/// There is no sandbox to try anything in.
pub const PROBES: &[Probe] = &[];

/// Leaves the choice of cores to the system.
#[derive(Debug, Default)]
pub struct CorePin {}

impl CorePin {
    /// Does nothing here.
    pub fn refresh(&mut self) {}
}

/// Sees nothing of a worker, so all the time in which it owes an answer is charged as waiting.
#[derive(Debug)]
pub struct Observer;

impl Observer {
    /// Observes nothing.
    pub fn new(_: ProcessId) -> io::Result<Self> {
        Ok(Self)
    }

    /// Does nothing here.
    pub fn adopt(&self) {}

    /// Unknown.
    pub fn cpu_time(&self) -> Option<Duration> {
        None
    }

    /// Finds none.
    pub fn find_compilers(&self) {}

    /// Unknown.
    pub fn compiling_time(&self) -> Option<Duration> {
        None
    }

    /// Always, for all that is known.
    pub fn is_stalling(&self) -> bool {
        true
    }

    /// Unknown.
    pub fn peak_memory(&self) -> Option<u64> {
        None
    }

    /// Unknown.
    pub fn peak_resident_memory(&self) -> Option<u64> {
        None
    }

    /// Unknown.
    pub fn private_memory(&self) -> Option<u64> {
        None
    }
}

/// Nothing is kept, since a worker has only one game here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FloatEnvironment;

impl FloatEnvironment {
    /// The calling thread's.
    pub fn current() -> Self {
        Self
    }

    /// Does nothing here.
    pub fn install(self) {}
}

/// Unknown.
pub fn uncommitted_memory() -> io::Result<Option<u64>> {
    Ok(None)
}

/// Unknown.
pub fn free_memory() -> Option<u64> {
    None
}

/// Nothing, for all that is known.
pub fn compiling_time() -> Duration {
    Duration::ZERO
}

/// Applies the limits that this system has. It cannot tell whether the entry will get its memory.
pub fn prepare(confinement: &Confinement, _: Notes) -> Result<Option<String>, Unprepared> {
    if confinement.filtered {
        return Err(Unprepared::NoSandbox(NO_SANDBOX.into()));
    }
    limit(confinement).map(|()| None).map_err(|error| Unprepared::Other(error.to_string()))
}

/// The same for a worker whose JVM `start` starts. The JVM holds its own heap to the limit.
pub fn prepare_jvm(
    confinement: &Confinement,
    notes: Notes,
    _: &Path,
    start: impl FnOnce() -> Result<(), Unprepared>,
) -> Result<(), Unprepared> {
    let memory_bytes = confinement.memory_bytes + JVM_BYTES;
    prepare(&Confinement { memory_bytes, ..*confinement }, notes)?;
    start()
}

/// There is no sandbox to filter in.
pub fn interpreter_filter(_: ProcessId) -> io::Result<Vec<u8>> {
    Err(io::Error::other(NO_SANDBOX))
}

/// Nothing: an interpreter is a plain process here.
pub fn interpreter_sandbox() -> serde_json::Value {
    serde_json::Value::Null
}

/// Sets no limit, since there is no common way to do that for another process.
pub fn limit_interpreter(
    _: ProcessId,
    _: &Confinement,
) -> Result<(u64, Option<String>), Unprepared> {
    Ok((0, None))
}

/// Never, for all that is known.
pub fn has_fixed_addresses() -> bool {
    false
}

/// Never: no call is stopped here.
pub fn starts_thread(_: i64, _: i64) -> bool {
    false
}

/// Runs `body` with as much stack as it has on Linux.
pub fn at_stack_bottom(body: extern "C-unwind" fn() -> !) -> ! {
    let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn::<_, ()>(move || body());
    thread.map(thread::JoinHandle::join).ok();
    exit_now(2)
}

/// The library's own name: there is only one copy here.
pub fn next_copy(library: &Path) -> PathBuf {
    library.into()
}

/// Does nothing: a worker has only one game here.
pub fn switch_game(_: usize) {}

/// Does nothing: system randomness is the real thing here.
pub fn seed_randomness(_: [u8; 32]) {}

/// A system call, by number.
pub fn describe_call(number: i64) -> String {
    format!("made system call {number}")
}

/// The C library.
pub fn libc_version() -> String {
    "the system's own".into()
}

/// There is no sandbox to load one in.
pub fn sample_library() -> io::Result<Vec<u8>> {
    Err(io::Error::other(NO_SANDBOX))
}
