//! Starting workers, and what one finds when it starts.
//!
//! A child gets only its three standard handles. So a worker is started with its requests as input,
//! its journal as output and its replies as its error stream, and moves the two pipes aside at once.
#![allow(unsafe_code)]

use std::ffi::CStr;
use std::fs::File;
use std::io;
use std::os::windows::io::{AsHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use windows_sys::Win32::System::Console::{STD_ERROR_HANDLE, STD_INPUT_HANDLE};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

use super::ProcessId;
use super::console::redirect;
use crate::os::{Child, Invocation, Notes, Pipe, Snapshot};

/// Starts this binary again, as a worker.
#[derive(Debug)]
pub struct Spawner {
    executable: PathBuf,
    argument: String,
}

impl Spawner {
    /// Readies this process to start workers, each with `argument` as its only one.
    pub fn new(argument: &'static CStr, _passes_environment: bool) -> io::Result<Self> {
        // Workers inherit this. Otherwise one that crashes would wait for a click in a dialog.
        // SAFETY: the call only sets flags.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
        let argument = argument.to_string_lossy().into();
        Ok(Self { executable: std::env::current_exe()?, argument })
    }

    /// Starts a worker that prints to `journal`. It finds its library by name.
    pub fn spawn(&self, journal: &File, _library: Option<&Snapshot>) -> io::Result<Child> {
        let mut command = Command::new(&self.executable);
        command.arg(&self.argument);
        connect(command, journal)
    }

    /// The same, since no worker ends with a thread here.
    pub fn spawn_lasting(&self, journal: &File, library: &Snapshot) -> io::Result<Child> {
        self.spawn(journal, Some(library))
    }

    /// The same, since no process can be copied here.
    pub fn fork(&self, journal: &File, library: &Snapshot, _needs: &[String]) -> io::Result<Child> {
        self.spawn(journal, Some(library))
    }

    /// Starts a worker that is this program. It finds its files by name.
    pub fn spawn_program(
        &self,
        invocation: &Invocation,
        journal: &File,
        _files: &Snapshot,
    ) -> io::Result<Child> {
        let mut command = Command::new(&invocation.program);
        command.args(&invocation.arguments).envs(invocation.variables.iter().copied());
        connect(command, journal)
    }

    /// The same, since no process can be copied here.
    pub fn fork_program(
        &self,
        invocation: &Invocation,
        journal: &File,
        files: &Snapshot,
    ) -> io::Result<Child> {
        self.spawn_program(invocation, journal, files)
    }
}

fn connect(mut command: Command, journal: &File) -> io::Result<Child> {
    let (their_requests, requests) = io::pipe()?;
    let (replies, their_replies) = io::pipe()?;
    command.stdin(their_requests).stdout(journal.try_clone()?).stderr(their_replies);
    // In a group of its own, a worker never gets the terminal's Ctrl-C.
    let id = ProcessId::of(command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?)?;
    Ok(Child { id, requests: pipe(requests), replies: pipe(replies) })
}

fn pipe(end: impl Into<OwnedHandle>) -> Pipe {
    Pipe(end.into().into())
}

/// A worker's request pipe, reply pipe and notes. It may be called once.
pub fn inherited() -> io::Result<(Pipe, Pipe, Notes)> {
    let requests = io::stdin().as_handle().try_clone_to_owned()?;
    let replies = io::stderr().as_handle().try_clone_to_owned()?;
    redirect(STD_INPUT_HANDLE, 0, File::open("NUL")?.as_handle())?;
    redirect(STD_ERROR_HANDLE, 2, io::stdout().as_handle())?;
    Ok((pipe(requests), pipe(replies), Notes::map()?))
}
