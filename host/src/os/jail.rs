//! Runs a program that is trusted, such as a compiler, on input that is not.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use walkdir::WalkDir;

use super::system::jail as system;
pub use super::system::jail::jail_support;
use super::{JailLimits, ProcessId, family};

/// How much of a program's printing is kept.
const KEPT_PRINTING_BYTES: u64 = 256 << 10;
const BETWEEN_LOOKS: Duration = Duration::from_millis(5);
const BETWEEN_COUNTS: Duration = Duration::from_millis(200);

/// A program, and all that it may touch.
#[derive(Clone, Copy, Debug)]
pub struct Jail<'a> {
    /// Its full path, which must be readable.
    pub program: &'a Path,
    /// Its arguments.
    pub arguments: &'a [OsString],
    /// Its whole environment.
    pub environment: &'a [(OsString, OsString)],
    /// Where it starts.
    pub folder: &'a Path,
    /// The files and folders that it may read and run. Those that do not exist are left out.
    pub readable: &'a [PathBuf],
    /// The one folder that it may write to.
    pub scratch: &'a Path,
    /// What it may use.
    pub limits: JailLimits,
    /// What holds it to that.
    pub kind: JailKind,
}

/// What keeps a jailed program in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JailKind {
    /// Landlock for files, and a filter for all other calls.
    Landlock,
    /// The same filter, and a user who owns no file but the scratch folder. It reads whatever
    /// every user may. Only root can arrange this.
    OtherUser,
    /// Only the limits.
    None,
}

/// How a program in a jail ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JailEnding {
    /// With status 0.
    Succeeded,
    /// With another status, or in a crash.
    Failed(ExitStatus),
    /// By a signal that somebody else sent.
    Killed(ExitStatus),
    /// At its limit of CPU time.
    OutOfCpu,
    /// At its limit of time by the clock.
    OutOfTime,
    /// At its limit of memory.
    OutOfMemory,
    /// At its limit of processes.
    TooManyProcesses,
    /// At its limit of bytes written.
    WroteTooMuch,
}

/// A program that has ended, with all its children.
#[derive(Debug)]
pub struct Jailed {
    /// How.
    pub ending: JailEnding,
    /// The CPU time that it used.
    pub cpu: Duration,
    /// The start of its standard output and standard error.
    pub printed: String,
    /// Whether the scratch folder's disk was seen to be full.
    pub met_full_disk: bool,
    /// Whether the kernel meanwhile ended any process for want of memory. A compiler's driver
    /// reports that of its child as it does an error in the code.
    pub met_oom_killer: bool,
}

impl Jail<'_> {
    /// Runs it to its end. An error is the machine's doing.
    pub fn run(&self) -> io::Result<Jailed> {
        // A pipe could be opened again as /dev/stdout, and waited on for ever.
        let mut printing = tempfile::tempfile_in(self.scratch)?;
        let mut command = Command::new(self.program);
        command
            .args(self.arguments)
            .env_clear()
            .envs(self.environment.iter().cloned())
            .current_dir(self.folder)
            .stdin(Stdio::null())
            .stdout(printing.try_clone()?)
            .stderr(printing.try_clone()?);
        let limits = self.limits;
        family::restrain(&mut command, limits, self.scratch)?;
        match self.kind {
            JailKind::Landlock => {
                system::confine_command(&mut command, self.readable, self.scratch)?;
            }
            JailKind::OtherUser => system::demote_command(&mut command, self.scratch)?,
            JailKind::None => {}
        }
        let oom_kills = system::oom_kills();
        let leader = ProcessId::of(command.spawn()?)?;

        let mut met_full_disk = false;
        let overrun =
            self.watch(leader, &printing, || met_full_disk |= family::is_full(self.scratch));
        // The leader is not reaped yet, so the group's id is still its own.
        leader.kill();
        let (status, cpu) = family::reap_with_cpu(leader)?;
        let ending = match overrun? {
            Some(overrun) => overrun,
            _ if self.written(&printing) >= limits.written_bytes => JailEnding::WroteTooMuch,
            _ if cpu > limits.cpu => JailEnding::OutOfCpu,
            _ if status.success() => JailEnding::Succeeded,
            _ if family::was_killed(status) => JailEnding::Killed(status),
            _ => JailEnding::Failed(status),
        };
        let mut printed = Vec::new();
        printing.rewind()?;
        printing.take(KEPT_PRINTING_BYTES).read_to_end(&mut printed)?;
        let printed = String::from_utf8_lossy(&printed).into();
        met_full_disk |= family::is_full(self.scratch);
        let met_oom_killer = system::oom_kills() != oom_kills;
        Ok(Jailed { ending, cpu, printed, met_full_disk, met_oom_killer })
    }

    /// Waits until the leader has ended, or a limit is passed, and calls `look` all the while.
    fn watch(
        &self,
        leader: ProcessId,
        printing: &File,
        mut look: impl FnMut(),
    ) -> io::Result<Option<JailEnding>> {
        let start = Instant::now();
        let mut counted = start;
        while !leader.has_ended()? {
            look();
            if counted.elapsed() >= BETWEEN_COUNTS {
                counted = Instant::now();
                let (usage, limits) = (system::usage_of_group(leader), self.limits);
                let overruns = [
                    (usage.cpu > limits.cpu, JailEnding::OutOfCpu),
                    (usage.memory_bytes > limits.memory_bytes, JailEnding::OutOfMemory),
                    (usage.processes > limits.processes, JailEnding::TooManyProcesses),
                    (self.written(printing) >= limits.written_bytes, JailEnding::WroteTooMuch),
                    (start.elapsed() > limits.wall, JailEnding::OutOfTime),
                ];
                if let Some((_, overrun)) = overruns.into_iter().find(|(is_over, _)| *is_over) {
                    return Ok(Some(overrun));
                }
            }
            thread::sleep(BETWEEN_LOOKS);
        }
        Ok(None)
    }

    fn written(&self, printing: &File) -> u64 {
        // Files come and go while the program runs.
        let items = WalkDir::new(self.scratch).into_iter().flatten();
        let found = items.filter_map(|item| item.metadata().ok()).chain(printing.metadata().ok());
        found.filter(|metadata| !metadata.is_dir()).map(|metadata| metadata.len()).sum()
    }
}
