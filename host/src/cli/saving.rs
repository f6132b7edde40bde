//! The flags with which `match` and `replay` save a game.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::{Args, ValueEnum};

use crate::games::Game;
use crate::model::Call;
use crate::store::replay_file::Replay;
use crate::support::files;

/// How much of each entry's printing a saved game keeps.
pub const SAVED_OUTPUT_BYTES: usize = 128 << 10;

#[derive(Debug, Args)]
pub struct SaveOptions {
    /// Save the game as a replay; of several games, game i goes to FILE with -i before its extension
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// The format of --save
    #[arg(long, value_enum, default_value_t, requires = "save")]
    format: Format,
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
enum Format {
    /// Joust's own, with names, printing and faults
    #[default]
    Joust,
    /// The Mine-opoly course's four lines
    Course,
}

impl SaveOptions {
    /// Saves the game if that was asked for. `number` tells it from the others of a series.
    pub fn save<G: Game>(&self, replay: &Replay<G>, number: Option<usize>) -> Result<()> {
        let Some(path) = &self.save else { return Ok(()) };
        let path = number.map_or_else(|| path.clone(), |number| numbered(path, number));
        match self.format {
            Format::Joust => replay.save(&path)?,
            Format::Course => {
                let text = G::course_replay(&replay.record);
                files::write(
                    &path,
                    text.ok_or_else(|| {
                        anyhow!(
                            "the course of {} has no replay format; leave out --format",
                            G::TITLE
                        )
                    })?,
                )?;
                if let Some(fault) = replay
                    .record
                    .outcome
                    .fault
                    .as_ref()
                    .filter(|fault| fault.call != G::CALLS.of(Call::Act))
                {
                    log::warn!(
                        "the course's format cannot hold a failure in {}, so this replay may end differently",
                        fault.call
                    );
                }
            }
        }
        log::info!("saved {}", path.display());
        Ok(())
    }
}

fn numbered(path: &Path, number: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}
