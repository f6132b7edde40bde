//! What a worker finds when it starts.
#![allow(unsafe_code)]

use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use nix::errno::Errno;

use super::child::{REPLIES, REQUESTS, pipe};
use super::program::become_program_if_asked;
use crate::os::{Notes, Pipe, system};

/// A worker's request pipe, reply pipe and notes. It may be called once.
pub fn inherited() -> io::Result<(Pipe, Pipe, Notes)> {
    become_program_if_asked(system::ready_for_interpreter);
    system::be_fork_server_if_asked();
    for descriptor in [REQUESTS, REPLIES] {
        // SAFETY: asking for a descriptor's flags is harmless whether or not it is open.
        Errno::result(unsafe { libc::fcntl(descriptor, libc::F_GETFD) })?;
    }
    // SAFETY: the spawner opened these descriptors for us, and nothing else owns them.
    let [requests, replies] =
        [REQUESTS, REPLIES].map(|descriptor| pipe(unsafe { OwnedFd::from_raw_fd(descriptor) }));
    Ok((requests, replies, Notes::map()?))
}
