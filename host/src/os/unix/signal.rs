//! Signals, as far as the end of a worker is concerned.

use std::fmt;

/// A signal's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signal(pub(in crate::os) i32);

impl Signal {
    /// What `abort` raises.
    pub const ABORT: Self = Self(libc::SIGABRT);
    /// What a bad pointer raises.
    pub const BAD_ADDRESS: Self = Self(libc::SIGSEGV);
    /// What a forbidden system call raises.
    pub const BAD_CALL: Self = Self(libc::SIGSYS);
    /// What the kernel sends when memory runs out.
    pub const KILL: Self = Self(libc::SIGKILL);
    pub(in crate::os) const NAMELESS: Self = Self(0);

    /// Whether it shows by itself that a stack was full, which none does here.
    pub fn is_stack_overflow(self) -> bool {
        false
    }

    /// What a program did to get this signal, or `None` if it can only have been sent.
    pub fn cause(self) -> Option<&'static str> {
        Some(match self.0 {
            libc::SIGSEGV | libc::SIGBUS => {
                "used memory that is not its own, as through a null or dangling pointer"
            }
            libc::SIGFPE => "divided an integer by zero",
            libc::SIGILL | libc::SIGTRAP => "ran an invalid instruction",
            libc::SIGABRT => "aborted",
            libc::SIGSYS => "made a forbidden system call",
            _ => return None,
        })
    }
}

impl fmt::Display for Signal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(nix::sys::signal::Signal::try_from(self.0).map_or("a signal", |name| name.as_str()))
    }
}
