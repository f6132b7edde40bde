use std::path::{self, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::autograder::{self, Outcome, Settings};
use crate::support::files;

/// Grade one submission, as the scripts of an autograder do
#[derive(Debug, Args)]
#[command(
    hide = true,
    after_help = "Example:\n  joust autograde /autograder/source /autograder/submission results.json"
)]
pub struct Autograde {
    /// The unpacked zip
    source: PathBuf,
    /// The student's files
    submission: PathBuf,
    /// Where the result goes
    results: PathBuf,
    /// Play one game of each part, take as long as that needs, and fail unless all were played cleanly
    #[arg(long)]
    rehearse: bool,
}

impl Autograde {
    pub fn execute(&self) -> Result<()> {
        let (game, mut settings) = Settings::read(&self.source.join("autograder.json"))?;
        if self.rehearse {
            (settings.games, settings.time_budget) = (1, u32::MAX);
        }
        let (source, submission) =
            (path::absolute(&self.source)?, path::absolute(&self.submission)?);
        let outcome = autograder::grade(game, &settings, &source, &submission);
        let results = autograder::results(game, &outcome, &settings);
        files::write(&self.results, format!("{results:#}\n")).context("cannot leave the result")?;
        let is_clean = matches!(&outcome, Outcome::Graded(grade)
            if grade.parts.iter().all(|result| result.played.faults == 0));
        ensure!(is_clean || !self.rehearse, "a faultless entry cannot be graded here");
        Ok(())
    }
}
