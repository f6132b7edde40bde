//! The system calls that a JVM's threads may make. Every other call traps, and the kernel never runs it.

use std::collections::BTreeMap;

use seccompiler::SeccompCmpOp::{Ge, Le, MaskedEq};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use crate::os::system::filter::allowed_calls;
use crate::os::system::processor::ARCHITECTURE;
use crate::os::unix::child;

/// What a JVM needs beyond a native worker's calls, with any arguments.
const ALSO: &[i64] = &[
    // Its descriptors are the worker's, and files of the JDK that are open for reading.
    libc::SYS_fstat,
    // Its threads wait for each other, and its handlers mask signals.
    libc::SYS_sched_yield,
    libc::SYS_nanosleep,
    libc::SYS_restart_syscall,
    libc::SYS_rt_sigprocmask,
    // Ending all its threads, which forfeits.
    libc::SYS_exit_group,
];

/// The bits of a clock's id that make it a thread's. The kernel shows only the caller's own threads.
const THREAD_CLOCK: i32 = i32::MIN | 4;

pub(super) fn install() -> Result<(), String> {
    let program =
        compile().map_err(|error| format!("cannot compile the seccomp filter: {error}"))?;
    seccompiler::apply_filter_all_threads(&program)
        .map_err(|error| format!("the kernel refused the seccomp filter ({error})"))
}

fn compile() -> Result<BpfProgram, BackendError> {
    let rule = |index, operator, value: i32| {
        let value = u64::from(value as u32);
        let condition = SeccompCondition::new(index, SeccompCmpArgLen::Dword, operator, value)?;
        SeccompRule::new(vec![condition])
    };
    let has_bits = |index, bits: i32| rule(index, MaskedEq(u64::from(bits as u32)), bits);
    let mut rules: BTreeMap<i64, Vec<SeccompRule>> = allowed_calls()?;
    rules.extend(ALSO.iter().map(|&call| (call, Vec::new())));

    // A futex that is not private could reach another process.
    rules.insert(libc::SYS_futex, vec![has_bits(1, libc::FUTEX_PRIVATE_FLAG)?]);
    rules.insert(libc::SYS_clock_nanosleep, vec![rule(0, Le, libc::CLOCK_MONOTONIC)?]);
    rules.entry(libc::SYS_clock_gettime).or_default().push(has_bits(0, THREAD_CLOCK)?);
    // Only for the JDK's files: the host shares the position of the worker's output.
    for call in [libc::SYS_dup, libc::SYS_lseek] {
        rules.insert(call, vec![rule(0, Ge, child::LIBRARY)?]);
    }
    SeccompFilter::new(rules, SeccompAction::Trap, SeccompAction::Allow, ARCHITECTURE)?.try_into()
}
