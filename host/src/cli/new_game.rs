use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::console::Console;
use crate::build::Template;
use crate::kit;
use crate::languages;

/// Write a small working game, to turn into your course's own
#[derive(Debug, Args)]
#[command(after_help = "Examples:\n  joust new-game coins\n  joust new-game dice --lang python")]
pub struct NewGame {
    /// The game's folder, which also names it; no file in it is ever overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The language
    #[arg(long, value_name = "LANG", default_value = "rust", value_parser = language_of_a_game())]
    lang: Template,
}

impl NewGame {
    pub fn execute(&self, console: &mut Console) -> Result<()> {
        console.show(&kit::write_game(&self.lang, &self.folder)?)
    }
}

fn language_of_a_game() -> impl TypedValueParser<Value = Template> {
    let able = languages::templates().iter().filter(|template| template.game.is_some());
    PossibleValuesParser::new(able.filter_map(Template::to_possible_value))
        .try_map(|name| Template::from_str(&name, false))
}
