//! Turns what is left of a dead worker into words that a student can act on.

use super::relay::Farewell;
use super::watchdog::Meter;
use super::wire::call_of;
use crate::model::{Call, Fault, FaultKind, HostError, Limits};
use crate::os::{self, Ending, LastWords, Noted, Shortage, Signal};

/// All that is known of a worker that died.
pub struct Death<'a> {
    /// How its process ended.
    pub ending: Ending,
    pub(super) meter: Meter,
    /// What it noted last.
    pub noted: Noted,
    /// What it said last, if it was [relayed](super::Program::is_relayed).
    pub farewell: Option<Farewell>,
    /// The end of what its last call printed.
    pub printed: &'a str,
    pub(super) limits: Limits,
}

impl Death<'_> {
    /// What the entry did, unless it was not its doing. Its runtime may have `explained` that.
    pub(super) fn fault(
        &self,
        confined: bool,
        explained: Option<Fault>,
    ) -> Result<Fault, HostError> {
        if self.meter.overran {
            return Ok(out_of_time(self.call(), self.meter, &self.noted, self.limits));
        }
        // A confined entry can send itself only the signals of a crash. For any other, this one is
        // still far likelier to be the kernel's, when memory has run out.
        if confined || self.ending == Ending::Signaled(Signal::KILL) {
            blame_stranger(self.ending)?;
        }
        Ok(explained.unwrap_or_else(|| match (self.ending, self.noted.last_words) {
            (_, Some(words)) => self.explain(words),
            (Ending::Signaled(signal), None) if signal.is_stack_overflow() => {
                self.explain(LastWords::StackOverflow)
            }
            (Ending::Signaled(signal), None) => self.crash(signal),
            (Ending::Exited(status), None) => self.of_kind(
                FaultKind::Exit,
                &format!("called exit with status {status}; return from the call instead"),
            ),
        }))
    }

    /// The signal that ended it, if one did.
    pub fn signal(&self) -> Option<Signal> {
        match (self.ending, self.noted.last_words) {
            (_, Some(LastWords::Signal(signal))) | (Ending::Signaled(signal), None) => Some(signal),
            _ => None,
        }
    }

    /// The fault that a worker with these last words has had.
    pub fn explain(&self, words: LastWords) -> Fault {
        match words {
            LastWords::PipesBroken => broke_protocol(self.call()),
            LastWords::StackOverflow => self.of_kind(
                FaultKind::StackOverflow,
                &format!(
                    "overflowed its stack{}; look for endless recursion or a huge local array",
                    self.place()
                ),
            ),
            LastWords::OutOfMemory => self.out_of_memory(&self.place()),
            LastWords::StartedThread => self.of_kind(
                FaultKind::ForbiddenCall,
                "tried to start a thread (clone), and threads are not allowed",
            ),
            LastWords::Forbidden(number) => {
                let mut message = os::describe_call(number);
                if !self.noted.path.is_empty() {
                    message = format!("{message}: {}", self.noted.path);
                }
                self.of_kind(FaultKind::ForbiddenCall, &message)
            }
            LastWords::Signal(signal) => self.crash(signal),
        }
    }

    /// The entry's line, if its runtime has noted one.
    pub fn place(&self) -> String {
        if self.noted.path.is_empty() { String::new() } else { format!(" at {}", self.noted.path) }
    }

    fn crash(&self, signal: Signal) -> Fault {
        let what = format!("{} ({signal})", signal.cause().unwrap_or("was ended by a signal"));
        match (signal, self.noted.shortage) {
            (Signal::BAD_CALL, _) => self.of_kind(FaultKind::ForbiddenCall, &what),
            // After a refused allocation, C either gives up or follows the null pointer.
            (Signal::ABORT | Signal::BAD_ADDRESS, Shortage::InThisCall) => self.out_of_memory(""),
            (Signal::BAD_ADDRESS, Shortage::Earlier) => self.of_kind(
                FaultKind::Crash,
                &format!("{what}; an earlier call was refused an allocation, and got NULL"),
            ),
            _ => self.of_kind(FaultKind::Crash, &what),
        }
    }

    /// The fault of needing too much memory, with `purpose` at the end of its sentence.
    pub fn out_of_memory(&self, purpose: &str) -> Fault {
        let message = format!("needed more than its {} MiB of memory", self.limits.memory_mib);
        self.of_kind(FaultKind::OutOfMemory, &(message + purpose))
    }

    /// A fault in the call that it died in.
    pub fn of_kind(&self, kind: FaultKind, message: &str) -> Fault {
        Fault::new(kind, self.call(), message)
    }

    /// The call that it died in.
    pub fn call(&self) -> Call {
        call_of(self.noted.call)
    }
}

/// Fails if a worker was ended by a signal that no mistake of its own raises.
pub fn blame_stranger(ending: Ending) -> Result<(), HostError> {
    match ending {
        Ending::Signaled(signal) if signal.cause().is_none() => {
            Err(HostError::Killed(signal.to_string()))
        }
        _ => Ok(()),
    }
}

pub fn out_of_time(call: Call, meter: Meter, noted: &Noted, limits: Limits) -> Fault {
    let limit = limits.cpu().as_secs_f64();
    let message = if meter.cpu.is_zero() {
        // This system has no CPU clock to read.
        format!("took more than its {limit} s for the game")
    } else if meter.asleep + noted.napped > meter.cpu.saturating_sub(noted.napped) {
        format!("slept or waited through its {limit} s for the game")
    } else {
        format!("used more than its {limit} s of CPU for the game")
    };
    Fault::new(FaultKind::Timeout, call, &message)
}

pub fn broke_protocol(call: Call) -> Fault {
    Fault::new(FaultKind::Protocol, call, "wrote to or closed a descriptor that is not its own")
}
