//! How to build one project, and what comes of trying.

use std::fs;
use std::path::Path;

use super::environment::{BuildEnv, MachineProblem};
use super::{BuildSettings, Sources, cache};
use crate::model::{Blame, HostError, Unfit};
use crate::support::text::Label;

/// The size in bytes beyond which a file that is to play is rejected.
pub const LARGEST_ARTIFACT: u64 = 64 << 20;

/// Runs the compilers, and leaves the artifact in [`BuildEnv::out`].
pub type Compile<'a> = Box<dyn Fn(&mut BuildEnv) -> Result<(), Blame<Unfit>> + 'a>;

/// How to build one project. Its sources, toolchain and options make the revision.
pub struct Recipe<'a> {
    /// All the files that the compiler gets to see.
    pub sources: Sources,
    /// The compiler and the libraries, with their versions, for people to read.
    pub toolchain: String,
    /// All else that decides the result, such as flags. It holds no path of this machine.
    pub options: String,
    /// The name of the file that `compile` makes.
    pub artifact: &'static str,
    /// Whether a compiler wrote all of such a file.
    pub is_whole: fn(&[u8]) -> bool,
    pub compile: Compile<'a>,
    /// The paths and texts of a tiny project that needs the same tools. When a build fails and
    /// this one does too, the machine is to blame.
    pub sample: &'static [(&'static str, &'static str)],
}

/// What came of carrying out a recipe.
#[derive(Debug)]
pub struct Attempt {
    /// The artifact's bytes.
    pub made: Result<Vec<u8>, Unfit>,
    pub log: String,
    /// What else than the project may have made it fail.
    pub problem: Option<MachineProblem>,
}

impl Recipe<'_> {
    /// Carries it out in a new folder under `place`.
    pub(super) fn attempt(
        &self,
        settings: &BuildSettings,
        place: &Path,
    ) -> Result<Attempt, HostError> {
        let draft = cache::draft_in(place)?;
        let mut env = BuildEnv::new(draft.path(), &self.sources, settings)?;
        let made = match (self.compile)(&mut env) {
            Ok(()) => {
                let artifact = env.out().join(self.artifact);
                let bytes = fs::read(&artifact).map_err(cache::unusable(&artifact))?;
                if bytes.len() as u64 > LARGEST_ARTIFACT {
                    let limit = format!("{} MiB for its result", LARGEST_ARTIFACT >> 20);
                    Err(Unfit::BuildOverLimit(Label::new(&limit)))
                } else if (self.is_whole)(&bytes) {
                    Ok(bytes)
                } else {
                    Err(Unfit::Damaged)
                }
            }
            Err(blame) => Err(blame.of_entry()?),
        };
        let is_damaged = made.as_ref().is_err_and(Unfit::is_damage);
        let problem = env.problem.or(is_damaged.then_some(MachineProblem::DamagedResult));
        Ok(Attempt { made, log: env.log, problem })
    }
}
