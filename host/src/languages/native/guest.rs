//! A library or a built-in, inside its worker.

use std::io;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::loading;
use crate::model::{GameRef, TableRef, Unfit};
use crate::os::{self, Library};
use crate::support::text::Label;
use crate::worker::{Guest, Worker};

/// The runtime's name.
pub const NAME: &str = "native";

/// What a worker is told of its entry.
#[derive(Debug, Serialize, Deserialize)]
pub enum Settings {
    Builtin(String),
    Library { path: PathBuf, needs: Vec<String>, layout_checked: bool },
}

enum Code {
    Builtin(TableRef),
    Library { game: GameRef, path: PathBuf, layout_checked: bool },
    Unloadable(Unfit),
}

pub fn serve(worker: Worker) -> io::Result<()> {
    match Code::find(worker.game, worker.settings()?) {
        Ok(code) => {
            let prepared = os::prepare(&worker.confinement(), worker.notes());
            worker.play(prepared, &code)
        }
        Err(why) => worker.refuse(why),
    }
}

impl Code {
    /// Finds the entry, and loads the system libraries that it needs. None of its own code runs.
    fn find(game: GameRef, settings: Settings) -> Result<Self, String> {
        Ok(match settings {
            Settings::Builtin(id) => {
                let builtin = game.builtin(&id);
                Self::Builtin(builtin.ok_or_else(|| format!("there is no built-in {id}"))?.table)
            }
            Settings::Library { path, needs, layout_checked } => {
                match load_system_libraries(&needs)? {
                    None => Self::Library { game, path, layout_checked },
                    Some(lacking) => Self::Unloadable(Unfit::NewerSystem(Label::new(lacking))),
                }
            }
        })
    }
}

impl Guest for Code {
    fn load(&self) -> Result<TableRef, Unfit> {
        match self {
            Self::Builtin(table) => Ok(*table),
            Self::Library { game, path, layout_checked } => {
                loading::load_in_worker(*game, &os::next_copy(path), *layout_checked)
            }
            Self::Unloadable(unfit) => Err(unfit.clone()),
        }
    }
}

/// Gives the first that this system is too old to have. One that is merely not installed is an error.
fn load_system_libraries(needs: &[String]) -> Result<Option<&str>, String> {
    for name in needs {
        match Library::system(name) {
            Ok(library) => os::watch_streams(library),
            Err(why) if os::VITAL_LIBRARIES.contains(&name.as_str()) => {
                return Err(format!(
                    "an entry needs {name}, which does not load here ({why}). Install the C++ \
                     runtime, or add its folder to LD_LIBRARY_PATH"
                ));
            }
            Err(why) if os::is_missing_library(&why) => return Ok(Some(name)),
            Err(why) => return Err(format!("an entry needs {name}, which does not load ({why})")),
        }
    }
    Ok(None)
}
