//! Finds the user's Python.

use std::env;
use std::ffi::OsStr;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::build::tools::{self, Lookup};
use crate::model::HostError;

/// The variable that names the interpreter.
const CHOSEN: &str = "JOUST_PYTHON";
const OLDEST: [u32; 2] = [3, 10];
const REMEDY: &str = "install Python 3.10 or later (apt install python3, dnf install python3, or \
    from python.org), and put it on the PATH or set JOUST_PYTHON to it";

/// All that an interpreter's environment must have, for the same games on every machine.
pub const ENVIRONMENT: [(&str, &str); 6] = [
    ("PYTHONHASHSEED", "0"),
    ("PYTHONUTF8", "1"),
    ("TZ", "UTC0"),
    // A library would otherwise wait for threads that a copy of its process does not have.
    ("OPENBLAS_NUM_THREADS", "1"),
    ("OMP_NUM_THREADS", "1"),
    ("MKL_NUM_THREADS", "1"),
];

/// An installed CPython, as it describes itself.
#[derive(Debug, Deserialize)]
pub struct Interpreter {
    /// Its program. That of a virtual environment is a link, which must not be followed.
    pub executable: PathBuf,
    implementation: String,
    /// Such as `3.11.2`.
    pub version: String,
    /// The first two numbers of that.
    pub(super) feature: [u32; 2],
    /// The version with the date and the compiler of its build.
    pub(super) build: String,
    /// The folders of its environment and of its installation.
    prefixes: [PathBuf; 2],
}

impl Interpreter {
    /// The one that `JOUST_PYTHON` names, or else that of the active virtual environment, or else
    /// the first on the `PATH` that will do.
    pub fn get() -> Result<&'static Self, HostError> {
        static INTERPRETER: LazyLock<Lookup<Interpreter>> = LazyLock::new(Lookup::default);
        INTERPRETER
            .get(|| Self::find().map_err(|why| format!("Python is needed, and {why}; {REMEDY}")))
    }

    /// A command that runs it as the user would, with all their packages, outside any project.
    pub fn command(&self) -> Command {
        let mut command = tools::outside_any_project(&self.executable);
        command.envs(ENVIRONMENT).arg("-B");
        command
    }

    /// What it must be able to read to start, and to import the standard library.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let parts = ["bin", "lib", "lib64", "pyvenv.cfg"];
        let inside = self.prefixes.iter().flat_map(|prefix| parts.map(|part| prefix.join(part)));
        inside.chain([self.executable.clone()]).collect()
    }

    fn find() -> Result<Self, String> {
        let set = |name| env::var_os(name).filter(|value| !value.is_empty());
        if let Some(chosen) = set(CHOSEN) {
            let program = match chosen.to_str().filter(|name| is_bare(name)) {
                Some(name) => program_on_path(name),
                None => path::absolute(&chosen).ok(),
            };
            let missing = || format!("`{}` is not on the PATH", chosen.display());
            let found = program.ok_or_else(missing).and_then(|program| Self::at(&program));
            return found.map_err(|why| format!("for {CHOSEN}, {why}"));
        }
        let in_environment = set("VIRTUAL_ENV").into_iter().flat_map(|folder| {
            ["bin/python", "Scripts/python.exe"].map(|program| Path::new(&folder).join(program))
        });
        let on_path = ["python3", "python", "py"].into_iter().filter_map(program_on_path);
        let mut first_problem = None;
        for program in
            in_environment.filter(|path| path.is_absolute() && path.is_file()).chain(on_path)
        {
            match Self::at(&program) {
                Ok(interpreter) => return Ok(interpreter),
                Err(why) => _ = first_problem.get_or_insert(why),
            }
        }
        Err(first_problem.unwrap_or_else(|| "`python3` is not on the PATH".into()))
    }

    fn at(program: &Path) -> Result<Self, String> {
        let printed = tools::ask(program, &["-c", include_str!("tools/describe.py")])?;
        // A site's start-up file may print first.
        let found: Self = serde_json::from_str(printed.lines().last().unwrap_or_default())
            .map_err(|_| format!("{} is no Python", program.display()))?;
        let Self { implementation, version, feature, .. } = &found;
        if implementation != "CPython" || *feature < OLDEST {
            return Err(format!("{} is {implementation} {version}", program.display()));
        }
        Ok(found)
    }
}

fn is_bare(name: &str) -> bool {
    Path::new(name).file_name() == Some(OsStr::new(name))
}

fn program_on_path(name: &str) -> Option<PathBuf> {
    tools::on_path(name.trim_end_matches(".exe"))
}
