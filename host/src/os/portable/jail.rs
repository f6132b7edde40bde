//! Any other system: no confinement, and only the limits of the kernel and the clock.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::os::ProcessId;
use crate::os::process::Usage;

const NO_JAIL: &str = "that needs Linux with glibc, on x86-64 or arm64";

/// Why programs cannot be confined here.
pub fn jail_support() -> Result<u32, String> {
    Err(NO_JAIL.into())
}

pub(in crate::os) fn confine_command(_: &mut Command, _: &[PathBuf], _: &Path) -> io::Result<()> {
    Err(io::Error::other(NO_JAIL))
}

pub(in crate::os) fn demote_command(_: &mut Command, _: &Path) -> io::Result<()> {
    Err(io::Error::other(NO_JAIL))
}

pub(in crate::os) fn usage_of_group(_: ProcessId) -> Usage {
    Usage::default()
}

pub(in crate::os) fn oom_kills() -> Option<u64> {
    None
}
