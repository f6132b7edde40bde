//! Makes workers by copying a process that has started already, which saves running the binary
//! and its loader for each.
//!
//! A fork server never sees an entry or a game, so a copy of it is as fresh as a new process. Each
//! thread of the host has its own, and the copies are that thread's children, as other workers are.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::{CStr, CString};
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::sync::OnceLock;

use nix::errno::Errno;
use nix::sched::{sched_getaffinity, sched_setaffinity};
use nix::sys::socket::{ControlMessage, ControlMessageOwned, MsgFlags, recvmsg, sendmsg};
use nix::unistd::{Pid, setpgid};

use crate::os::unix::child::{self, OwnBinary};
use crate::os::{Library, ProcessId, exit_now};

/// The argument that makes a worker a fork server. The libraries to load follow it.
const ARGUMENT: &CStr = c"fork-server";

/// A worker has this many descriptors. In a fork server all are its socket, so that it receives others.
const DESCRIPTORS: usize = child::LIBRARY as usize + 1;

const THIS_THREAD: Pid = Pid::from_raw(0);

/// In a worker that is a copy, the fork server's id, by which libc still knows its thread.
pub(super) static COPIED_FROM: OnceLock<libc::pid_t> = OnceLock::new();

thread_local! {
    /// The thread's fork servers, by the libraries that they have loaded.
    static FORK_SERVERS: RefCell<HashMap<Vec<String>, ForkServer>> = RefCell::default();
}

pub(super) struct ForkServer {
    id: ProcessId,
    socket: UnixStream,
}

/// Makes a worker with these descriptors.
pub fn fork_worker(
    binary: &OwnBinary,
    needs: &[String],
    handed: &[BorrowedFd],
) -> io::Result<ProcessId> {
    FORK_SERVERS.with_borrow_mut(|servers| {
        if !servers.contains_key(needs) {
            let names = needs.iter().map(|name| CString::new(&**name));
            let arguments = [Ok(ARGUMENT.into())].into_iter().chain(names);
            let server =
                ForkServer::start(binary, &arguments.collect::<Result<Vec<_>, _>>()?, &[])?;
            servers.insert(needs.to_owned(), server);
        }
        servers[needs].fork(handed)
    })
}

impl ForkServer {
    /// Starts a worker with these arguments. Its first descriptors are `streams`, and the rest its socket.
    pub fn start(
        binary: &OwnBinary,
        arguments: &[CString],
        streams: &[BorrowedFd],
    ) -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        let arguments: Vec<_> = arguments.iter().map(|argument| &**argument).collect();
        let mut handed = streams.to_vec();
        handed.resize(DESCRIPTORS, theirs.as_fd());
        Ok(Self { id: binary.run(&arguments, &handed)?, socket })
    }

    pub fn fork(&self, handed: &[BorrowedFd]) -> io::Result<ProcessId> {
        // The copy starts on the fork server's core, and this thread may have moved since the last one.
        if let Ok(cores) = sched_getaffinity(THIS_THREAD) {
            sched_setaffinity(self.id.0, &cores).ok();
        }
        let descriptors: Vec<RawFd> = handed.iter().map(AsRawFd::as_raw_fd).collect();
        let rights = [ControlMessage::ScmRights(&descriptors)];
        sendmsg::<()>(
            self.socket.as_raw_fd(),
            &[IoSlice::new(&[0])],
            &rights,
            MsgFlags::empty(),
            None,
        )?;
        let mut answer = [0; 4];
        (&self.socket).read_exact(&mut answer)?;
        match i32::from_ne_bytes(answer) {
            id @ 1.. => Ok(ProcessId(Pid::from_raw(id))),
            error => Err(io::Error::from_raw_os_error(-error)),
        }
    }
}

impl Drop for ForkServer {
    fn drop(&mut self) {
        self.id.kill();
        self.id.reap().ok();
    }
}

/// If this process was started as a fork server, it returns only in the copies.
pub fn be_fork_server_if_asked() {
    let mut arguments = std::env::args().skip(2);
    if arguments.next().is_none_or(|first| first.as_bytes() != ARGUMENT.to_bytes()) {
        return;
    }
    for name in arguments {
        // If it is missing, each worker says so.
        Library::system(&name).ok();
    }
    COPIED_FROM.get_or_init(|| std::process::id() as _);
    // SAFETY: the host opened this socket for us, and it is never closed.
    let socket = &*std::mem::ManuallyDrop::new(unsafe { UnixStream::from_raw_fd(0) });
    // The end of the socket is the end of the host.
    while let Some(handed) = receive(socket) {
        let flags = libc::CLONE_PARENT | libc::SIGCHLD;
        // SAFETY: this is `fork` but for whose child the copy is, and there is only one thread.
        let id = Errno::result(unsafe { libc::syscall(libc::SYS_clone, flags, 0, 0, 0, 0) });
        if id == Ok(0) {
            return become_worker(&handed);
        }
        for descriptor in handed {
            // SAFETY: it was received, and nothing owns it.
            unsafe { libc::close(descriptor) };
        }
        let answer = id.map_or_else(|error| -(error as i32), |id| id as i32);
        if (&*socket).write_all(&answer.to_ne_bytes()).is_err() {
            break;
        }
    }
    exit_now(0)
}

fn receive(socket: &UnixStream) -> Option<Vec<RawFd>> {
    let (mut byte, mut room) = ([0], nix::cmsg_space!([RawFd; DESCRIPTORS]));
    let mut data = [IoSliceMut::new(&mut byte)];
    let message =
        recvmsg::<()>(socket.as_raw_fd(), &mut data, Some(&mut room), MsgFlags::empty()).ok()?;
    match message.cmsgs().ok()?.next()? {
        ControlMessageOwned::ScmRights(handed) if handed.len() == DESCRIPTORS => Some(handed),
        _ => None,
    }
}

/// Puts each descriptor in its place, which closes the socket. The worker closes the originals.
fn become_worker(handed: &[RawFd]) {
    for (&descriptor, target) in handed.iter().zip(0..) {
        // SAFETY: nothing in the copy uses the descriptors that are replaced.
        if unsafe { libc::dup2(descriptor, target) } != target {
            exit_now(2);
        }
    }
    if setpgid(THIS_THREAD, THIS_THREAD).is_err() {
        exit_now(2);
    }
}
