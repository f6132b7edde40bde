//! Turns what is left of a dead worker into words that a student can act on.

use nix::sys::signal::Signal;
use nix::sys::wait::WaitStatus;

use super::journal::{LastWords, Noted};
use super::watchdog::Meter;
use crate::model::{Call, Fault, FaultKind, HostError, Limits};
use crate::os;

/// All that is known of a worker that died.
pub struct Remains<'a> {
    pub status: WaitStatus,
    pub meter: Meter,
    pub noted: Noted,
    pub last_printed: &'a [u8],
}

impl Remains<'_> {
    pub fn verdict(&self, limits: Limits, confined: bool) -> Result<Fault, HostError> {
        let call = self.noted.call;
        let words = match (self.status, self.noted.last_words) {
            _ if self.meter.overran => return Ok(out_of_time(call, self.meter, limits)),
            // A confined entry cannot send these, even to itself.
            (
                WaitStatus::Signaled(
                    _,
                    signal @ (Signal::SIGKILL | Signal::SIGTERM | Signal::SIGINT | Signal::SIGHUP),
                    _,
                ),
                _,
            ) if confined => {
                return Err(HostError::Killed(signal.to_string()));
            }
            (_, Some(words)) => words,
            (WaitStatus::Signaled(_, signal, _), None) => LastWords::Signal(signal as i32),
            (WaitStatus::Exited(_, status), None) => {
                let message =
                    format!("called exit with status {status}; return from the call instead");
                return Ok(Fault::new(FaultKind::Exit, call, &message));
            }
            (_, None) => LastWords::Signal(0),
        };
        Ok(self.explain(words, limits))
    }

    fn explain(&self, words: LastWords, limits: Limits) -> Fault {
        let call = self.noted.call;
        let printed = String::from_utf8_lossy(self.last_printed);
        let (kind, message) = match words {
            LastWords::PipesBroken => return broke_protocol(call),
            LastWords::StackOverflow => (
                FaultKind::StackOverflow,
                "overflowed its stack; look for endless recursion or a huge local array".into(),
            ),
            LastWords::OutOfMemory | LastWords::Signal(libc::SIGXFSZ) => (
                FaultKind::OutOfMemory,
                format!("needed more than its {} MiB of memory", limits.memory_mib),
            ),
            LastWords::Signal(libc::SIGABRT) if printed.contains("memory allocation of") => {
                return self.explain(LastWords::OutOfMemory, limits);
            }
            // A panic that cannot unwind prints a backtrace, which looks for files to name its frames.
            LastWords::Forbidden(_)
                if printed.contains("stack backtrace:") && printed_panic(&printed).is_some() =>
            {
                return self.explain(LastWords::Signal(libc::SIGABRT), limits);
            }
            LastWords::Signal(libc::SIGABRT) if printed.contains("foreign exception") => {
                (FaultKind::Crash, "threw a C++ exception and did not catch it".into())
            }
            LastWords::StartedThread => {
                (FaultKind::ForbiddenCall, "tried to start a thread (clone)".into())
            }
            LastWords::Forbidden(number) => (FaultKind::ForbiddenCall, os::describe_call(number)),
            LastWords::Signal(libc::SIGSYS) => {
                (FaultKind::ForbiddenCall, "made a forbidden system call".into())
            }
            LastWords::Signal(signal) => {
                match printed_panic(&printed).filter(|_| signal == libc::SIGABRT) {
                    Some((location, message)) => return Fault::panic(call, message, location),
                    None => (FaultKind::Crash, describe_signal(signal)),
                }
            }
        };
        Fault::new(kind, call, &message)
    }
}

pub fn out_of_time(call: Call, meter: Meter, limits: Limits) -> Fault {
    let limit = limits.cpu().as_secs_f64();
    let message = if meter.cpu.is_zero() {
        // This system has no CPU clock to read.
        format!("took more than its {limit} s for the game")
    } else if meter.asleep > meter.cpu {
        format!("slept or waited through its {limit} s for the game")
    } else {
        format!("used more than its {limit} s of CPU for the game")
    };
    Fault::new(FaultKind::Timeout, call, &message)
}

pub fn broke_protocol(call: Call) -> Fault {
    Fault::new(FaultKind::Protocol, call, "wrote to or closed a descriptor that is not its own")
}

/// A panic that cannot unwind, as in a constructor or with `panic = "abort"`, only prints itself.
fn printed_panic(printed: &str) -> Option<(&str, &str)> {
    let mut lines = printed.split_once(" panicked at ")?.1.lines();
    Some((lines.next()?.trim_end_matches(':'), lines.next()?))
}

fn describe_signal(number: i32) -> String {
    let Ok(signal) = Signal::try_from(number) else {
        return format!("was ended by signal {number}");
    };
    let what = match signal {
        Signal::SIGSEGV | Signal::SIGBUS => {
            "used memory that is not its own, as through a null or dangling pointer"
        }
        Signal::SIGFPE => "divided an integer by zero",
        Signal::SIGILL | Signal::SIGTRAP => "ran an invalid instruction",
        Signal::SIGABRT => "aborted, as a failed assertion or an uncaught exception does",
        _ => "was ended by a signal",
    };
    format!("{what} ({signal})")
}
