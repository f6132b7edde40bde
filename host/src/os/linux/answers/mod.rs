//! Made-up answers to the calls that libc and std make behind ordinary functions.
//!
//! Calls go by name, since each processor numbers them differently and lacks some. Every one is in
//! the table of `docs/reference/system-calls.md`. This runs in a signal handler, so it
//! leaves `errno` alone.
#![allow(unsafe_code)]

mod answer;
mod files;
mod process;
mod randomness;
mod waiting;

use std::ffi::c_int;

use libc::{EBADF, EINVAL, EMFILE, ENOENT, ENOSYS, ENOTTY, EPERM, ESPIPE};

pub(super) use self::answer::{Answer, call, error};
use self::answer::{Arguments, DONE};
pub use self::files::next_copy;
pub(super) use self::files::{SYSTEM_FILES, USER_DATABASES, offer_copies};
pub(super) use self::process::NOBODY;
pub use self::randomness::{seed_randomness, switch_game};
use super::processor::call_name;

/// The answers that do not depend on the arguments.
const FIXED: &[(&[&str], Answer)] = &[
    // `perror` prints to a copy of the descriptor if it can, and else to the stream itself.
    (&["dup", "dup2", "dup3"], error(EMFILE)),
    // Its streams look like pipes that lead to no terminal.
    (&["lseek", "pwrite64", "preadv", "pwritev", "fadvise64"], error(ESPIPE)),
    (&["ioctl"], error(ENOTTY)),
    (&["readv"], error(EBADF)),
    (&["fsync", "fdatasync"], error(EINVAL)),
    // Rust asks for the folder to shorten a backtrace's paths.
    (&["getcwd"], error(ENOENT)),
    (&["getuid", "geteuid", "getgid", "getegid"], Answer::Return(NOBODY as i64)),
    (&["getppid", "getpgrp"], Answer::Return(1)),
    (&["umask"], Answer::Return(0o22)),
    (&["getgroups", "sched_yield", "sched_get_priority_min", "sched_get_priority_max"], DONE),
    (&["msync", "munlock", "munlockall"], DONE),
    (&["mlock", "mlock2", "mlockall", "adjtimex", "clock_adjtime"], error(EPERM)),
    // Advice that the filter does not know, such as the guard page of a thread's stack.
    (&["madvise", "arch_prctl"], error(EINVAL)),
    // glibc then tries `clone`, whose flags tell a thread from a process.
    (&["clone3"], error(ENOSYS)),
    // Callers of these are ready for a kernel that lacks them.
    (&["fstatfs", "mincore", "get_mempolicy", "membarrier", "pkey_alloc", "mseal"], error(ENOSYS)),
    (&["rseq", "set_robust_list", "getitimer", "getcpu", "rt_sigtimedwait"], error(ENOSYS)),
];

/// # Safety
///
/// The arguments must be valid for the system call `number`.
pub(super) unsafe fn answer(number: i64, arguments: Arguments) -> Answer {
    let Some(name) = call_name(number) else { return Answer::Forbidden };
    let [first, second, _, fourth, ..] = arguments;
    // SAFETY: the caller's promise. Every pointer is used as the call itself would use it.
    unsafe {
        match name {
            "getrandom" => randomness::fill(first as *mut u8, second as usize),
            // Since 2.41 glibc keeps a generator of its own in such a page, which the seed would not
            // reach. Told that the kernel has none, it makes the system call.
            "mmap" if fourth as c_int & libc::MAP_TYPE == libc::MAP_DROPPABLE => error(EINVAL),
            "clone" if first & i64::from(libc::CLONE_THREAD) != 0 => Answer::NoThreads,
            "exit_group" => Answer::Exit(first as c_int),
            _ => files::answer(name, arguments)
                .or_else(|| waiting::answer(name, arguments))
                .or_else(|| process::answer(name, arguments))
                .or_else(|| fixed(name))
                .unwrap_or(Answer::Forbidden),
        }
    }
}

/// The answer to the call of this name, if it is always the same.
pub(super) fn fixed(name: &str) -> Option<Answer> {
    Some(FIXED.iter().find(|(names, _)| names.contains(&name))?.1)
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use syscalls::Sysno;

    use super::*;

    #[test]
    fn every_answered_call_is_real_and_in_the_manual() {
        for name in FIXED.iter().flat_map(|(names, _)| *names) {
            assert!(name.parse::<Sysno>().is_ok(), "{name}");
        }
        let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/reference/system-calls.md");
        let manual = std::fs::read_to_string(manual).unwrap();
        let sources = [
            include_str!("mod.rs"),
            include_str!("files.rs"),
            include_str!("process.rs"),
            include_str!("waiting.rs"),
        ];
        let words = sources.iter().flat_map(|source| source.split('"'));
        let calls: Vec<_> = words.filter(|word| word.parse::<Sysno>().is_ok()).collect();
        assert!(calls.len() > 80);
        for name in calls {
            assert!(manual.contains(&format!("`{name}`")), "{name}");
        }
    }
}
