//! Turns the command line's names, files and folders into candidates.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::{Collected, Parameters, Prefer, Profile, Rejection, Source, folders, ids};
use crate::games::Game;
use crate::model::{Commit, EntryId, Unfit};
use crate::support::files::{self, FileError};
use crate::support::text::Label;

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
    /// A folder with a project in it or below it.
    Project(PathBuf),
    /// A folder that should hold an entry, and does not.
    Empty(PathBuf),
    /// A row of a folder that `joust collect` wrote.
    Collected(Box<Collected>),
    /// Any of those, with parameters.
    Given(Box<Self>, Parameters),
}

impl Origin {
    /// The same without its parameters.
    pub fn bare(&self) -> &Self {
        match self {
            Self::Given(origin, _) => origin,
            origin => origin,
        }
    }

    /// Its parameters, of which there may be none.
    pub fn parameters(&self) -> Parameters {
        match self {
            Self::Given(_, parameters) => parameters.clone(),
            _ => Parameters::default(),
        }
    }

    /// The Java class that the user has named.
    pub fn class(&self) -> Option<&str> {
        match self {
            Self::Given(_, parameters) => parameters.class(),
            _ => None,
        }
    }

    fn given(self, parameters: &Parameters) -> Self {
        if parameters.is_empty() { self } else { Self::Given(self.into(), parameters.clone()) }
    }

    /// The file or folder, unless it is a built-in.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Builtin(_) => None,
            Self::Given(origin, _) => origin.path(),
            Self::Collected(collected) => Some(&collected.folder),
            Self::Named(path) | Self::Found(path) | Self::Project(path) | Self::Empty(path) => {
                Some(path)
            }
        }
    }

    /// How a command line names it.
    pub fn source<G: Game>(&self) -> Source {
        match self {
            Self::Builtin(index) => Source::named(G::builtins()[*index].id),
            Self::Given(origin, parameters) => origin.source::<G>().given(parameters),
            Self::Collected(collected) => Source::of_path(&collected.folder),
            Self::Named(path) | Self::Found(path) | Self::Project(path) | Self::Empty(path) => {
                Source::of_path(path)
            }
        }
    }
}

impl Candidate {
    /// Every distinct built-in, file and project that the arguments name or hold, in the order of their ids.
    pub fn all<G: Game>(arguments: &[PathBuf], prefer: Prefer) -> Result<Vec<Self>, FileError> {
        let mut origins = Vec::new();
        for argument in arguments {
            let (argument, parameters) = Parameters::split(argument)?;
            let found = match resolve::<G>(&argument)? {
                Origin::Named(path) if let Some(rows) = Collected::at::<G>(&path)? => {
                    rows.into_iter().map(|row| Origin::Collected(row.into())).collect()
                }
                Origin::Named(folder) if folder.is_dir() => {
                    folders::entries_in(&folder, arguments, prefer)?
                }
                origin => vec![origin],
            };
            origins.extend(found.into_iter().map(|origin| origin.given(&parameters)));
        }
        Ok(Self::distinct::<G>(origins))
    }

    fn distinct<G: Game>(mut origins: Vec<Origin>) -> Vec<Self> {
        let mut seen = HashSet::new();
        origins.retain(|origin| seen.insert(identity(origin)));
        in_order(ids::assign::<G>(origins, &[]))
    }

    /// Gives the candidates for a run the ids that they have had in it. `earlier` has the latest first.
    pub fn keep_ids<G: Game>(candidates: &mut Vec<Self>, earlier: &[Profile]) {
        let origins = candidates.drain(..).map(|candidate| candidate.origin).collect();
        *candidates = in_order(ids::assign::<G>(origins, earlier));
    }

    /// One candidate for each argument, in order. The same entry may be named twice.
    pub fn each<G: Game, const N: usize>(arguments: [&Path; N]) -> Result<[Self; N], FileError> {
        let mut origins = Vec::new();
        for argument in arguments {
            let (argument, parameters) = Parameters::split(argument)?;
            let origin = match resolve::<G>(&argument)? {
                Origin::Named(path) if let Some(mut rows) = Collected::at::<G>(&path)? => {
                    if rows.len() > 1 {
                        let cause = format!(
                            "this is a whole class; name one entry, such as {}",
                            rows[0].folder.display()
                        );
                        return Err(FileError::new(&path, cause));
                    }
                    Origin::Collected(rows.remove(0).into())
                }
                Origin::Named(folder) if folder.is_dir() => folders::one_entry(&folder)?,
                origin => origin,
            };
            origins.push(origin.given(&parameters));
        }
        let distinct = Self::distinct::<G>(origins.clone());
        let each = origins.iter().map(identity).filter_map(|wanted| {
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

    /// The commit that it was collected from.
    pub fn commit(&self) -> Option<Commit> {
        match self.origin.bare() {
            Origin::Collected(collected) => collected.commit.clone(),
            _ => None,
        }
    }

    /// Its row among those that cannot play.
    pub fn rejection(&self, unfit: &Unfit) -> Rejection {
        Rejection {
            entry: self.id.clone(),
            reason: Label::new(&unfit.to_string()),
            commit: self.commit(),
        }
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
fn identity(origin: &Origin) -> (Option<usize>, Option<PathBuf>, Parameters) {
    match origin {
        Origin::Builtin(index) => (Some(*index), None, Parameters::default()),
        Origin::Given(origin, parameters) => {
            let (builtin, path, _) = identity(origin);
            (builtin, path, parameters.clone())
        }
        _ => (None, origin.path().map(files::full_path), Parameters::default()),
    }
}
