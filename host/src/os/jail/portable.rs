//! Any other Unix: no confinement, and only the limits of the kernel and the clock.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::Usage;
use crate::os::ProcessId;

const NO_JAIL: &str = "that needs Linux with glibc, on x86-64 or arm64";

/// Why programs cannot be confined here.
pub fn jail_support() -> Result<u32, String> {
    Err(NO_JAIL.into())
}

pub(super) fn confine_command(_: &mut Command, _: &[PathBuf], _: &Path) -> io::Result<()> {
    Err(io::Error::other(NO_JAIL))
}

pub(super) fn demote_command(_: &mut Command, _: &Path) -> io::Result<()> {
    Err(io::Error::other(NO_JAIL))
}

pub(super) fn usage_of_group(_: ProcessId) -> Usage {
    Usage::default()
}
