//! What the system says of itself, and of this thread's last call.

use std::io;

use windows_sys::core::BOOL;

/// The system and its processor.
pub fn kernel() -> String {
    format!("Windows on {}", std::env::consts::ARCH)
}

/// Never, since no limit is set here.
pub fn was_refused_memory() -> bool {
    false
}

pub fn forget_last_error() {}

/// The error of a call that gives zero when it fails.
pub(super) fn checked(succeeded: BOOL) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
