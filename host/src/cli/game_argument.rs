//! How a command line names a game.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::builder::{PathBufValueParser, PossibleValue, TypedValueParser};
use clap::{Arg, Args, Command};

use crate::build::BuildSettings;
use crate::games::{self, versioned};
use crate::languages::open_game;
use crate::model::GameRef;
use crate::store::RunLog;

/// The first argument of most commands.
#[derive(Debug, Args)]
pub struct GameArgument {
    /// The game: mineopoly, musketeers, or the path of a course's own
    #[arg(value_parser = NameOrPath, hide_possible_values = true)]
    game: PathBuf,
}

impl GameArgument {
    /// The game, which is built first if it is a project.
    pub fn open(&self, builds: &BuildSettings) -> Result<GameRef> {
        Ok(open_game(&self.game, builds)?)
    }
}

/// The flag of the commands that learn their game from a stored file, which can never make them run code.
#[derive(Debug, Args)]
pub struct RulesOption {
    /// For a course's own game: its path, without which its games cannot be played through
    #[arg(long, value_name = "GAME")]
    rules: Option<PathBuf>,
}

impl RulesOption {
    /// Loads the game, which must be the one that `stored` is about. This comes before that is read.
    pub fn load_for(&self, stored: &Path, builds: &BuildSettings) -> Result<()> {
        let Some(path) = &self.rules else { return Ok(()) };
        let named = open_game(path, builds)?;
        let file = if stored.is_dir() { RunLog::path_in(stored) } else { stored.into() };
        // Whoever reads the file next says what is wrong with one that names no game.
        let Some(its_own) = versioned::game_of(&file) else { return Ok(()) };
        ensure!(
            its_own == named,
            "{}: this was played under {}, but {} is {}; name the game as it was then",
            stored.display(),
            its_own.full_name(),
            path.display(),
            named.full_name()
        );
        Ok(())
    }
}

/// Takes any path, and offers the bundled games to a shell that completes.
#[derive(Clone)]
struct NameOrPath;

impl TypedValueParser for NameOrPath {
    type Value = PathBuf;

    fn parse_ref(
        &self,
        command: &Command,
        argument: Option<&Arg>,
        value: &OsStr,
    ) -> Result<PathBuf, clap::Error> {
        PathBufValueParser::new().parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(
            games::all().iter().map(|game| PossibleValue::new(game.name).help(game.title)),
        ))
    }
}
