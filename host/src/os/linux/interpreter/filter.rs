//! The system calls that an interpreter may make. Every other call traps, and the kernel never runs it.

use std::io;

use seccompiler::SeccompCmpOp::{Eq, Le, MaskedEq};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use crate::os::ProcessId;
use crate::os::system::crashes::CRASH_SIGNALS;
use crate::os::system::filter::allowed_calls_of;
use crate::os::system::processor::ARCHITECTURE;

/// The filter for this worker, as the kernel takes it.
pub fn interpreter_filter(id: ProcessId) -> io::Result<Vec<u8>> {
    let failed = |error| io::Error::other(format!("cannot compile the seccomp filter: {error}"));
    let mut bytes = Vec::new();
    for step in compile(id).map_err(failed)? {
        bytes.extend(step.code.to_ne_bytes());
        bytes.extend([step.jt, step.jf]);
        bytes.extend(step.k.to_ne_bytes());
    }
    Ok(bytes)
}

/// A native worker's calls, and those that a handler which is a script could not stand in for.
fn compile(id: ProcessId) -> Result<BpfProgram, BackendError> {
    let rule = |index, operator, value: i32| {
        let condition =
            SeccompCondition::new(index, SeccompCmpArgLen::Dword, operator, value as u64);
        SeccompRule::new(vec![condition?])
    };
    let mut rules = allowed_calls_of(id.0.as_raw())?;

    // The interpreter's own lock, which the handler takes. One that is not private could reach another process.
    let private = libc::FUTEX_PRIVATE_FLAG;
    rules.insert(libc::SYS_futex, vec![rule(1, MaskedEq(private as u64), private)?]);

    // Sleeping, which is charged.
    rules.insert(libc::SYS_clock_nanosleep, vec![rule(0, Le, libc::CLOCK_MONOTONIC)?]);
    rules.insert(libc::SYS_pselect6, vec![rule(0, Eq, 0)?]);
    #[cfg(target_arch = "x86_64")]
    rules.insert(libc::SYS_select, vec![rule(0, Eq, 0)?]);
    rules.insert(libc::SYS_restart_syscall, Vec::new());

    // After it has printed where it crashed, it takes its handler away and crashes again. With the
    // same for another signal, it could seem to have been ended from outside.
    let crashes = CRASH_SIGNALS.into_iter().map(|signal| rule(0, Eq, signal as i32));
    rules.insert(libc::SYS_rt_sigaction, crashes.collect::<Result<_, _>>()?);

    // Ending itself, which forfeits.
    rules.insert(libc::SYS_exit_group, Vec::new());
    SeccompFilter::new(rules, SeccompAction::Trap, SeccompAction::Allow, ARCHITECTURE)?.try_into()
}
