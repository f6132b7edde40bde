//! The system calls that a jailed program may make. Every other one fails as if the kernel lacked it.
//!
//! Left out are sockets, signals, tracing, namespaces, leaving the process group, and what Landlock
//! does not guard: the modes, owners, times and attributes of files.

use std::collections::BTreeMap;

use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};
use syscalls::Sysno;

/// Calls that are allowed with any arguments. Those that this processor lacks are left out.
const ALWAYS: &[&str] = &[
    // Descriptors that it already has.
    "read readv pread64 write writev pwrite64 lseek close close_range dup dup2 dup3 fstat fstatfs",
    "ftruncate fallocate fsync fdatasync fadvise64 flock getdents64 sendfile copy_file_range fchdir",
    // Paths. Landlock guards those that change something.
    "stat lstat newfstatat fstatat statx statfs access faccessat faccessat2 readlink readlinkat",
    "getcwd chdir umask mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2",
    // Its own memory.
    "brk mmap munmap mremap mprotect madvise msync mincore membarrier",
    // Its own children and threads. Rust hears through a socket pair that a child has started.
    "execve fork vfork wait4 waitid exit exit_group pipe pipe2 socketpair recvfrom poll ppoll",
    "select pselect6 futex set_tid_address set_robust_list rseq arch_prctl sched_yield",
    // Its own signal handlers.
    "rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall",
    // Facts about itself and the machine.
    "getpid getppid gettid getuid geteuid getgid getegid getrlimit getrusage times uname sysinfo",
    "sched_getaffinity getcpu getrandom",
    // Clocks.
    "clock_gettime clock_getres gettimeofday time nanosleep clock_nanosleep",
];

pub(super) fn filter() -> Result<BpfProgram, BackendError> {
    let masked = |index, mask: i32, value: i32| {
        let operator = SeccompCmpOp::MaskedEq(u64::from(mask as u32));
        let length = SeccompCmpArgLen::Dword;
        SeccompRule::new(vec![SeccompCondition::new(index, length, operator, value as u64)?])
    };
    let one_of = |index, values: &[i32]| -> Result<Vec<_>, _> {
        values.iter().map(|&value| masked(index, !0, value)).collect()
    };
    // Before its third version, Landlock lets a file that is opened for reading be truncated.
    let opening = |flags| -> Result<Vec<_>, _> {
        let writing =
            [libc::O_WRONLY, libc::O_RDWR].map(|mode| masked(flags, libc::O_ACCMODE, mode));
        writing.into_iter().chain([masked(flags, libc::O_TRUNC, 0)]).collect()
    };

    let names = ALWAYS.iter().flat_map(|line| line.split(' '));
    let always = names.filter_map(|name| name.parse::<Sysno>().ok());
    let mut rules: BTreeMap<i64, _> = always.map(|call| (call.id().into(), Vec::new())).collect();
    rules.insert(libc::SYS_openat, opening(2)?);
    #[cfg(target_arch = "x86_64")]
    rules.insert(libc::SYS_open, opening(1)?);
    // Every other namespace needs a capability, which a new user namespace would give.
    rules.insert(libc::SYS_clone, vec![masked(0, libc::CLONE_NEWUSER, 0)?]);
    // Its own limits, and its threads' names.
    rules.insert(libc::SYS_prlimit64, one_of(0, &[0])?);
    rules.insert(libc::SYS_prctl, one_of(0, &[libc::PR_SET_NAME, libc::PR_GET_NAME])?);
    // Not F_SETOWN, which has signals sent to another process.
    let flags = [libc::F_GETFD, libc::F_SETFD, libc::F_GETFL, libc::F_SETFL];
    let others = [libc::F_DUPFD, libc::F_DUPFD_CLOEXEC, libc::F_SETLK, libc::F_SETLKW];
    rules.insert(libc::SYS_fcntl, one_of(1, &[flags, others].concat())?);
    let requests = [libc::FIONBIO, libc::FIONREAD, libc::FIOCLEX, libc::TCGETS];
    rules.insert(libc::SYS_ioctl, one_of(1, &requests.map(|request| request as i32))?);

    let refuse = SeccompAction::Errno(libc::ENOSYS as u32);
    SeccompFilter::new(rules, refuse, SeccompAction::Allow, std::env::consts::ARCH.try_into()?)?
        .try_into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(target_arch = "x86_64")]
    fn every_name_is_a_call() {
        let names = ALWAYS.iter().flat_map(|line| line.split(' '));
        let unknown: Vec<_> = names.filter(|name| name.parse::<Sysno>().is_err()).collect();
        assert_eq!(unknown, ["fstatat"], "that is arm64's name for newfstatat");
    }
}
