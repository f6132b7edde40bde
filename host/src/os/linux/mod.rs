//! Linux on x86-64 with glibc, where entries are confined by seccomp.

mod confine;
mod cores;
mod crashes;
mod filter;
mod forbidden;
mod observer;
mod snapshot;
mod traps;

use std::fs::File;
use std::io;
use std::path::PathBuf;

use nix::sys::memfd::{MFdFlags, memfd_create};

pub use self::confine::prepare;
pub use self::cores::CorePin;
pub use self::forbidden::describe_call;
pub use self::observer::Observer;
pub use self::snapshot::Snapshot;
pub use self::traps::seed_randomness;

pub const WHY_UNCONFINABLE: Option<&str> = None;

/// This name stays the running binary even if its file is replaced during a run.
pub fn own_executable() -> io::Result<PathBuf> {
    let path = PathBuf::from("/proc/self/exe");
    let missing = |error| io::Error::other(format!("{}: {error}; is /proc mounted?", path.display()));
    path.read_link().map_err(missing).map(|_| path)
}

pub fn scratch_file() -> io::Result<File> {
    Ok(memfd_create(c"joust-journal", MFdFlags::MFD_CLOEXEC)?.into())
}
