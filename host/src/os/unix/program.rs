//! Starting a worker that is another program, such as an interpreter.
//!
//! Joust's own binary starts first, sheds what the program should not inherit, and then becomes it.

use std::ffi::{CStr, CString, OsString};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

use super::exit_now;
use crate::os::Invocation;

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

/// If this process was started to become a program, it calls `get_ready`, and does not return.
pub(super) fn become_program_if_asked(get_ready: fn()) {
    let mut words = std::env::args_os().skip(2);
    if words.next().is_none_or(|first| first.as_bytes() != ARGUMENT.to_bytes()) {
        return;
    }
    let variables: Vec<_> = words.by_ref().take_while(|word| word != END_OF_VARIABLES).collect();
    let program = words.next().unwrap_or_default();
    get_ready();
    let variables = variables.iter().filter_map(|variable| variable.to_str()?.split_once('='));
    let error = Command::new(&program).args(words).envs(variables).exec();
    eprintln!("cannot run {}: {error}", program.display());
    exit_now(2)
}
