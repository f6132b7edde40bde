use std::fs;
use std::io::{Seek, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::{binary, json_lines, library};

/// Judging a whole game of Three Musketeers would cost each command seconds.
const NO_SOLVE: [(&str, &str); 1] = [("JOUST_NO_SOLVE", "1")];

/// A folder of a test's own, in which it runs `joust`.
pub struct Scratch(TempDir);

impl Default for Scratch {
    fn default() -> Self {
        // Some tests run as another user.
        let folder = TempDir::new().unwrap();
        fs::set_permissions(&folder, fs::Permissions::from_mode(0o777)).unwrap();
        Self(folder)
    }
}

impl Scratch {
    /// The full path of a file in it.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and the folders above it.
    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// A text file's contents.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// Copies in a library that the workspace builds.
    pub fn copy_library(&self, built: &str, name: &str) {
        self.write(name, fs::read(library(built)).unwrap());
    }

    /// `joust` with the words of `line` as its arguments, not yet started.
    pub fn command(&self, line: &str) -> Command {
        let mut command = self.program(binary());
        command.args(line.split_whitespace());
        command
    }

    /// Runs `joust` with the words of `line`.
    pub fn joust(&self, line: &str) -> Ran {
        Ran::from(&mut self.command(line))
    }

    /// Runs `script` in a shell in which `joust` is the binary.
    pub fn shell(&self, script: &str) -> Ran {
        let script = format!("joust() {{ \"$0\" \"$@\"; }}; {script}");
        Ran::from(self.program("sh".as_ref()).args(["-c", &script]).arg(binary()))
    }

    /// The same, while `folder` is a disk of its own with only so much room left.
    pub fn shell_on_small_disk(&self, folder: &str, spare_kib: u32, script: &str) -> Ran {
        let script = format!(
            r#"joust() {{ "$0" "$@"; }}
            set -e; mkdir -p {folder}; mv {folder} .outside; mkdir {folder}
            mount -t tmpfs none {folder}; cp -a .outside/. {folder}; rm -rf .outside
            mount -o remount,size=$(($(du -sk {folder} | cut -f1) + {spare_kib}))k {folder}
            set +e; ({script}); status=$?; set -e
            cp -a {folder} .outside; umount {folder}; rmdir {folder}; mv .outside {folder}; exit $status"#
        );
        Ran::from(
            self.program("unshare".as_ref()).args(["-Urm", "sh", "-c", &script]).arg(binary()),
        )
    }

    /// Runs `joust` with `input` as its standard input.
    pub fn joust_with_input(&self, line: &str, input: &str) -> Ran {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_bytes()).and_then(|()| file.rewind()).unwrap();
        Ran::from(self.command(line).stdin(file))
    }

    /// Runs a command with `--json`, which must succeed, and gives its one value.
    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        self.joust(&format!("{line} --json")).exits(0).json()
    }

    /// A program that starts here, without the user's own settings.
    fn program(&self, path: &Path) -> Command {
        let mut command = Command::new(path);
        command.current_dir(&self.0).envs(shared_builds()).envs(NO_SOLVE);
        command.env("XDG_CONFIG_HOME", self.path(".config"));
        for name in ["JOUST_UNCONFINED", "JOUST_UNCONFINED_BUILDS", "RUST_LOG", "CLICOLOR_FORCE"] {
            command.env_remove(name);
        }
        command
    }
}

/// Variables that give all tests one cache of builds, and that make Cargo compile the API's
/// dependencies once, and quickly, for that cache and for every entry that a test builds with Cargo.
pub fn shared_builds() -> [(&'static str, PathBuf); 3] {
    let folder = binary().ancestors().nth(2).unwrap().join("tmp");
    [
        ("JOUST_CACHE", folder.join("cache")),
        ("CARGO_BUILD_BUILD_DIR", folder.join("entries")),
        ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "1".into()),
    ]
}

/// A command that has ended.
#[derive(Debug)]
pub struct Ran {
    /// Its exit status, unless a signal ended it.
    pub status: Option<i32>,
    /// Its standard output.
    pub out: String,
    /// Its standard error.
    pub err: String,
}

impl From<&mut Command> for Ran {
    fn from(command: &mut Command) -> Self {
        let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let [out, err] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Self { status: output.status.code(), out, err }
    }
}

#[expect(clippy::return_self_not_must_use, reason = "an assertion may end a chain")]
impl Ran {
    /// Asserts the exit status.
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{}\n{}", self.out, self.err);
        self
    }

    /// Asserts that standard output holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.out.contains(text), "no {text:?} in:\n{}\n{}", self.out, self.err);
        self
    }

    /// Asserts status 2, with `text` in the message.
    #[track_caller]
    pub fn refuses(self, text: &str) -> Self {
        assert!(self.err.contains(text), "no {text:?} in:\n{}\n{}", self.err, self.out);
        self.exits(2)
    }

    /// Standard output as lines of JSON.
    pub fn json_lines(&self) -> Vec<Value> {
        json_lines(&self.out)
    }

    /// Standard output as one value.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out)
            .unwrap_or_else(|error| panic!("{error}:\n{}\n{}", self.out, self.err))
    }
}
