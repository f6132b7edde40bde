use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use anstyle::AnsiColor;
use anyhow::Result;
use clap::{Args, value_parser};
use serde::Serialize;

use super::console::Console;
use super::game_argument::GameArgument;
use super::options::{PlayOptions, Trust};
use super::status::Status;
use crate::assessment::check::{Step, check};
use crate::assessment::game_check::check_game;
use crate::entry::Candidate;
use crate::model::{EntryId, GameRef, Seed};
use crate::worker::Capture;

/// Check, step by step, that an entry or a course's own game is ready for a competition
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  joust check mineopoly digger
  joust check coins                try a game of your own")]
pub struct Check {
    #[command(flatten)]
    game: GameArgument,
    /// A project's folder, a library, or a built-in's name [default: try the game itself]
    entry: Option<PathBuf>,
    /// How many random games try the game itself [default: 1000, or fewer if they are long]
    #[arg(long, value_name = "N", conflicts_with = "entry", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    #[command(flatten)]
    play: PlayOptions,
}

#[derive(Serialize)]
struct Checked {
    #[serde(flatten)]
    subject: Subject,
    passed: bool,
    seed: Seed,
    steps: Vec<Step>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Subject {
    Entry(EntryId),
    Game(GameRef),
}

impl Check {
    pub fn execute(&self, console: &mut Console) -> Result<Status> {
        let game = self.game.open(&self.play.builds())?;
        let seed = self.play.seed();
        let (subject, steps) = if let Some(entry) = &self.entry {
            self.check_entry(game, entry, seed)?
        } else {
            self.play.warn_of_jobs("a game is tried without any entry");
            if self.play.sets_limits() {
                log::warn!("limits have no effect, since a game is tried without any entry");
            }
            (Subject::Game(game), check_game(game, seed, self.games)?)
        };
        let passed = steps.iter().all(|step| step.passed);
        console.show(&Checked { subject, passed, seed, steps })?;
        Ok(if passed { Status::Done } else { Status::EntryFailed })
    }

    fn check_entry(&self, game: GameRef, entry: &Path, seed: Seed) -> Result<(Subject, Vec<Step>)> {
        let capture = Capture { output_bytes: 1 << 10, peak_memory: true, ..Capture::default() };
        let arena = self.play.arena(game, game.limits, Trust::default(), capture)?;
        let [candidate] = Candidate::each(game, [entry])?;
        let steps = check(&arena, &candidate, seed)?;
        Ok((Subject::Entry(candidate.id), steps))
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
        let name = match &self.subject {
            Subject::Entry(id) => id,
            Subject::Game(game) => game.name,
        };
        writeln!(f, "\n{name} {conclusion} (seed {}).", self.seed)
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
