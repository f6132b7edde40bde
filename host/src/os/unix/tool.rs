//! Runs a program of the user's, such as git, on input that nobody vouches for.
#![allow(unsafe_code)]

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitStatus};
use std::sync::mpsc;
use std::thread;

use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::{SigSet, Signal};
use nix::unistd::{Pid, setsid};

use super::ProcessId;
use crate::os::ToolLimits;

/// Runs `command` without a terminal, so that it can ask nobody anything. It gives `None` if time
/// ran out, and then ends all that the command started.
pub fn run_tool(command: &mut Command, limits: ToolLimits) -> io::Result<Option<ExitStatus>> {
    let restrain = move || {
        setsid()?;
        // The host blocks this signal, and without it a tool may never notice that its file is full.
        SigSet::from(Signal::SIGXFSZ).thread_unblock()?;
        for (resource, most) in [
            (Resource::RLIMIT_FSIZE, limits.file_bytes),
            (Resource::RLIMIT_DATA, limits.memory_bytes),
            (Resource::RLIMIT_CORE, 0),
        ] {
            let most = most.min(getrlimit(resource)?.0);
            setrlimit(resource, most, most)?;
        }
        // Without a terminal, it would not hear of a Ctrl-C.
        #[cfg(target_os = "linux")]
        nix::sys::prctl::set_pdeathsig(Signal::SIGTERM)?;
        Ok(())
    };
    // SAFETY: `restrain` only makes system calls, so it takes no lock and allocates nothing.
    let mut child = unsafe { command.pre_exec(restrain) }.spawn()?;
    let id = ProcessId(Pid::from_raw(child.id() as i32));
    let (ended, ending) = mpsc::channel();
    let is_in_time = thread::scope(|scope| {
        let waiter =
            thread::Builder::new().spawn_scoped(scope, move || ended.send(id.wait_for_exit()));
        let is_in_time = waiter.map(|_| ending.recv_timeout(limits.time).is_ok());
        if !matches!(is_in_time, Ok(true)) {
            id.kill();
        }
        is_in_time
    });
    let status = child.wait()?;
    Ok(is_in_time?.then_some(status))
}
