//! The exceptions that end a process, which stand for signals here.

use std::fmt;

use windows_sys::Win32::Foundation::{
    STATUS_ACCESS_VIOLATION, STATUS_BREAKPOINT, STATUS_CONTROL_C_EXIT, STATUS_ILLEGAL_INSTRUCTION,
    STATUS_INTEGER_DIVIDE_BY_ZERO, STATUS_INVALID_SYSTEM_SERVICE, STATUS_STACK_BUFFER_OVERRUN,
    STATUS_STACK_OVERFLOW,
};

/// An exception's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signal(pub(in crate::os) i32);

impl Signal {
    /// What `abort` raises.
    pub const ABORT: Self = Self(STATUS_STACK_BUFFER_OVERRUN);
    /// What a bad pointer raises.
    pub const BAD_ADDRESS: Self = Self(STATUS_ACCESS_VIOLATION);
    /// What a system call that there is not raises.
    pub const BAD_CALL: Self = Self(STATUS_INVALID_SYSTEM_SERVICE);
    /// What the host ends a process with, as closing the console does.
    pub const KILL: Self = Self(STATUS_CONTROL_C_EXIT);

    /// The one that a process with this exit code died of, if any.
    pub(super) fn of_exit(code: u32) -> Option<Self> {
        (code >> 28 == 0xc || code as i32 == STATUS_BREAKPOINT).then_some(Self(code as i32))
    }

    /// Whether it shows by itself that a stack was full.
    pub fn is_stack_overflow(self) -> bool {
        self.0 == STATUS_STACK_OVERFLOW
    }

    /// What a program did to get it, or `None` if it can only have been sent.
    pub fn cause(self) -> Option<&'static str> {
        Some(match self.0 {
            STATUS_CONTROL_C_EXIT => return None,
            STATUS_ACCESS_VIOLATION => {
                "used memory that is not its own, as through a null or dangling pointer"
            }
            STATUS_INTEGER_DIVIDE_BY_ZERO => "divided an integer by zero",
            STATUS_ILLEGAL_INSTRUCTION | STATUS_BREAKPOINT => "ran an invalid instruction",
            STATUS_STACK_BUFFER_OVERRUN => "aborted",
            _ => "crashed",
        })
    }
}

impl fmt::Display for Signal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "exception {:#X}", self.0)
    }
}
