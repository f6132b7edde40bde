use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::console::Console;
use crate::arena::NOTES;
use crate::kit::{Kit, Language, workspace};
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
    lang: Language,
}

impl New {
    pub fn execute(&self, console: &mut Console) -> Result<()> {
        let kit = Kit::new(self.game, self.lang, &self.folder)?;
        kit.write()?;
        if self.lang == Language::Rust {
            self.stay_out_of_workspaces();
        }
        console.show(&kit.guide())
    }

    fn stay_out_of_workspaces(&self) {
        match workspace::stay_out(&self.folder) {
            Ok(manifests) => {
                for manifest in manifests {
                    log::info!(
                        target: NOTES,
                        "added the entry to `exclude` in {}, since an entry is a workspace of its own",
                        manifest.display()
                    );
                }
            }
            Err(error) => {
                log::warn!("{error}; add the entry's folder to its `exclude` list yourself");
            }
        }
    }
}
