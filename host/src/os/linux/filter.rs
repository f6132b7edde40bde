//! The system calls that a worker may make. Every other call traps, and the kernel never runs it.

use std::collections::BTreeMap;

use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

use super::crashes::CRASH_SIGNALS;
use super::processor::ARCHITECTURE;

/// Calls that are allowed with any arguments.
const ALWAYS: &[i64] = &[
    // Its only descriptors are its two pipes, its journal, /dev/null and, while loading, its library.
    libc::SYS_read,
    libc::SYS_write,
    libc::SYS_pread64,
    libc::SYS_close,
    // Its own memory, which RLIMIT_AS bounds.
    libc::SYS_munmap,
    libc::SYS_mremap,
    libc::SYS_mprotect,
    libc::SYS_brk,
    // The time, where the vDSO does not answer.
    libc::SYS_gettimeofday,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_time,
    // Its own ids and usage: `abort` and panic messages need the ids.
    libc::SYS_getpid,
    libc::SYS_gettid,
    libc::SYS_getrusage,
    // `qsort` asks how much memory the machine has.
    libc::SYS_sysinfo,
    // Returning from the trap handler.
    libc::SYS_rt_sigreturn,
    // Ending itself, which forfeits.
    libc::SYS_exit,
];

pub(super) fn install() -> Result<(), String> {
    let program =
        compile().map_err(|error| format!("cannot compile the seccomp filter: {error}"))?;
    seccompiler::apply_filter(&program)
        .map_err(|error| format!("the kernel refused the seccomp filter ({error})"))
}

fn compile() -> Result<BpfProgram, BackendError> {
    SeccompFilter::new(allowed_calls()?, SeccompAction::Trap, SeccompAction::Allow, ARCHITECTURE)?
        .try_into()
}

/// Each call that a native worker may make, with the rules of which its arguments must meet one.
pub(super) fn allowed_calls() -> Result<BTreeMap<i64, Vec<SeccompRule>>, BackendError> {
    allowed_calls_of(std::process::id() as i32)
}

/// The same for the worker with this id.
pub(super) fn allowed_calls_of(id: i32) -> Result<BTreeMap<i64, Vec<SeccompRule>>, BackendError> {
    let argument = |index, operator, value: i32| {
        SeccompCondition::new(index, SeccompCmpArgLen::Dword, operator, value as u64)
    };
    let at_most = |index, value| SeccompRule::new(vec![argument(index, SeccompCmpOp::Le, value)?]);
    let mut rules: BTreeMap<_, _> = ALWAYS.iter().map(|&call| (call, Vec::new())).collect();

    // Shared memory stays allocated when most of it is unmapped, which would get around RLIMIT_AS.
    let private_mapping =
        argument(3, SeccompCmpOp::MaskedEq(libc::MAP_TYPE as u64), libc::MAP_PRIVATE)?;
    rules.insert(libc::SYS_mmap, vec![SeccompRule::new(vec![private_mapping])?]);

    // The plain clocks. Higher numbers are alarms, and negative ones read other processes' CPU time.
    for call in [libc::SYS_clock_gettime, libc::SYS_clock_getres] {
        rules.insert(call, vec![at_most(0, libc::CLOCK_BOOTTIME)?]);
    }

    // Allocators' hints about their own pages. Other advice can reach beyond the process.
    let advice = |value| SeccompRule::new(vec![argument(2, SeccompCmpOp::Eq, value)?]);
    let hints =
        [at_most(2, libc::MADV_DONTNEED), advice(libc::MADV_FREE), advice(libc::MADV_HUGEPAGE)];
    rules.insert(libc::SYS_madvise, hints.into_iter().collect::<Result<_, _>>()?);

    // Waiting for ever, which is charged. A futex that is not private could reach another process.
    let wait = argument(1, SeccompCmpOp::Eq, libc::FUTEX_WAIT | libc::FUTEX_PRIVATE_FLAG)?;
    let no_timeout = SeccompCondition::new(3, SeccompCmpArgLen::Qword, SeccompCmpOp::Eq, 0)?;
    rules.insert(libc::SYS_futex, vec![SeccompRule::new(vec![wait, no_timeout])?]);

    // `abort` and `raise`: only to itself, and only signals that end it as a crash.
    let own_process = argument(0, SeccompCmpOp::Eq, id)?;
    let to_itself = |signal| {
        SeccompRule::new(vec![own_process.clone(), argument(2, SeccompCmpOp::Eq, signal as i32)?])
    };
    rules.insert(
        libc::SYS_tgkill,
        CRASH_SIGNALS.into_iter().map(to_itself).collect::<Result<_, _>>()?,
    );
    Ok(rules)
}
