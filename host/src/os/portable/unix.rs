//! What a worker without a sandbox does on a Unix.
#![allow(unsafe_code)]

use std::fs::File;
use std::os::fd::BorrowedFd;
use std::path::PathBuf;
use std::time::Duration;
use std::{io, thread};

use nix::sys::resource::Resource;
use nix::sys::signal::Signal;

use crate::os::unix::child::{self, OwnBinary};
use crate::os::unix::{descriptors, limits};
use crate::os::{Confinement, Invocation, ProcessId, Snapshot};

impl Snapshot {
    /// The file to hand a worker.
    pub(in crate::os) fn open(&self) -> io::Result<File> {
        File::open(self.path())
    }
}

/// Applies the limits that this system has, and ends the worker with its host.
pub fn limit(confinement: &Confinement) -> io::Result<()> {
    // SAFETY: the worker owns only its pipes, and loads its library by name.
    unsafe { descriptors::close_from(child::LIBRARY) }?;
    limits::set_near(Resource::RLIMIT_CORE, 0)?;
    // Not every system has or enforces this one.
    limits::set_near(Resource::RLIMIT_DATA, confinement.memory_bytes).ok();
    let host = confinement.host;
    let orphan_watch = move || {
        while std::os::unix::process::parent_id() == host {
            thread::sleep(Duration::from_millis(200));
        }
        child::exit_now(1)
    };
    thread::Builder::new().spawn(orphan_watch).map(drop)
}

/// No handler is installed that could write out a worker's printing.
pub const LAST_CALL: Signal = Signal::SIGKILL;

pub fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

/// A file without a name.
pub fn scratch_file() -> io::Result<File> {
    tempfile::tempfile()
}

/// Only confined workers are made so.
pub fn fork_worker(_: &OwnBinary, _: &[String], _: &[BorrowedFd]) -> io::Result<ProcessId> {
    Err(io::ErrorKind::Unsupported.into())
}

/// The same.
pub fn fork_interpreter(_: &OwnBinary, _: &Invocation, _: &[BorrowedFd]) -> io::Result<ProcessId> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Keeps an interpreter that crashes from leaving a file behind.
pub fn ready_for_interpreter() {
    limits::set_near(Resource::RLIMIT_CORE, 0).ok();
}

/// Does nothing: there are no fork servers here.
pub fn be_fork_server_if_asked() {}
