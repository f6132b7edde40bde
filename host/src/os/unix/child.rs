//! Starting a process, and ending it.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use nix::errno::Errno;
use nix::spawn::{PosixSpawnAttr, PosixSpawnFileActions, PosixSpawnFlags, posix_spawn};
use nix::sys::signal::{self, SigHandler, SigSet, killpg};
use nix::sys::wait::{WaitStatus, waitpid};
use nix::unistd::Pid;

use super::Signal;
use crate::os::{Ending, Pipe};

/// A worker's descriptors. 0 reads nothing, and 1 and 2 are its journal.
pub(super) const REQUESTS: RawFd = 3;
pub(super) const REPLIES: RawFd = 4;
pub(in crate::os) const LIBRARY: RawFd = 5;

/// All that a confined worker inherits of the environment: on a cluster, the C++ runtime is often
/// found only through this. The worker forgets it before it loads an entry.
const LOADER_PATH: &str = "LD_LIBRARY_PATH";

/// This binary, ready to be started again.
#[derive(Clone, Debug)]
pub struct OwnBinary {
    executable: PathBuf,
    argument: &'static CStr,
    environment: Vec<CString>,
}

impl OwnBinary {
    /// Each process gets `argument` first.
    pub(super) fn new(
        executable: PathBuf,
        argument: &'static CStr,
        passes_environment: bool,
    ) -> io::Result<Self> {
        let environment = std::env::vars_os()
            .filter(|(name, _)| passes_environment || name == LOADER_PATH)
            .map(|(name, value)| CString::new([name.into_vec(), value.into_vec()].join(&b'=')))
            .collect::<Result<_, _>>()?;
        Ok(Self { executable, argument, environment })
    }

    /// Starts it with more arguments, and with `handed` as its descriptors from 0 on.
    /// `posix_spawn` copies no page tables, so a large host does this as fast as a small one.
    pub(in crate::os) fn run(
        &self,
        more: &[&CStr],
        handed: &[BorrowedFd],
    ) -> io::Result<ProcessId> {
        let mut actions = PosixSpawnFileActions::init()?;
        let mut copies = Vec::new();
        for (&descriptor, target) in handed.iter().zip(0..) {
            actions.add_dup2(above_targets(descriptor, &mut copies)?, target)?;
        }

        // In a group of its own, a worker never gets the terminal's Ctrl-C.
        let mut attributes = PosixSpawnAttr::init()?;
        attributes.set_pgroup(Pid::from_raw(0))?;
        attributes.set_sigmask(&SigSet::empty())?;
        attributes.set_sigdefault(&SigSet::all())?;
        attributes.set_flags(
            PosixSpawnFlags::POSIX_SPAWN_SETPGROUP
                | PosixSpawnFlags::POSIX_SPAWN_SETSIGMASK
                | PosixSpawnFlags::POSIX_SPAWN_SETSIGDEF,
        )?;
        let arguments = [&[c"joust", self.argument], more].concat();
        let program = &self.executable;
        Ok(ProcessId(posix_spawn(program, &actions, &attributes, &arguments, &self.environment)?))
    }
}

pub(super) fn pipe(end: impl Into<OwnedFd>) -> Pipe {
    Pipe(end.into().into())
}

/// If `SIGCHLD` was inherited as ignored, the kernel would discard how each child ended.
pub(in crate::os) fn keep_endings() -> nix::Result<()> {
    // SAFETY: the default action runs no code of ours.
    unsafe { signal::signal(signal::SIGCHLD, SigHandler::SigDfl) }.map(drop)
}

/// The descriptor, or a copy of it that putting the others in place cannot overwrite.
fn above_targets(descriptor: BorrowedFd, copies: &mut Vec<OwnedFd>) -> io::Result<RawFd> {
    let mut number = descriptor.as_raw_fd();
    while number <= LIBRARY {
        number = copies.push_mut(descriptor.try_clone_to_owned()?).as_raw_fd();
    }
    Ok(number)
}

/// A child that leads a process group. Once it is reaped, its id may be another process's.
#[derive(Clone, Copy, Debug)]
pub struct ProcessId(pub(in crate::os) Pid);

impl ProcessId {
    #[expect(clippy::needless_pass_by_value, clippy::unnecessary_wraps, reason = "as on Windows")]
    pub(in crate::os) fn of(child: std::process::Child) -> io::Result<Self> {
        Ok(Self(Pid::from_raw(child.id() as i32)))
    }

    /// Ends it, and whatever it has started.
    pub fn kill(self) {
        // This fails only if they are all gone already.
        killpg(self.0, signal::SIGKILL).ok();
    }

    /// Waits until it has ended, and leaves it unreaped.
    pub fn wait_for_exit(self) -> io::Result<()> {
        self.look_for_exit(0).map(drop)
    }

    /// Whether it has ended. It stays unreaped.
    pub(in crate::os) fn has_ended(self) -> io::Result<bool> {
        self.look_for_exit(libc::WNOHANG)
    }

    fn look_for_exit(self, options: i32) -> io::Result<bool> {
        let mut info = MaybeUninit::<libc::siginfo_t>::zeroed();
        let (id, options) = (self.0.as_raw() as _, options | libc::WEXITED | libc::WNOWAIT);
        // SAFETY: `info` is writable memory of the right type.
        while unsafe { libc::waitid(libc::P_PID, id, info.as_mut_ptr(), options) } != 0 {
            if Errno::last() != Errno::EINTR {
                return Err(io::Error::last_os_error());
            }
        }
        // SAFETY: zeros are a valid value, and so is what the call wrote.
        Ok(unsafe { info.assume_init() }.si_signo != 0)
    }

    /// Waits until it has ended, and says how.
    pub fn reap(self) -> io::Result<Ending> {
        loop {
            match waitpid(self.0, None) {
                Ok(WaitStatus::Exited(_, status)) => return Ok(Ending::Exited(status)),
                Ok(WaitStatus::Signaled(_, signal, _)) => {
                    return Ok(Ending::Signaled(Signal(signal as i32)));
                }
                // That is how a real-time signal comes back, which has no name.
                Err(Errno::EINVAL) => return Ok(Ending::Signaled(Signal::NAMELESS)),
                Ok(_) | Err(Errno::EINTR) => {}
                Err(error) => return Err(error.into()),
            }
        }
    }
}

/// Ends the process without running destructors or exit handlers. It is safe in a signal handler.
pub fn exit_now(status: i32) -> ! {
    // SAFETY: `_exit` has no preconditions.
    unsafe { libc::_exit(status) }
}
