//! Turns the command line's names, files and folders into candidates.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::{
    Collected, Decision, Known, Lateness, Origin, Parameters, Rejection, Source, folders, ids,
};
use crate::model::{Commit, EntryId, GameRef, Unfit};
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

impl Candidate {
    /// Every distinct built-in, file and project that the arguments name or hold, in the order of their ids.
    pub fn all(game: GameRef, arguments: &[PathBuf]) -> Result<Vec<Self>, FileError> {
        let (named, parameters): (Vec<_>, Vec<_>) = arguments
            .iter()
            .map(|argument| Parameters::split(argument))
            .collect::<Result<_, _>>()?;
        let mut origins = Vec::new();
        for (name, parameters) in named.iter().zip(&parameters) {
            let found = match resolve(game, name)? {
                Origin::Named(path) if let Some(rows) = Collected::at(game, &path)? => {
                    rows.into_iter().map(|row| Origin::Collected(row.into())).collect()
                }
                Origin::Named(folder) if folder.is_dir() => folders::entries_in(&folder, &named)?,
                origin => vec![origin],
            };
            origins.extend(found.into_iter().map(|origin| origin.given(parameters)));
        }
        let mut seen = HashSet::new();
        origins.retain(|origin| seen.insert(identity(origin)));
        Ok(in_order(with_ids(origins, &[])))
    }

    /// Gives the candidates for a run the ids that they have had in it. `earlier` has the latest first.
    pub fn keep_ids(candidates: &mut Vec<Self>, earlier: &[Known]) {
        let origins = candidates.drain(..).map(|candidate| candidate.origin).collect();
        *candidates = in_order(with_ids(origins, earlier));
    }

    /// One candidate for each argument, in order. The same entry may be named twice.
    pub fn each<const N: usize>(
        game: GameRef,
        arguments: [&Path; N],
    ) -> Result<[Self; N], FileError> {
        let (mut distinct, mut indices) = (Vec::new(), Vec::new());
        for argument in arguments {
            let origin = one_origin(game, argument)?;
            let twin = distinct.iter().position(|other| identity(other) == identity(&origin));
            indices.push(twin.unwrap_or(distinct.len()));
            if twin.is_none() {
                distinct.push(origin);
            }
        }
        let candidates = with_ids(distinct, &[]);
        Ok(std::array::from_fn(|nth| candidates[indices[nth]].clone()))
    }

    /// How a command line names it.
    pub fn source(&self) -> Source {
        self.origin.source()
    }

    /// The commit that it was collected from.
    pub fn commit(&self) -> Option<Commit> {
        self.collected()?.commit.clone()
    }

    /// Its row among those that cannot play.
    pub fn rejection(&self, unfit: &Unfit) -> Rejection {
        Rejection {
            entry: self.id.clone(),
            reason: Label::new(&unfit.to_string()),
            commit: self.commit(),
            held: unfit.is_doubt(),
        }
    }

    /// Why its collection holds it. It may still play, with the last entry that was built.
    pub fn held(&self) -> Option<&Label> {
        self.collected()?.held.as_ref()
    }

    /// Its versions that came on the late days, oldest first.
    pub fn late_work(&self) -> impl Iterator<Item = (Lateness, Self)> {
        self.collected().into_iter().flat_map(|it| &it.late_work).map(|(lateness, work)| {
            let origin = Origin::Collected(work.clone().into()).given(&self.origin.parameters());
            (*lateness, Self { id: self.id.clone(), origin })
        })
    }

    /// What staff have decided about it.
    pub fn decision(&self) -> Option<&Decision> {
        self.collected()?.decision.as_ref()
    }

    fn collected(&self) -> Option<&Collected> {
        match self.origin.bare() {
            Origin::Collected(collected) => Some(collected),
            _ => None,
        }
    }
}

fn with_ids(origins: Vec<Origin>, earlier: &[Known]) -> Vec<Candidate> {
    let ids = ids::assign(&origins, earlier);
    ids.into_iter().zip(origins).map(|(id, origin)| Candidate { id, origin }).collect()
}

fn in_order(mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    candidates.sort_by(|a, b| a.id.cmp(&b.id));
    candidates
}

fn one_origin(game: GameRef, argument: &Path) -> Result<Origin, FileError> {
    let (name, parameters) = Parameters::split(argument)?;
    let origin = match resolve(game, &name)? {
        Origin::Named(path) if let Some(mut rows) = Collected::at(game, &path)? => {
            if rows.len() > 1 {
                let example = rows[0].folder.display();
                let cause = format!("this is a whole class; name one entry, such as {example}");
                return Err(FileError::new(&path, cause));
            }
            Origin::Collected(rows.remove(0).into())
        }
        Origin::Named(folder) if folder.is_dir() => folders::one_entry(&folder)?,
        origin => origin,
    };
    Ok(origin.given(&parameters))
}

/// The built-in of this name, or else the file or folder.
fn resolve(game: GameRef, name: &Path) -> Result<Origin, FileError> {
    let builtins: Vec<_> = game.builtins.iter().map(|one| one.id).collect();
    if let Some(index) = builtins.iter().position(|&id| name.as_os_str() == id) {
        return Ok(Origin::Builtin { index, id: builtins[index] });
    }
    if let Err(error) = fs::metadata(name) {
        let (title, builtins) = (game.title, builtins.join(", "));
        return Err(FileError::new(
            name,
            format!("{error}; the built-ins of {title} are {builtins}"),
        ));
    }
    Ok(Origin::Named(name.into()))
}

/// What is the same for two ways to name one thing. A link is not its target.
fn identity(origin: &Origin) -> (Option<usize>, Option<PathBuf>, Parameters) {
    let builtin = match origin.bare() {
        Origin::Builtin { index, .. } => Some(*index),
        _ => None,
    };
    (builtin, origin.path().map(files::full_path), origin.parameters())
}
