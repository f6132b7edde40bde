//! Any Unix on which confinement has not been tested: one process per entry, timed by the wall clock.

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use nix::sys::resource::Resource;
use nix::unistd::Pid;
use tempfile::NamedTempFile;

use super::unix;
use crate::worker::journal::{Notes};
use crate::worker::wire::{Assignment};

pub const WHY_UNCONFINABLE: Option<&str> = Some("the sandbox needs Linux on x86-64 with glibc");

/// A private copy of a library.
#[derive(Debug)]
pub struct Snapshot(NamedTempFile);

impl Snapshot {
    /// Keeps `bytes`.
    pub fn new(bytes: &[u8]) -> io::Result<Self> {
        let mut file = NamedTempFile::new()?;
        file.write_all(bytes).map(|()| Self(file))
    }

    pub(crate) fn path(&self) -> PathBuf {
        self.0.path().into()
    }
}

impl AsFd for Snapshot {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

/// Leaves the choice of cores to the system.
#[derive(Debug, Default)]
pub struct CorePin {}

impl CorePin {
    /// Does nothing here.
    pub fn refresh(&mut self) {}
}

/// Sees nothing of a worker, so all the time in which it owes an answer is charged as waiting.
#[derive(Debug)]
pub struct Observer;

#[expect(clippy::unused_self, clippy::unnecessary_wraps, reason = "the signatures are the interface's")]
impl Observer {
    pub fn new(_: Pid) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn cpu_time(&self) -> Option<Duration> {
        None
    }

    pub fn is_stalling(&self) -> bool {
        true
    }

    pub fn peak_memory(&self) -> Option<u64> {
        None
    }
}

pub fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub fn scratch_file() -> io::Result<File> {
    tempfile::tempfile()
}

pub fn prepare(assignment: &Assignment, _: Notes) -> Result<(), String> {
    if let (true, Some(why)) = (assignment.confined, WHY_UNCONFINABLE) {
        return Err(why.into());
    }
    unix::limit(Resource::RLIMIT_CORE, 0)?;
    // Not every system has or enforces this one.
    unix::limit(Resource::RLIMIT_DATA, assignment.limits.memory_bytes()).ok();
    let host = assignment.host_pid;
    let orphan_watch = move || {
        while std::os::unix::process::parent_id() == host {
            thread::sleep(Duration::from_millis(200));
        }
        unix::exit_now(1)
    };
    thread::Builder::new().spawn(orphan_watch).map(drop).map_err(|error| error.to_string())
}

pub fn seed_randomness(_: [u8; 32]) {}

pub fn describe_call(number: i64) -> String {
    format!("made system call {number}")
}
