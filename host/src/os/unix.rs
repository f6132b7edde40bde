//! The part of confinement that is the same on every Unix.
#![allow(unsafe_code)]

use std::io;
use std::mem::MaybeUninit;
use std::num::NonZeroUsize;
use std::os::fd::{BorrowedFd, FromRawFd, OwnedFd};

use nix::errno::Errno;
use nix::sys::mman::{MapFlags, ProtFlags, mmap};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::unistd::Pid;

use crate::worker::journal::{Notes, PAGE_BYTES};
use crate::worker::wire;

/// A worker's request pipe, reply pipe and notes. It may be called once.
pub fn inherited() -> io::Result<(wire::Pipe, wire::Pipe, Notes)> {
    for descriptor in [wire::REQUESTS, wire::REPLIES] {
        // SAFETY: asking for a descriptor's flags is harmless whether or not it is open.
        Errno::result(unsafe { libc::fcntl(descriptor, libc::F_GETFD) })?;
    }
    let length = const { NonZeroUsize::new(PAGE_BYTES).unwrap() };
    let access = ProtFlags::PROT_READ | ProtFlags::PROT_WRITE;
    // SAFETY: the launcher opened these descriptors for us, and nothing else owns them. The page is
    // never unmapped, the host never shrinks the file below it, and any bits are valid atomics.
    unsafe {
        let page = mmap(
            None,
            length,
            access,
            MapFlags::MAP_SHARED,
            BorrowedFd::borrow_raw(libc::STDOUT_FILENO),
            0,
        )?;
        Ok((
            wire::Pipe(OwnedFd::from_raw_fd(wire::REQUESTS)),
            wire::Pipe(OwnedFd::from_raw_fd(wire::REPLIES)),
            Notes(page.cast().as_ref()),
        ))
    }
}

/// Ends the process without running any more code. It is safe in a signal handler.
pub fn exit_now(status: i32) -> ! {
    // SAFETY: `_exit` has no preconditions.
    unsafe { libc::_exit(status) }
}

/// Waits until a child has ended, and leaves it unreaped, so that its id cannot be reused yet.
pub fn wait_for_exit(child: Pid) -> nix::Result<()> {
    let mut info = MaybeUninit::zeroed();
    loop {
        // SAFETY: `info` is writable memory of the right type.
        let result = unsafe {
            libc::waitid(
                libc::P_PID,
                child.as_raw() as _,
                info.as_mut_ptr(),
                libc::WEXITED | libc::WNOWAIT,
            )
        };
        match Errno::result(result) {
            Err(Errno::EINTR) => {}
            result => return result.map(drop),
        }
    }
}

/// Sets a limit for good, or as near to `most` as the user's own limit allows.
pub(super) fn limit(resource: Resource, most: u64) -> Result<(), String> {
    let allowed = || {
        getrlimit(resource)
            .and_then(|(_, hard)| setrlimit(resource, most.min(hard), most.min(hard)))
    };
    setrlimit(resource, most, most)
        .or_else(|_| allowed())
        .map_err(|error| format!("cannot set {resource:?}: {error}"))
}
