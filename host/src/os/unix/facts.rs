//! What the system says of itself, and of this thread's last call.

use nix::errno::Errno;

/// The kernel's name, version and processor.
pub fn kernel() -> String {
    match nix::sys::utsname::uname() {
        Ok(name) => {
            let [system, release, machine] = [name.sysname(), name.release(), name.machine()];
            format!("{} {} on {}", system.display(), release.display(), machine.display())
        }
        Err(error) => format!("unknown ({error})"),
    }
}

/// Whether the last call that failed lacked memory. It is safe in a signal handler.
pub fn was_refused_memory() -> bool {
    Errno::last() == Errno::ENOMEM
}

pub fn forget_last_error() {
    Errno::clear();
}
