//! Running a compiler or a tool. Only the time by the clock is limited here.

use std::os::windows::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::Duration;
use std::{env, io};

use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

use super::clock::cpu_time_of;
use super::{ProcessId, Signal};
use crate::os::{JailLimits, ToolLimits};

/// Has the command start a group of its own, with the variables that every program needs.
#[expect(clippy::unnecessary_wraps, reason = "as on a Unix")]
pub fn restrain(command: &mut Command, _: JailLimits, scratch: &Path) -> io::Result<()> {
    command.envs(env::var_os("SystemRoot").map(|folder| ("SystemRoot", folder)));
    command.envs([("TEMP", scratch), ("TMP", scratch)]);
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
    Ok(())
}

/// Whether somebody else ended it, as far as its status shows.
pub fn was_killed(status: ExitStatus) -> bool {
    status.code() == Some(Signal::KILL.0)
}

/// Never: a process inherits no limits here.
pub fn is_under_lower_limits(_: JailLimits) -> bool {
    false
}

/// Its status, and its own CPU time.
pub fn reap_with_cpu(id: ProcessId) -> io::Result<(ExitStatus, Duration)> {
    id.wait_for_exit()?;
    let cpu = cpu_time_of(id.process);
    Ok((ExitStatus::from_raw(id.reap_code()?), cpu))
}

/// Runs `command`. It gives `None` if time ran out, and then ends all that the command started.
pub fn run_tool(command: &mut Command, limits: ToolLimits) -> io::Result<Option<ExitStatus>> {
    let id = ProcessId::of(command.spawn()?)?;
    let is_in_time = id.ends_within(limits.time.as_millis() as u32);
    id.kill();
    let status = ExitStatus::from_raw(id.reap_code()?);
    Ok(is_in_time?.then_some(status))
}
