//! Three Musketeers at the terminal.

mod board_file;
mod command;
mod dialogue;
mod menu;
mod sides;
mod table;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueEnum};
use serde::Serialize;

use self::dialogue::Dialogue;
use self::sides::{GAME, HUMAN, Sides};
use self::table::Table;
use super::console::Console;
use super::options::{self, PlayOptions, Trust};
use super::outputs::Outputs;
use super::position::PositionOptions;
use crate::arena::Entry;
use crate::games::musketeers::Musketeers;
use crate::model::{Outcome, Seed};
use crate::worker::Capture;

/// Play Three Musketeers at the terminal
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  joust play musketeers                        asks who plays
  joust play musketeers --guards perfect       you are the musketeers
  joust play musketeers --musketeers target/release/libathos.so --board saved.txt")]
#[command(mut_arg("jobs", |jobs| jobs.hide(true)))]
#[command(mut_arg("bout_size", |size| size.hide(true)))]
pub struct Play {
    /// The game
    #[arg(value_name = "GAME")]
    _game: PlayableGame,
    /// Who plays the musketeers: human, a project's folder, a library, or a built-in's name
    #[arg(long, value_name = "ENTRY|human")]
    musketeers: Option<PathBuf>,
    /// Who plays the guards; if only one side is given, the other is human
    #[arg(long, value_name = "ENTRY|human")]
    guards: Option<PathBuf>,
    #[command(flatten)]
    position: PositionOptions,
    #[command(flatten)]
    options: PlayOptions,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum PlayableGame {
    /// Three Musketeers
    Musketeers,
}

/// A game's line of JSON. One that was left unfinished has no winner.
#[derive(Serialize)]
struct PlayedJson {
    seed: Seed,
    #[serde(flatten)]
    outcome: Outcome,
}

impl Play {
    pub fn execute(&self, console: &mut Console) -> Result<()> {
        self.options.warn_of_jobs("there is only one game");
        let position = self.position.position()?.unwrap_or_default();
        let start = Musketeers::start(self.options.seed(), position);
        let mut dialogue = Dialogue::new(console);
        let sides = match [&self.musketeers, &self.guards] {
            [None, None] => menu::choose_sides(&mut dialogue)?,
            given => Some(given.map(|side| side.clone().filter(|name| name.as_os_str() != HUMAN))),
        };
        let Some(sides) = sides else { return Ok(()) };

        let entries = self.admit(&sides)?;
        let limits = self.options.limits.or(GAME.limits);
        // The board file is not spared: a player who types its name means to save the game there.
        let outputs = Outputs::sparing(sides.iter().flatten().map(PathBuf::as_path));
        let isolation = self.options.isolation();
        let outcome =
            Table::new(start.clone(), &entries, limits, isolation, outputs, dialogue).play()?;
        if console.json {
            console.json_line(&PlayedJson { seed: start.seed(), outcome })?;
        }
        Ok(())
    }

    fn admit(&self, sides: &Sides<PathBuf>) -> Result<Sides<Entry>> {
        // Two people can play even on a system that has no sandbox.
        if sides.iter().all(Option::is_none) {
            return Ok([None, None]);
        }
        let arena = self.options.arena(GAME, GAME.limits, Trust::default(), Capture::default())?;
        let admit = |name: &Path| options::admit_each(&arena, [name]).map(|[entry]| entry);
        let [musketeers, guards] = sides.each_ref().map(|side| side.as_deref().map(admit));
        Ok([musketeers.transpose()?, guards.transpose()?])
    }
}
