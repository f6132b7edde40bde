//! Starting a worker that is another program, such as an interpreter.
//!
//! Joust's own binary starts first, sheds what the program should not inherit, and then becomes it.

use std::ffi::{CStr, CString, OsString};
use std::fs::File;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

use super::{Spawner, exit_now};
use crate::os::{Child, Invocation, Snapshot, system};

/// The argument that makes a worker become a program. Variables, the program and its arguments follow.
const ARGUMENT: &CStr = c"program";
const END_OF_VARIABLES: &str = "--";

impl Invocation {
    /// The arguments with which a worker becomes it.
    pub(in crate::os) fn for_worker(&self) -> io::Result<Vec<CString>> {
        let variables = self.variables.iter().map(|(name, value)| format!("{name}={value}").into());
        let words = variables.chain([END_OF_VARIABLES.into(), self.program.clone().into()]);
        let words = words.chain(self.arguments.iter().cloned());
        let words = words.map(|word: OsString| Ok(CString::new(word.as_bytes())?));
        [Ok(ARGUMENT.into())].into_iter().chain(words).collect()
    }
}

impl Spawner {
    /// Starts a worker that is this program. It finds `files` at their [path](Snapshot::path).
    pub fn spawn_program(
        &self,
        invocation: &Invocation,
        journal: &File,
        files: &Snapshot,
    ) -> io::Result<Child> {
        let arguments = invocation.for_worker()?;
        let arguments: Vec<_> = arguments.iter().map(|argument| &**argument).collect();
        self.connect(journal, Some(files), |handed| self.run(&arguments, handed))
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
            system::fork_interpreter(self, invocation, handed)
        })
    }
}

/// If this process was started to become a program, it does not return.
pub(super) fn become_program_if_asked() {
    let mut words = std::env::args_os().skip(2);
    if words.next().is_none_or(|first| first.as_bytes() != ARGUMENT.to_bytes()) {
        return;
    }
    let variables: Vec<_> = words.by_ref().take_while(|word| word != END_OF_VARIABLES).collect();
    let program = words.next().unwrap_or_default();
    system::ready_for_interpreter();
    let variables = variables.iter().filter_map(|variable| variable.to_str()?.split_once('='));
    let error = Command::new(&program).args(words).envs(variables).exec();
    eprintln!("cannot run {}: {error}", program.display());
    exit_now(2)
}
