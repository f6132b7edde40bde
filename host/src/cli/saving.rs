//! The flags with which `match` and `replay` save a game.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::{ArgGroup, Args, ValueEnum};

use super::outputs::Outputs;
use crate::model::{Call, GameRef, Record};
use crate::store::replay_file::Replay;
use crate::support::files::{self, InFile};
use crate::web;
use crate::worker::Capture;

/// How much of each entry's printing a saved game keeps.
const SAVED_OUTPUT_BYTES: usize = 128 << 10;

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("kept").args(["save", "html"]).multiple(true))]
pub struct SaveOptions {
    /// Write a web page that plays the game and needs no other file; several are numbered as by --save
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Save the game as a replay; of several games, game i goes to FILE with -i before its extension
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The format of --save
    #[arg(long, value_enum, default_value_t, requires = "save")]
    format: Format,
    /// Save the entries' printing from this turn on, to read turns that a long game leaves out
    #[arg(long, value_name = "TURN", requires = "kept")]
    output_from: Option<u32>,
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
    /// Whether any file is to be written.
    pub fn saves(&self) -> bool {
        self.save.is_some() || self.html.is_some()
    }

    /// What to keep of a game that may be saved.
    pub fn capture(&self) -> Capture {
        let output_from = self.output_from.unwrap_or(0);
        Capture {
            output_bytes: SAVED_OUTPUT_BYTES,
            output_from,
            drawings: true,
            ..Capture::default()
        }
    }

    /// Whether --output-from was given.
    pub fn chooses_output(&self) -> bool {
        self.output_from.is_some()
    }

    /// Fails if `games` games could not be saved, or should not be.
    pub fn claim(&self, game: GameRef, games: usize, outputs: &mut Outputs) -> Result<()> {
        if matches!(self.format, Format::Course) {
            course_writer(game)?;
            if self.chooses_output() && self.html.is_none() {
                log::warn!(
                    "--output-from has no effect, since the course's format holds no printing"
                );
            }
        }
        for path in self.save.iter().chain(&self.html) {
            outputs.claim(&numbered(path, (games > 1).then_some(0)))?;
            (1..games).try_for_each(|game| outputs.check_harmless(&numbered(path, Some(game))))?;
        }
        Ok(())
    }

    /// Writes the files that were asked for. `number` tells the game from the others of a series,
    /// and its page opens at `turn`.
    pub fn save(&self, replay: &Replay, number: Option<usize>, turn: u32) -> Result<()> {
        if let Some(path) = &self.save {
            self.save_replay(replay, &numbered(path, number))?;
        }
        if let Some(path) = &self.html {
            let path = numbered(path, number);
            files::write(&path, web::replay_page(replay, turn).in_file(&path)?)?;
            log::info!("wrote {}", path.display());
        }
        Ok(())
    }

    fn save_replay(&self, replay: &Replay, path: &Path) -> Result<()> {
        match self.format {
            Format::Joust => replay.save(path)?,
            Format::Course => {
                ensure!(
                    replay.warning.is_none(),
                    "{}: the course's format cannot say that this game is in doubt; leave out --format",
                    path.display()
                );
                files::write(path, course_writer(replay.record.game())?(&replay.record))?;
                if let Some(fault) = &replay.record.outcome.fault
                    && fault.call != replay.record.game().calls.of(Call::Act)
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

fn course_writer(game: GameRef) -> Result<fn(&Record) -> String> {
    crate::games::course_files::writer(game).ok_or_else(|| {
        anyhow!("the course of {} has no replay format; leave out --format", game.title)
    })
}

fn numbered(path: &Path, number: Option<usize>) -> PathBuf {
    let Some(number) = number else { return path.into() };
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}
