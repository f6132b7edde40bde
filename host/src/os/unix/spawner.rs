//! Starting workers, and asking one to end.

use std::ffi::CStr;
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::Arc;

use nix::sys::signal;

use super::child::{OwnBinary, ProcessId, keep_endings, pipe};
use super::{keeper, limits};
use crate::os::{Child, Invocation, Snapshot, system};

/// Starts this binary again, as a worker.
#[derive(Clone, Debug)]
pub struct Spawner {
    binary: OwnBinary,
    no_input: Arc<File>,
}

impl Spawner {
    /// Readies this process to start workers, each with `argument` as its only one.
    pub fn new(argument: &'static CStr, passes_environment: bool) -> io::Result<Self> {
        keep_endings()?;
        limits::allow_many_descriptors();
        let binary = OwnBinary::new(system::own_executable()?, argument, passes_environment)?;
        Ok(Self { binary, no_input: File::open("/dev/null")?.into() })
    }

    /// Starts a worker that prints to `journal`.
    pub fn spawn(&self, journal: &File, library: Option<&Snapshot>) -> io::Result<Child> {
        self.connect(journal, library, |handed| self.binary.run(&[], handed))
    }

    /// The same for one that may outlive the calling thread.
    pub fn spawn_lasting(&self, journal: &File, library: &Snapshot) -> io::Result<Child> {
        self.connect(journal, Some(library), |handed| {
            let copies = handed.iter().map(BorrowedFd::try_clone_to_owned);
            let (binary, copies) = (self.binary.clone(), copies.collect::<Result<Vec<_>, _>>()?);
            keeper::run(move || {
                binary.run(&[], &copies.iter().map(AsFd::as_fd).collect::<Vec<_>>())
            })
        })
    }

    /// Starts a worker at a fraction of the cost, as a copy of a process that has these system
    /// libraries loaded. It is only for confined workers, and must not outlive the calling thread.
    pub fn fork(&self, journal: &File, library: &Snapshot, needs: &[String]) -> io::Result<Child> {
        self.connect(journal, Some(library), |handed| {
            system::fork_worker(&self.binary, needs, handed)
        })
    }

    /// Starts a worker that is this program. It finds `files` at their [path](Snapshot::path).
    pub fn spawn_program(
        &self,
        invocation: &Invocation,
        journal: &File,
        files: &Snapshot,
    ) -> io::Result<Child> {
        let arguments = invocation.for_worker()?;
        let arguments: Vec<_> = arguments.iter().map(|argument| &**argument).collect();
        self.connect(journal, Some(files), |handed| self.binary.run(&arguments, handed))
    }

    /// The same as a copy of the program, which runs as a fork server. It is only for confined
    /// workers, and must not outlive the calling thread.
    pub fn fork_program(
        &self,
        invocation: &Invocation,
        journal: &File,
        files: &Snapshot,
    ) -> io::Result<Child> {
        self.connect(journal, Some(files), |handed| {
            system::fork_interpreter(&self.binary, invocation, handed)
        })
    }

    /// Has `start` make a process whose descriptors, from 0 on, are those that it is given.
    fn connect(
        &self,
        journal: &File,
        library: Option<&Snapshot>,
        start: impl FnOnce(&[BorrowedFd]) -> io::Result<ProcessId>,
    ) -> io::Result<Child> {
        let library = library.map(Snapshot::open).transpose()?;
        let (their_requests, requests) = io::pipe()?;
        let (replies, their_replies) = io::pipe()?;
        let streams = [self.no_input.as_fd(), journal.as_fd(), journal.as_fd()];
        let mut handed = [&streams[..], &[their_requests.as_fd(), their_replies.as_fd()]].concat();
        handed.extend(library.as_ref().map(File::as_fd));
        let id = start(&handed)?;
        Ok(Child { id, requests: pipe(requests), replies: pipe(replies) })
    }
}

impl ProcessId {
    /// Tells a worker to write out what it has printed, and to end.
    pub fn ask_to_end(self) {
        // This fails only if it is gone already.
        signal::kill(self.0, system::LAST_CALL).ok();
    }
}
