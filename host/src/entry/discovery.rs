//! Turns the command line's names, files and folders into candidates.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::{Profile, Rejection, Source, ids};
use crate::games::Game;
use crate::model::{EntryId, Unfit};
use crate::support::files::{self, FileError, InFile};
use crate::support::text::Label;

const LIBRARY_EXTENSIONS: [&str; 3] = ["so", "dylib", "dll"];

/// Something that may turn out to be an entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    /// Its id.
    pub id: EntryId,
    /// Where it comes from.
    pub origin: Origin,
}

/// Where a candidate comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The built-in at this index of the game's list.
    Builtin(usize),
    /// A file that the user named.
    Named(PathBuf),
    /// A file in a folder that the user named.
    Found(PathBuf),
    /// A folder that the user named, and that holds no library.
    Empty(PathBuf),
}

impl Origin {
    /// The file, unless it is a built-in.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Builtin(_) => None,
            Self::Named(path) | Self::Found(path) | Self::Empty(path) => Some(path),
        }
    }

    pub(super) fn source<G: Game>(&self) -> Source {
        match self {
            Self::Builtin(index) => Source::named(G::builtins()[*index].id),
            Self::Named(path) | Self::Found(path) | Self::Empty(path) => Source::of_path(path),
        }
    }
}

impl Candidate {
    /// Every distinct built-in, file and library in a folder that the arguments name, in the order of their ids.
    pub fn all<G: Game>(arguments: &[PathBuf]) -> Result<Vec<Self>, FileError> {
        let mut origins = Vec::new();
        for argument in arguments {
            match resolve::<G>(argument)? {
                Origin::Named(folder) if folder.is_dir() => {
                    let libraries = libraries_in(&folder)?;
                    if libraries.is_empty() {
                        origins.push(Origin::Empty(folder));
                    }
                    origins.extend(libraries);
                }
                origin => origins.push(origin),
            }
        }
        let mut seen = HashSet::new();
        origins.retain(|origin| seen.insert(identity(origin)));
        Ok(in_order(ids::assign::<G>(origins, &[])))
    }

    /// Gives the candidates for a run the ids that they have had in it. `earlier` has the latest first.
    pub fn keep_ids<G: Game>(candidates: &mut Vec<Self>, earlier: &[Profile]) {
        let origins = candidates.drain(..).map(|candidate| candidate.origin).collect();
        *candidates = in_order(ids::assign::<G>(origins, earlier));
    }

    /// One candidate for each argument, in order. The same entry may be named twice.
    pub fn each<G: Game, const N: usize>(arguments: [&Path; N]) -> Result<[Self; N], FileError> {
        if let Some(folder) = arguments
            .iter()
            .find(|path| matches!(resolve::<G>(path), Ok(Origin::Named(_))) && path.is_dir())
        {
            return Err(FileError::new(
                folder,
                "this is a folder; name the library, such as target/release/libNAME.so",
            ));
        }
        let distinct = Self::all::<G>(&arguments.map(Path::to_owned))?;
        let each = arguments.iter().filter_map(|argument| {
            let wanted = identity(&resolve::<G>(argument).ok()?);
            distinct.iter().find(|candidate| identity(&candidate.origin) == wanted).cloned()
        });
        each.collect::<Vec<_>>()
            .try_into()
            .map_err(|_| FileError::new(arguments[0], "an entry vanished while it was read"))
    }

    /// How a command line names it.
    pub fn source<G: Game>(&self) -> Source {
        self.origin.source::<G>()
    }

    /// Its row among those that cannot play.
    pub fn rejection(&self, unfit: &Unfit) -> Rejection {
        let reason = match self.origin {
            Origin::Empty(_) => Label::new(
                "its folder holds no plugin library (a .so file); put the library directly in it",
            ),
            _ => Label::new(&unfit.to_string()),
        };
        Rejection { entry: self.id.clone(), reason }
    }
}

fn in_order(mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    candidates.sort_by(|a, b| a.id.cmp(&b.id));
    candidates
}

fn resolve<G: Game>(argument: &Path) -> Result<Origin, FileError> {
    if let Some(index) = G::builtins().iter().position(|builtin| argument.as_os_str() == builtin.id)
    {
        return Ok(Origin::Builtin(index));
    }
    fs::metadata(argument).map(|_| Origin::Named(argument.into())).map_err(|error| {
        let builtins: Vec<_> = G::builtins().iter().map(|builtin| builtin.id).collect();
        FileError::new(
            argument,
            format!("{error}; the built-ins of {} are {}", G::TITLE, builtins.join(", ")),
        )
    })
}

/// What is the same for two ways to name one thing. A link is not its target.
fn identity(origin: &Origin) -> (Option<usize>, Option<PathBuf>) {
    match origin {
        Origin::Builtin(index) => (Some(*index), None),
        _ => (None, origin.path().map(files::full_path)),
    }
}

fn libraries_in(folder: &Path) -> Result<Vec<Origin>, FileError> {
    let mut libraries = Vec::new();
    for item in fs::read_dir(folder).in_file(folder)? {
        let path = item.in_file(folder)?.path();
        if is_library_name(&path) {
            libraries.push(path);
        } else if holds_libraries(&path) {
            log::warn!(
                "passing over the folder {}; name it too if its libraries are entries",
                Label::new(&path.to_string_lossy())
            );
        }
    }
    libraries.sort();
    Ok(libraries.into_iter().map(Origin::Found).collect())
}

fn is_library_name(path: &Path) -> bool {
    // Archives made on a Mac have a hidden twin of every file.
    let hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !hidden
        && path.extension().is_some_and(|found| {
            LIBRARY_EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known))
        })
}

fn holds_libraries(path: &Path) -> bool {
    let is_cargos = path.ends_with("deps");
    !is_cargos
        && fs::read_dir(path)
            .is_ok_and(|items| items.flatten().any(|item| is_library_name(&item.path())))
}
