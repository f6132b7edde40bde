//! From what the user gives as GAME to a game. This is the only way in for a game's code.

use std::path::Path;

use super::files::read_artifact;
use super::registry::builder;
use super::{native, python};
use crate::build::BuildSettings;
use crate::games::{self, loaded};
use crate::model::{GameRef, HostError, Revision, Unfit};
use crate::os::{self, JailKind};
use crate::support::files::{self, FileError, InFile};

/// The bundled game of this name, or else the game in this project's folder or file.
pub fn open_game(argument: &Path, builds: &BuildSettings) -> Result<GameRef, HostError> {
    let bundled = games::all();
    if let Some(&game) = bundled.iter().find(|game| argument.as_os_str() == game.name) {
        return Ok(game);
    }
    let metadata = argument.metadata().map_err(|error| {
        let names: Vec<_> = bundled.iter().map(ToString::to_string).collect();
        let advice = format!("give {}, or the path of a course's own game", names.join(", "));
        FileError::new(argument, format!("this is no game ({error}); {advice}"))
    })?;
    let game = if let Some(game) = python::game::open(argument)? {
        game
    } else if metadata.is_dir() {
        open_project(argument, builds)?
    } else {
        open_library(argument, argument, None)?
    };
    if bundled.iter().any(|other| other.name == game.name) {
        let cause = format!("Joust has a game called {game} already; give this one another name");
        return Err(FileError::new(argument, cause).into());
    }
    Ok(game)
}

fn open_project(folder: &Path, builds: &BuildSettings) -> Result<GameRef, HostError> {
    // The game itself is about to run with all of the user's rights.
    let jail = if os::jail_support().is_ok() { builds.jail } else { JailKind::None };
    let builder = builder(BuildSettings { jail, ..builds.clone() });
    let build = builder.build(loaded::stand_in(), folder)?;
    let library = build.artifact.map_err(|unfit| refusal(folder, &unfit))?;
    // Another compiler or Joust makes the same game, so only its sources count.
    let revision = build.identity.map(|identity| Revision::new(&identity.code.hex(32)));
    open_library(folder, &library, revision)
}

fn open_library(
    named: &Path,
    library: &Path,
    revision: Option<Revision>,
) -> Result<GameRef, HostError> {
    let bytes = match read_artifact(library, true) {
        Ok(bytes) => bytes,
        Err(blame) => return Err(refusal(named, &blame.of_entry()?).into()),
    };
    native::linkage_of(&bytes).map_err(|unfit| refusal(named, &unfit))?;
    if !loaded::is_game_library(&bytes) {
        let cause = "this is no game, since it has no `export_game!` line. If it is an entry, name \
                     its game first";
        return Err(FileError::new(named, cause).into());
    }
    // What plays must be what was hashed, even if the file is built again meanwhile.
    let folder = tempfile::tempdir().in_file(&std::env::temp_dir())?;
    let copy = folder.path().join(library.file_name().unwrap_or_default());
    files::write(&copy, &bytes)?;
    let (facts, rules) = loaded::load_library(&copy).in_file(named)?;
    let revision = revision.unwrap_or_else(|| Revision::of_file(&bytes));
    Ok(loaded::add(&facts, revision, named, rules).in_file(named)?)
}

fn refusal(path: &Path, unfit: &Unfit) -> FileError {
    let cause = match unfit {
        Unfit::NoProject | Unfit::ForeignSource(_) => {
            "this folder holds no game's project; `joust new-game` writes one".into()
        }
        Unfit::NotALibrary => "this is no game's library; name its project's folder".into(),
        Unfit::UnlistedCrate { wanted, .. } | Unfit::OwnCrate(wanted) => format!(
            "Joust does not build a game that depends on {wanted}; build it with `cargo build \
             --release`, and name its library"
        ),
        _ => unfit.in_full().trim_end().to_owned(),
    };
    FileError::new(path, cause)
}
