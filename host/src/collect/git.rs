//! Runs the `git` program so that it asks nothing, runs nothing and ends in time.
//!
//! It only ever sees repositories that Joust made, so no student's configuration is read. The user's
//! own is, for their credentials. Nothing is checked out, so no filter or submodule has a say.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::error::{CollectError, Flaw, Trouble};
use super::tree::LARGEST_SUBMISSION;
use super::url::without_credentials;
use crate::os::{self, ToolLimits};
use crate::support::files::{FileError, InFile};
use crate::support::text::Label;

const MEMORY_BYTES: u64 = 2 << 30;

/// For lists of branches, commits and files.
const LONGEST_LIST: u64 = 32 << 20;

const SETTINGS: [&str; 9] = [
    "core.hooksPath=/dev/null",
    "core.fsmonitor=false",
    "credential.interactive=false",
    "fetch.recurseSubmodules=false",
    // All that is fetched stays one file, whose size is limited.
    "fetch.unpackLimit=1",
    "gc.auto=0",
    "maintenance.auto=false",
    "pack.threads=1",
    "fetch.writeCommitGraph=false",
];

const ENVIRONMENT: [(&str, &str); 7] = [
    ("GIT_ALLOW_PROTOCOL", "https:http:ssh:git:file"),
    ("GIT_TERMINAL_PROMPT", "0"),
    ("GIT_ASKPASS", ""),
    ("SSH_ASKPASS_REQUIRE", "never"),
    ("GCM_INTERACTIVE", "never"),
    ("GIT_NO_REPLACE_OBJECTS", "1"),
    ("LC_ALL", "C"),
];

/// These are set where Joust is run from a hook, and would lead to the hook's repository.
const INHERITED: [&str; 7] = [
    "GIT_WORK_TREE",
    "GIT_COMMON_DIR",
    "GIT_INDEX_FILE",
    "GIT_NAMESPACE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_QUARANTINE_PATH",
];

/// Git, in one bare repository.
pub(super) struct Git<'a> {
    pub folder: PathBuf,
    pub scratch: &'a Path,
    /// For each command.
    pub time_limit: Duration,
}

impl Git<'_> {
    /// What a command prints, which is a list.
    pub fn list<A: AsRef<OsStr>>(&self, arguments: &[A]) -> Result<Vec<u8>, Trouble> {
        let mut list = Vec::new();
        self.run(self.command(arguments), b"", LONGEST_LIST)?
            .read_to_end(&mut list)
            .in_file(self.scratch)?;
        Ok(list)
    }

    /// What a command prints, which may be as large as a submission with a line about each file.
    pub fn stream<A: AsRef<OsStr>>(&self, arguments: &[A], input: &[u8]) -> Result<File, Trouble> {
        self.run(self.command(arguments), input, LARGEST_SUBMISSION + (2 << 20))
    }

    fn command<A: AsRef<OsStr>>(&self, arguments: &[A]) -> Command {
        let mut command = Command::new("git");
        command.env("GIT_DIR", &self.folder).envs(ENVIRONMENT).arg("--bare");
        for name in INHERITED {
            command.env_remove(name);
        }
        command.args(SETTINGS.iter().flat_map(|setting| ["-c", setting])).args(arguments);
        command
    }

    fn run(&self, mut command: Command, input: &[u8], file_bytes: u64) -> Result<File, Trouble> {
        let new_file = || tempfile::tempfile_in(self.scratch).in_file(self.scratch);
        let shared = |file: &File| file.try_clone().in_file(self.scratch);
        let (mut stdin, mut stdout, mut stderr) = (new_file()?, new_file()?, new_file()?);
        stdin.write_all(input).and_then(|()| stdin.rewind()).in_file(self.scratch)?;
        command.stdin(stdin).stdout(shared(&stdout)?).stderr(shared(&stderr)?);
        let limits = ToolLimits { time: self.time_limit, file_bytes, memory_bytes: MEMORY_BYTES };
        let status = os::run_tool(&mut command, limits).map_err(CollectError::Git)?;
        let status = status.ok_or(Flaw::Slow(self.time_limit.as_secs()))?;
        if status.success() {
            stdout.rewind().in_file(self.scratch)?;
            return Ok(stdout);
        }
        if stdout.metadata().in_file(self.scratch)?.len() >= file_bytes {
            return Err(Flaw::TooManyFiles.into());
        }
        let mut complaint = Vec::new();
        stderr
            .rewind()
            .and_then(|()| stderr.take(1 << 16).read_to_end(&mut complaint))
            .in_file(self.scratch)?;
        let complaint = without_credentials(&String::from_utf8_lossy(&complaint));
        // A server's words start with "remote:", and a student's paths are in quotes.
        let is_disk_full = |line: &&str| {
            line.starts_with("fatal: ")
                && (line.ends_with(": No space left on device")
                    || line.ends_with(": Disk quota exceeded"))
        };
        if let Some(line) = complaint.lines().find(is_disk_full) {
            return Err(FileError::new(&self.folder, line).into());
        }
        let first = complaint
            .lines()
            .find(|line| !line.is_empty() && !line.to_lowercase().starts_with("warning:"));
        let first = first
            .map_or_else(|| status.to_string(), |line| line.trim_start_matches("fatal: ").into());
        Err(Flaw::Git(Label::at_most(200, &first)).into())
    }
}
