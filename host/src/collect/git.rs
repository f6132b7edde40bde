//! Runs the `git` program so that it asks nothing, runs nothing and ends in time.
//!
//! It only ever sees repositories that Joust made, so no student's configuration is read. The user's
//! own is, for their credentials. Nothing is checked out, so no filter or submodule has a say.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::error::{Attempt, CollectError, SubmissionError};
use super::limits::LARGEST_SUBMISSION;
use super::url::without_credentials;
use crate::os::{self, ToolLimits};
use crate::support::files::{self, FileError, InFile};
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

/// The error of a command that failed on a full disk may be lost with it, and a student can write
/// any words into one. So the disk is tried with this many bytes.
const PROBE_BYTES: usize = 64 << 10;

/// How a repository stores its objects and its branches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Formats {
    pub is_sha256: bool,
    pub is_reftable: bool,
}

impl Formats {
    /// These two facts are all that is taken from a student's configuration.
    pub fn in_config(config: &[u8]) -> Self {
        let text = String::from_utf8_lossy(config).to_lowercase().replace([' ', '\t'], "");
        let has = |setting: &str| text.lines().any(|line| line == setting);
        Self { is_sha256: has("objectformat=sha256"), is_reftable: has("refstorage=reftable") }
    }

    /// Gives a bare repository its folders, and a configuration that says only this.
    pub fn lay_out(self, repository: &Path) -> Result<(), FileError> {
        for name in ["objects", "refs"] {
            files::make_folder(&repository.join(name))?;
        }
        let config = [
            (self != Self::default(), "[core]\nrepositoryformatversion = 1\n[extensions]\n"),
            (self.is_sha256, "objectformat = sha256\n"),
            (self.is_reftable, "refstorage = reftable\n"),
        ];
        let text: String = config.iter().filter(|(is_set, _)| *is_set).map(|it| it.1).collect();
        put(&repository.join("config"), &text)
    }

    /// The same for one that Joust fetches into. It mends one that has lost these files.
    pub fn make(self, repository: &Path) -> Result<(), FileError> {
        self.lay_out(repository)?;
        put(&repository.join("HEAD"), "ref: refs/heads/none\n")
    }
}

fn put(path: &Path, text: &str) -> Result<(), FileError> {
    if fs::read(path).is_ok_and(|there| there == text.as_bytes()) {
        return Ok(());
    }
    fs::write(path, text).in_file(path)
}

/// Git, in one bare repository.
pub(super) struct Git<'a> {
    pub folder: PathBuf,
    pub scratch: &'a Path,
    /// For each command.
    pub time_limit: Duration,
}

impl Git<'_> {
    /// Has git itself make the repository, which fails if it is too old for these formats.
    pub fn init(&self, formats: Formats) -> Attempt<()> {
        let mut words = vec!["init", "--quiet", "--template="];
        words.extend(formats.is_sha256.then_some("--object-format=sha256"));
        words.extend(formats.is_reftable.then_some("--ref-format=reftable"));
        self.list(&words).map(drop)
    }

    /// What a command prints, which is a list.
    pub fn list<A: AsRef<OsStr>>(&self, arguments: &[A]) -> Attempt<Vec<u8>> {
        let mut list = Vec::new();
        self.run(self.command(arguments), b"", LONGEST_LIST)?
            .read_to_end(&mut list)
            .in_file(self.scratch)?;
        Ok(list)
    }

    /// What a command prints, which may be as large as a submission with a line about each file.
    pub fn stream<A: AsRef<OsStr>>(&self, arguments: &[A], input: &[u8]) -> Attempt<File> {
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

    fn run(&self, mut command: Command, input: &[u8], file_bytes: u64) -> Attempt<File> {
        let new_file = || tempfile::tempfile_in(self.scratch).in_file(self.scratch);
        let shared = |file: &File| file.try_clone().in_file(self.scratch);
        let (mut stdin, mut stdout, mut stderr) = (new_file()?, new_file()?, new_file()?);
        stdin.write_all(input).and_then(|()| stdin.rewind()).in_file(self.scratch)?;
        command.stdin(stdin).stdout(shared(&stdout)?).stderr(shared(&stderr)?);
        let limits = ToolLimits { time: self.time_limit, file_bytes, memory_bytes: MEMORY_BYTES };
        let status = os::run_tool(&mut command, limits).map_err(CollectError::Git)?;
        let status = status.ok_or(SubmissionError::Slow(self.time_limit.as_secs()))?;
        if status.success() {
            stdout.rewind().in_file(self.scratch)?;
            return Ok(stdout);
        }
        if stdout.metadata().in_file(self.scratch)?.len() >= file_bytes {
            return Err(SubmissionError::TooManyFiles.into());
        }
        let mut probe = new_file()?;
        let written = probe.write_all(&vec![0xa5; PROBE_BYTES]).and_then(|()| probe.sync_all());
        written
            .map_err(|error| format!("git failed, and nothing can be written here: {error}"))
            .in_file(self.scratch)?;

        let mut complaint = Vec::new();
        stderr
            .rewind()
            .and_then(|()| stderr.take(1 << 16).read_to_end(&mut complaint))
            .in_file(self.scratch)?;
        let complaint = without_credentials(&String::from_utf8_lossy(&complaint));
        // Servers put a banner of signs around their words.
        let mut lines = complaint.lines().map(|line| line.trim_start_matches("remote:").trim());
        let first = lines.find(|line| {
            line.contains(char::is_alphabetic) && !line.to_lowercase().starts_with("warning:")
        });
        let first = first
            .map_or_else(|| status.to_string(), |line| line.trim_start_matches("fatal: ").into());
        Err(SubmissionError::Git(Label::at_most(200, &first)).into())
    }
}
