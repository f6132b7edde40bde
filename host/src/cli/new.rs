use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::console::Console;
use crate::build::Template;
use crate::kit;
use crate::model::GameRef;

/// Write a working entry to start from
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  joust new mineopoly digger
  joust new musketeers athos --lang c
  joust new musketeers porthos --lang cpp")]
pub struct New {
    /// The game
    game: GameRef,
    /// The entry's folder, which also names it; no file in it is ever overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The language
    #[arg(long, value_name = "LANG", default_value = "rust")]
    lang: Template,
}

impl New {
    pub fn execute(&self, console: &mut Console) -> Result<()> {
        console.show(&kit::write_entry(self.game, &self.lang, &self.folder)?)
    }
}
