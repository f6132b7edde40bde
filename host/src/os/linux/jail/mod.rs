//! What a jail is made of on Linux: Landlock for files, seccomp for all else, and no root.
#![allow(unsafe_code)]

mod calls;
mod rights;
mod usage;

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError,
    path_beneath_rules,
};
use nix::errno::Errno;
use nix::sys::prctl;
use nix::sys::resource::Resource;
use nix::sys::signal::Signal;

use self::rights::Demotion;
pub(in crate::os) use self::usage::{oom_kills, usage_of_group};
use crate::os::unix::limits;

/// The rights that are asked for. The filter makes up for those that an older kernel lacks.
const NEWEST_USED: ABI = ABI::V5;

/// The kernel counts all of a user's threads against `RLIMIT_NPROC`, so the limit is this far above
/// what the machine has. It only stops a flood between two counts of the jail's own processes.
const SPARE_THREADS: u64 = 4096;

/// The version of Landlock, or why programs cannot be confined here.
pub fn jail_support() -> Result<u32, String> {
    const ASK_FOR_VERSION: u32 = 1;
    // SAFETY: no filter is given, so none is set. A kernel that has them answers `EFAULT`.
    let probe =
        unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, 0, 0_usize) };
    if Errno::result(probe) != Err(Errno::EFAULT) {
        return Err(
            "seccomp is missing; the kernel must have it, and a container must allow it".into()
        );
    }
    // SAFETY: with this flag, the call reads no memory and makes nothing.
    let version = unsafe {
        libc::syscall(libc::SYS_landlock_create_ruleset, 0_usize, 0_usize, ASK_FOR_VERSION)
    };
    Errno::result(version).map(|version| version as u32).map_err(|error| match error {
        Errno::EOPNOTSUPP => "Landlock is turned off; add it to the kernel's lsm= list".into(),
        _ => "Landlock is missing; it needs Linux 5.13, and a container must allow it".into(),
    })
}

/// Makes `command` give up its rights just before it starts its program.
pub(in crate::os) fn confine_command(
    command: &mut Command,
    readable: &[PathBuf],
    scratch: &Path,
) -> io::Result<()> {
    let rules = file_rules(readable, scratch).map_err(io::Error::other)?;
    let rules = rules.ok_or_else(|| io::Error::other("Landlock is missing"))?;
    restrict(command, Demotion::prepare(scratch), Some(rules))
}

/// The same as far as it goes without Landlock.
pub(in crate::os) fn demote_command(command: &mut Command, scratch: &Path) -> io::Result<()> {
    let demotion = Demotion::complete(scratch).ok_or_else(|| {
        io::Error::other("without Landlock, only root can confine it, as another user")
    })?;
    restrict(command, demotion, None)
}

fn restrict(command: &mut Command, demotion: Demotion, rules: Option<OwnedFd>) -> io::Result<()> {
    let filter = calls::filter().map_err(io::Error::other)?;
    let threads = usage::threads_on_machine()? + SPARE_THREADS;
    let confine = move || {
        limits::set_near(Resource::RLIMIT_NPROC, threads)?;
        demotion.apply()?;
        // A change of user would undo this, so it comes after.
        prctl::set_pdeathsig(Signal::SIGKILL)?;
        prctl::set_no_new_privs()?;
        // SAFETY: none of these calls touches memory, and no descriptor closes before the program starts.
        unsafe {
            let flag = libc::CLOSE_RANGE_CLOEXEC;
            let closed = Errno::result(libc::syscall(libc::SYS_close_range, 3, u32::MAX, flag));
            if let Some(rules) = &rules {
                closed?;
                let rules = rules.as_raw_fd();
                Errno::result(libc::syscall(libc::SYS_landlock_restrict_self, rules, 0))?;
            } else if closed.is_err() {
                // Before Linux 5.11. Joust's own are marked already, and inherited ones are low.
                for descriptor in 3..1024 {
                    libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC);
                }
            }
        }
        seccompiler::apply_filter(&filter).map_err(|_| io::Error::last_os_error())
    };
    // SAFETY: the closure makes only system calls, and allocates nothing.
    unsafe { command.pre_exec(confine) };
    Ok(())
}

/// Nothing in the scratch folder can be run, and no link, pipe or device can be made there.
fn file_rules(readable: &[PathBuf], scratch: &Path) -> Result<Option<OwnedFd>, RulesetError> {
    let plain_files = AccessFs::ReadFile | AccessFs::WriteFile | AccessFs::Truncate;
    let folders = AccessFs::ReadDir | AccessFs::MakeDir | AccessFs::RemoveDir | AccessFs::Refer;
    let in_scratch = plain_files | folders | AccessFs::MakeReg | AccessFs::RemoveFile;
    let rules = Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST_USED))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(NEWEST_USED)))?
        .add_rules(path_beneath_rules([scratch], in_scratch))?
        .add_rules(path_beneath_rules(["/dev/null"], plain_files))?;
    Ok(rules.into())
}
