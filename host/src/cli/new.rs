use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::console::Console;
use super::game_argument::GameArgument;
use super::options::settings_from_environment;
use crate::build::Template;
use crate::kit;

/// Write a working entry to start from
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  joust new mineopoly digger
  joust new musketeers athos --lang c
  joust new musketeers porthos --lang cpp")]
pub struct New {
    #[command(flatten)]
    game: GameArgument,
    /// The entry's folder, which also names it; no file in it is ever overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The language
    #[arg(long, value_name = "LANG", default_value = "rust")]
    lang: Template,
}

impl New {
    pub fn execute(&self, console: &mut Console) -> Result<()> {
        let game = self.game.open(&settings_from_environment()?.builds)?;
        console.show(&kit::write_entry(game, &self.lang, &self.folder)?)
    }
}
