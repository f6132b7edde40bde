//! Turns what is left of a dead worker into words that a student can act on.

use super::watchdog::Meter;
use super::wire::call_of;
use crate::model::{Call, Fault, FaultKind, HostError, Limits};
use crate::os::{self, Ending, LastWords, Noted, Shortage, Signal};

/// All that is known of a worker that died.
pub struct Death<'a> {
    pub ending: Ending,
    pub meter: Meter,
    pub noted: Noted,
    /// The end of what its last call printed.
    pub printed: &'a str,
    pub limits: Limits,
}

impl Death<'_> {
    /// What the entry did, unless it was not its doing.
    pub fn fault(&self, confined: bool) -> Result<Fault, HostError> {
        if self.meter.overran {
            return Ok(out_of_time(self.call(), self.meter, &self.noted, self.limits));
        }
        // A confined entry can send itself only the signals of a crash. For any other, this one is
        // still far likelier to be the kernel's, when memory has run out.
        if confined || self.ending == Ending::Signaled(Signal::KILL) {
            blame_stranger(self.ending)?;
        }
        Ok(match (self.ending, self.noted.last_words) {
            (_, Some(words)) => self.explain(words),
            (Ending::Signaled(signal), None) => self.crash(signal),
            // That is the loader, which makes room for thread-locals when they are first used.
            (Ending::Exited(_), None) if self.printed.contains("memory for thread-local data") => {
                self.out_of_memory(" for its thread-local data")
            }
            (Ending::Exited(status), None) => self.of_kind(
                FaultKind::Exit,
                &format!("called exit with status {status}; return from the call instead"),
            ),
        })
    }

    fn explain(&self, words: LastWords) -> Fault {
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

    /// The entry's line, which only a JVM notes.
    fn place(&self) -> String {
        if self.noted.path.is_empty() { String::new() } else { format!(" at {}", self.noted.path) }
    }

    fn crash(&self, signal: Signal) -> Fault {
        if signal == Signal::ABORT
            && let Some(fault) = self.reason_for_abort()
        {
            return fault;
        }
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

    /// A runtime prints why it aborts.
    fn reason_for_abort(&self) -> Option<Fault> {
        let line_after = |start: &str| self.printed.rsplit_once(start)?.1.lines().next();
        if line_after("memory allocation of ").is_some_and(|rest| rest.ends_with("bytes failed")) {
            return Some(self.out_of_memory(""));
        }
        if let Some(quoted) = line_after("terminate called after throwing an instance of ") {
            let class = quoted.trim_matches('\'');
            if class == "std::bad_alloc" {
                return Some(self.out_of_memory(""));
            }
            let what = line_after("what():").map(|what| format!(": {}", what.trim()));
            let message = format!(
                "threw a C++ exception and did not catch it: {class}{}",
                what.unwrap_or_default()
            );
            return Some(self.of_kind(FaultKind::Crash, &message));
        }
        // A panic that cannot unwind, as in a constructor or with `panic = "abort"`, only prints itself.
        if let Some((_, panic)) = self.printed.split_once(" panicked at ") {
            let mut lines = panic.lines();
            let (location, message) = (lines.next()?.trim_end_matches(':'), lines.next()?);
            return Some(Fault::panic(self.call(), message, location));
        }
        // C's `assert` starts its line with the program's name.
        let assertion = line_after("joust: ").filter(|line| line.contains("Assertion "))?;
        Some(self.of_kind(FaultKind::Crash, &format!("aborted ({}) at {assertion}", Signal::ABORT)))
    }

    fn out_of_memory(&self, purpose: &str) -> Fault {
        let message = format!("needed more than its {} MiB of memory", self.limits.memory_mib);
        self.of_kind(FaultKind::OutOfMemory, &(message + purpose))
    }

    fn of_kind(&self, kind: FaultKind, message: &str) -> Fault {
        Fault::new(kind, self.call(), message)
    }

    fn call(&self) -> Call {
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
