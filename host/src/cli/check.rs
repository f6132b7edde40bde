use std::fmt::{self, Display};
use std::path::PathBuf;

use anstyle::AnsiColor;
use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::console::Console;
use super::options::{PlayOptions, Trust};
use super::status::Status;
use crate::assessment::check::{Step, check};
use crate::entry::Candidate;
use crate::model::{EntryId, GameRef, Seed};
use crate::worker::Capture;

/// Check, step by step, that an entry is ready for a competition
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  joust check mineopoly digger")]
pub struct Check {
    /// The game
    game: GameRef,
    /// A project's folder, a library, or a built-in's name
    entry: PathBuf,
    #[command(flatten)]
    play: PlayOptions,
}

#[derive(Serialize)]
struct Checked {
    entry: EntryId,
    passed: bool,
    seed: Seed,
    steps: Vec<Step>,
}

impl Check {
    pub fn execute(&self, console: &mut Console) -> Result<Status> {
        let capture = Capture { output_bytes: 1 << 10, peak_memory: true, ..Capture::default() };
        let arena = self.play.arena(self.game, self.game.limits, Trust::default(), capture)?;
        let [candidate] = Candidate::each(self.game, [&self.entry])?;
        let seed = self.play.seed();
        let steps = check(&arena, &candidate, seed)?;
        let passed = steps.iter().all(|step| step.passed);
        console.show(&Checked { entry: candidate.id, passed, seed, steps })?;
        Ok(if passed { Status::Done } else { Status::EntryFailed })
    }
}

impl Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Step { title, passed, warning, detail, reproduce, .. } in &self.steps {
            let mark = match (passed, warning) {
                (false, _) => Mark::Failed,
                (true, true) => Mark::Warned,
                (true, false) => Mark::Passed,
            };
            writeln!(f, "{mark}  {title}: {detail}")?;
            reproduce.iter().try_for_each(|command| writeln!(f, "      reproduce: {command}"))?;
        }
        let conclusion = match (self.passed, self.steps.iter().any(|step| step.warning)) {
            (false, _) => "is not ready",
            (true, true) => "is ready for a competition, but read the warnings",
            (true, false) => "is ready for a competition",
        };
        writeln!(f, "\n{} {conclusion} (seed {}).", self.entry, self.seed)
    }
}

/// What stands before a line of a checklist.
#[derive(Clone, Copy)]
pub enum Mark {
    Passed,
    Warned,
    Failed,
}

impl Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (word, color) = match self {
            Self::Passed => ("ok", AnsiColor::Green),
            Self::Warned => ("warn", AnsiColor::Yellow),
            Self::Failed => ("FAIL", AnsiColor::Red),
        };
        let style = color.on_default().bold();
        write!(f, "{style}{word:<4}{style:#}")
    }
}
