//! One build's folders, and the jail in which its compilers run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::cache::{self, ROOM_FOR_A_BUILD};
use super::{BuildSettings, Sources, diagnostics, tools};
use crate::model::{Blame, HostError, Unfit};
use crate::os::{self, Jail, JailEnding, JailKind, JailLimits, Jailed};
use crate::support::text::{Label, printable};

const LONGEST_LOG: usize = 256 << 10;

/// How every compiler ends when it has found errors in the code.
const FOUND_ERRORS: i32 = 1;

/// All that a compiler inherits: where its helpers and their libraries are, and Apple's SDK.
const INHERITED: [&str; 4] = ["PATH", "LD_LIBRARY_PATH", "SDKROOT", "DEVELOPER_DIR"];

/// A compiler to run. It starts in the copy of the sources, so their paths are relative.
#[derive(Debug, Default)]
pub struct Step {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    /// More variables for its environment.
    pub environment: Vec<(OsString, OsString)>,
    /// What it may read beside the sources and the system's programs, libraries and headers.
    pub readable: Vec<PathBuf>,
}

/// Something that Joust saw for itself, and that can make a faultless project fail.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum MachineProblem {
    #[error("the disk was full; make room")]
    FullDisk,
    #[error(
        "the disk has less room than the {} MiB that a build may need; make room, or set JOUST_CACHE",
        ROOM_FOR_A_BUILD >> 20
    )]
    LittleRoom,
    #[error("the machine ran out of memory; give it more, or lower --jobs")]
    OutOfMemory,
    #[error("the machine was too busy to give it its CPU time; try again, or lower --jobs")]
    Busy,
    #[error("Joust was started under a `ulimit` too low for a compiler; lift that hard limit")]
    LowLimits,
    #[error("the compiler crashed; try another version")]
    Crash,
    #[error("the compiler left a damaged file; check the disk and the compiler")]
    DamagedResult,
}

#[derive(Debug)]
pub struct BuildEnv {
    source: PathBuf,
    out: PathBuf,
    jail: JailKind,
    limits: JailLimits,
    /// The steps share one limit of CPU time.
    left: JailLimits,
    pub(super) log: String,
    pub(super) problem: Option<MachineProblem>,
}

impl BuildEnv {
    /// One in the empty folder `draft`, with a copy of the sources.
    pub(super) fn new(
        draft: &Path,
        sources: &Sources,
        settings: &BuildSettings,
    ) -> Result<Self, HostError> {
        let [source, out] = ["source", "out"].map(|name| draft.join(name));
        for folder in [&source, &out] {
            fs::create_dir(folder).map_err(cache::unusable(folder))?;
        }
        sources.write_to(&source)?;
        let (jail, limits) = (settings.jail, settings.limits());
        Ok(Self { source, out, jail, limits, left: limits, log: String::new(), problem: None })
    }

    /// The copy of the sources, which compilers can only read.
    pub fn source(&self) -> &Path {
        &self.source
    }

    /// The one folder that compilers can write to.
    pub fn out(&self) -> &Path {
        &self.out
    }

    /// Adds a line of Joust's own to the log.
    pub fn note(&mut self, text: &str) {
        self.record(&format!("note: {text}\n"));
    }

    /// Runs a compiler, which must succeed.
    pub fn run(&mut self, step: Step) -> Result<(), Blame<Unfit>> {
        let Jailed { ending, cpu, printed, met_full_disk, met_oom_killer } =
            self.run_jailed(step)?;
        self.left.cpu = self.left.cpu.saturating_sub(cpu);
        let printed = self.without_own_paths(&printed);
        self.record(&printed);
        let written = format!("{} MiB of output", self.limits.written_bytes >> 20);
        let shortages = [
            (met_full_disk, MachineProblem::FullDisk),
            (met_oom_killer, MachineProblem::OutOfMemory),
            (os::is_under_lower_limits(self.limits), MachineProblem::LowLimits),
        ];
        let shortage = shortages.into_iter().find_map(|(is_so, problem)| is_so.then_some(problem));
        let limit = match ending {
            JailEnding::Succeeded => return Ok(()),
            JailEnding::Failed(_) if diagnostics::tells_of_huge_file(&printed) => {
                self.problem = shortage;
                written
            }
            JailEnding::Failed(status) => {
                let has_crashed = status.code() != Some(FOUND_ERRORS);
                self.problem = shortage.or(has_crashed.then_some(MachineProblem::Crash));
                let silent = printed.trim().is_empty();
                let printed =
                    if silent { format!("the compiler ended with {status}") } else { printed };
                return Err(diagnostics::first_errors(&printed).into());
            }
            JailEnding::Killed(status) => {
                return Err(HostError::Build(format!(
                    "a compiler was ended from outside ({status}); is the machine out of memory, or the job out of time?"
                ))
                .into());
            }
            JailEnding::OutOfCpu => format!("{} s of CPU time", self.limits.cpu.as_secs_f64()),
            JailEnding::OutOfTime => {
                self.problem = Some(MachineProblem::Busy);
                format!("{} s by the clock", self.limits.wall.as_secs())
            }
            JailEnding::OutOfMemory => format!("{} MiB of memory", self.limits.memory_bytes >> 20),
            JailEnding::TooManyProcesses => format!("{} processes", self.limits.processes),
            JailEnding::WroteTooMuch => written,
        };
        let unfit = Unfit::BuildOverLimit(Label::new(&limit));
        self.note(&unfit.to_string());
        Err(unfit.into())
    }

    fn run_jailed(&self, step: Step) -> Result<Jailed, HostError> {
        let Step { program, arguments, mut environment, mut readable } = step;
        readable.extend(tools::system_files());
        readable.push(self.source.clone());
        let inherited = INHERITED.iter().filter_map(|name| Some((name.into(), env::var_os(name)?)));
        environment.extend(inherited);
        environment.extend(["HOME", "TMPDIR"].map(|name| (name.into(), self.out.clone().into())));
        // The second fixes `__DATE__` and `__TIME__`.
        let fixed = [("LC_ALL", "C"), ("SOURCE_DATE_EPOCH", "0")];
        environment.splice(..0, fixed.map(|(name, value)| (name.into(), value.into())));
        let jail = Jail {
            program: &program,
            arguments: &arguments,
            environment: &environment,
            folder: &self.source,
            readable: &readable,
            scratch: &self.out,
            limits: self.left,
            kind: self.jail,
        };
        jail.run()
            .map_err(|error| HostError::Build(format!("cannot run {}: {error}", program.display())))
    }

    fn without_own_paths(&self, printed: &str) -> String {
        let mut text = printed.to_owned();
        for folder in [&self.source, &self.out] {
            let folder = folder.to_string_lossy();
            text = text.replace(&format!("{folder}/"), "").replace(&*folder, ".");
        }
        text
    }

    fn record(&mut self, text: &str) {
        let text = printable(&text.replace("\r\n", "\n"));
        self.log += &text[..text.floor_char_boundary(LONGEST_LOG.saturating_sub(self.log.len()))];
    }
}
