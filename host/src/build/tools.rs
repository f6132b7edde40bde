//! Finding compilers, and the files that they need.

use std::env::{self, consts::EXE_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use crate::model::HostError;

/// They stand in for a compiler, and need a cache or a network that the jail does not have.
const WRAPPERS: [&str; 4] = ["ccache", "sccache", "distcc", "icecc"];

/// The parts of an installation that hold programs, libraries and headers. The rest of /usr is no
/// toolchain, and /usr/src is where a container often has the class's work.
const PARTS: [&str; 5] = ["bin", "lib", "lib64", "libexec", "include"];

/// A program that is installed.
#[derive(Clone, Debug)]
pub struct Tool {
    /// Its full path.
    pub path: PathBuf,
    /// The first line of its `--version`.
    pub version: String,
}

impl Tool {
    /// The first program of this name on the `PATH`. An error ends with `remedy`.
    pub fn find(name: &str, remedy: &str) -> Result<Self, String> {
        let path = on_path(name).ok_or_else(|| format!("`{name}` is not on the PATH; {remedy}"))?;
        let version = ask(&path, &["--version"]).map_err(|why| format!("{why}; {remedy}"))?;
        Ok(Self { version: version.lines().next().unwrap_or_default().into(), path })
    }

    /// What it must be able to read, beside the [system's files](system_files).
    pub fn files(&self) -> Vec<PathBuf> {
        let real = dunce::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone());
        let mut files = vec![real.clone()];
        if let Some(prefix) =
            real.parent().filter(|bin| bin.ends_with("bin")).and_then(Path::parent)
        {
            files.extend(PARTS.map(|part| prefix.join(part)));
            // Conda's compilers bring a C library of their own.
            files.push(prefix.join(format!("{}-conda-linux-gnu", env::consts::ARCH)));
        }
        files
    }
}

/// Something that is looked for once, when it is first needed.
#[derive(Debug)]
pub struct Lookup<T>(OnceLock<Result<T, HostError>>);

impl<T> Default for Lookup<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T> Lookup<T> {
    /// The part of a toolchain that `find` gave the first time.
    pub fn get(&self, find: impl FnOnce() -> Result<T, String>) -> Result<&T, HostError> {
        self.get_or_make(|| find().map_err(HostError::NoCompiler))
    }

    /// The same for something that can also fail for other reasons than a missing toolchain.
    pub fn get_or_make(
        &self,
        make: impl FnOnce() -> Result<T, HostError>,
    ) -> Result<&T, HostError> {
        self.0.get_or_init(make).as_ref().map_err(|error| match error {
            HostError::NoCompiler(why) => HostError::NoCompiler(why.clone()),
            HostError::Build(why) => HostError::Build(why.clone()),
            other => HostError::Build(other.to_string()),
        })
    }
}

/// What every program needs to start, and every compiler to link.
pub fn system_files() -> Vec<PathBuf> {
    let parts =
        ["/", "/usr"].into_iter().flat_map(|top| PARTS.map(|part| Path::new(top).join(part)));
    let others = ["/usr/local/include", "/usr/local/lib", "/etc/ld.so.cache", "/etc/ld.so.conf"];
    parts.chain(others.map(PathBuf::from)).collect()
}

/// A relative folder on the `PATH` could be a student's, so it is passed over.
pub fn on_path(name: &str) -> Option<PathBuf> {
    let is_wrapper = |path: &Path| {
        dunce::canonicalize(path)
            .is_ok_and(|real| WRAPPERS.iter().any(|wrapper| real.ends_with(wrapper)))
    };
    env::split_paths(&env::var_os("PATH")?)
        .filter(|folder| folder.is_absolute())
        .map(|folder| folder.join(format!("{name}{EXE_SUFFIX}")))
        .find(|path| path.is_file() && !is_wrapper(path))
}

/// A command that no project can configure: rustup and Cargo obey files in the current folder.
pub fn outside_any_project(program: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir("/").stdin(Stdio::null());
    command
}

/// What a program prints about itself.
pub fn ask(program: &Path, arguments: &[&str]) -> Result<String, String> {
    let broken = |why: &str| format!("{} does not work ({})", program.display(), why.trim());
    let output = outside_any_project(program).args(arguments).env("LC_ALL", "C").output();
    let output = output.map_err(|error| broken(&error.to_string()))?;
    if !output.status.success() {
        return Err(broken(&String::from_utf8_lossy(&output.stderr)));
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim().into())
}
