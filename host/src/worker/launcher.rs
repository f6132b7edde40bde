//! Starts workers.

use std::ffi::CString;
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;
use std::sync::Arc;

use nix::spawn::{PosixSpawnAttr, PosixSpawnFileActions, PosixSpawnFlags, posix_spawn};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::SigSet;
use nix::unistd::Pid;

use super::journal::Journal;
use super::watchdog::Watchdog;
use super::{Program, WORKER_ARGUMENT, wire};
use crate::model::HostError;
use crate::os;

/// How much the host looks at, beyond what the game needs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Capture {
    /// About how many bytes to keep of each entry's printing in each game.
    pub output_bytes: usize,
    /// Whether to measure the most memory that each entry held.
    pub peak_memory: bool,
}

/// Starts workers, and owns the watchdog that times them.
#[derive(Debug)]
pub struct Launcher {
    executable: PathBuf,
    environment: Vec<CString>,
    no_input: File,
    pub(super) confined: bool,
    pub(super) capture: Capture,
    pub(super) watchdog: Arc<Watchdog>,
}

/// A worker that has been started, and has been told nothing yet.
pub(super) struct Spawned {
    pub pid: Pid,
    pub requests: wire::Pipe,
    pub replies: wire::Pipe,
}

impl Launcher {
    /// A launcher that starts this binary again for each worker.
    pub fn new(confined: bool, capture: Capture) -> Result<Self, HostError> {
        if let (true, Some(why)) = (confined, os::WHY_UNCONFINABLE) {
            return Err(HostError::Unconfinable(why.into()));
        }
        // Each entry's snapshot holds a descriptor for the whole command.
        let (_, most_descriptors) = getrlimit(Resource::RLIMIT_NOFILE)?;
        setrlimit(Resource::RLIMIT_NOFILE, most_descriptors, most_descriptors).ok();
        let environment = std::env::vars_os()
            .filter(|_| !confined)
            .filter_map(|(name, value)| {
                CString::new([name.into_vec(), value.into_vec()].join(&b'=')).ok()
            })
            .collect();
        Ok(Self {
            executable: os::own_executable()?,
            environment,
            no_input: File::open("/dev/null")?,
            confined,
            capture,
            watchdog: Watchdog::start()?,
        })
    }

    /// `posix_spawn` copies no page tables, so a large host starts a worker as fast as a small one.
    pub(super) fn spawn(&self, program: &Program, journal: &Journal) -> Result<Spawned, HostError> {
        let (their_requests, requests) = io::pipe()?;
        let (replies, their_replies) = io::pipe()?;
        let mut handed = vec![
            (self.no_input.as_fd(), libc::STDIN_FILENO),
            (journal.file().as_fd(), libc::STDOUT_FILENO),
            (journal.file().as_fd(), libc::STDERR_FILENO),
            (their_requests.as_fd(), wire::REQUESTS),
            (their_replies.as_fd(), wire::REPLIES),
        ];
        if let Program::Library { snapshot, .. } = program {
            handed.push((snapshot.as_fd(), wire::LIBRARY));
        }

        let mut actions = PosixSpawnFileActions::init()?;
        let mut copies = Vec::new();
        for (descriptor, target) in handed {
            actions.add_dup2(above_targets(descriptor, &mut copies)?, target)?;
        }

        // In a group of its own, a worker never gets the terminal's Ctrl-C, which would look like a crash.
        let mut attributes = PosixSpawnAttr::init()?;
        attributes.set_pgroup(Pid::from_raw(0))?;
        attributes.set_sigmask(&SigSet::empty())?;
        attributes.set_flags(
            PosixSpawnFlags::POSIX_SPAWN_SETPGROUP | PosixSpawnFlags::POSIX_SPAWN_SETSIGMASK,
        )?;
        let pid = posix_spawn(
            &self.executable,
            &actions,
            &attributes,
            &[c"joust", WORKER_ARGUMENT],
            &self.environment,
        )?;
        Ok(Spawned {
            pid,
            requests: wire::Pipe(requests.into()),
            replies: wire::Pipe(replies.into()),
        })
    }
}

/// The descriptor, or a copy of it that putting the others in place cannot overwrite.
fn above_targets(descriptor: BorrowedFd, copies: &mut Vec<OwnedFd>) -> io::Result<i32> {
    let mut number = descriptor.as_raw_fd();
    while number <= wire::LIBRARY {
        number = copies.push_mut(descriptor.try_clone_to_owned()?).as_raw_fd();
    }
    Ok(number)
}
