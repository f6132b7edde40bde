//! One build's folders, and the jail in which its compilers run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::cache;
use super::{Builder, Recipe, diagnostics, tools};
use crate::entry::LARGEST_LIBRARY;
use crate::model::{Blame, HostError, Unfit};
use crate::os::{self, Jail, JailEnding, JailKind, JailLimits, Jailed};
use crate::support::text::{Label, printable};

const LONGEST_LOG: usize = 256 << 10;

/// The most that a build may write.
pub const ROOM_FOR_A_BUILD: u64 = 256 << 20;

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

/// What came of carrying out a recipe.
#[derive(Debug)]
pub struct Attempt {
    /// The artifact's bytes.
    pub made: Result<Vec<u8>, Unfit>,
    pub log: String,
    /// What else than the project may have made it fail.
    pub mishap: Option<Mishap>,
}

/// Something that Joust saw for itself, and that can make a faultless project fail.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Mishap {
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
    #[error("the compiler crashed; try another version, or give the `score` in a [[decision]]")]
    Crash,
    #[error("the compiler left a damaged file; check the disk and the compiler")]
    DamagedResult,
}

#[derive(Debug)]
pub struct Workshop {
    source: PathBuf,
    out: PathBuf,
    jail: JailKind,
    limits: JailLimits,
    /// The steps share one limit of CPU time.
    left: JailLimits,
    log: String,
    mishap: Option<Mishap>,
}

impl Workshop {
    /// Carries out the recipe in a new folder under `place`.
    pub(super) fn attempt(
        recipe: &Recipe,
        builder: &Builder,
        place: &Path,
    ) -> Result<Attempt, HostError> {
        let draft = cache::draft_in(place)?;
        let [source, out] = ["source", "out"].map(|name| draft.path().join(name));
        for folder in [&source, &out] {
            fs::create_dir(folder).map_err(cache::unusable(folder))?;
        }
        recipe.sources.write_to(&source)?;
        let (jail, limits) = (builder.settings.jail, builder.limits());
        let log = String::new();
        let mut workshop = Self { source, out, jail, limits, left: limits, log, mishap: None };
        let made = match (recipe.compile)(&mut workshop) {
            Ok(()) => {
                let artifact = workshop.out.join(recipe.artifact);
                let bytes = fs::read(&artifact).map_err(cache::unusable(&artifact))?;
                if bytes.len() as u64 > LARGEST_LIBRARY {
                    let limit = format!("{} MiB for its result", LARGEST_LIBRARY >> 20);
                    Err(Unfit::BuildOverLimit(Label::new(&limit)))
                } else if cache::is_whole(&artifact, &bytes) {
                    Ok(bytes)
                } else {
                    Err(Unfit::Damaged)
                }
            }
            Err(blame) => Err(blame.of_entry()?),
        };
        let is_damaged = matches!(made, Err(Unfit::Damaged | Unfit::NotAJar));
        let mishap = workshop.mishap.or(is_damaged.then_some(Mishap::DamagedResult));
        Ok(Attempt { made, log: workshop.log, mishap })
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
    pub(super) fn run(&mut self, step: Step) -> Result<(), Blame<Unfit>> {
        let Jailed { ending, cpu, printed, met_full_disk, met_oom_killer } =
            self.run_jailed(step)?;
        self.left.cpu = self.left.cpu.saturating_sub(cpu);
        let printed = self.without_own_paths(&printed);
        self.record(&printed);
        let written = format!("{} MiB of output", self.limits.written_bytes >> 20);
        let shortages = [
            (met_full_disk, Mishap::FullDisk),
            (met_oom_killer, Mishap::OutOfMemory),
            (os::is_under_lower_limits(self.limits), Mishap::LowLimits),
        ];
        let shortage = shortages.into_iter().find_map(|(is_so, mishap)| is_so.then_some(mishap));
        let limit = match ending {
            JailEnding::Succeeded => return Ok(()),
            JailEnding::Failed(_) if diagnostics::tells_of_huge_file(&printed) => {
                self.mishap = shortage;
                written
            }
            JailEnding::Failed(status) => {
                let has_crashed = status.code() != Some(FOUND_ERRORS);
                self.mishap = shortage.or(has_crashed.then_some(Mishap::Crash));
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
                self.mishap = Some(Mishap::Busy);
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
