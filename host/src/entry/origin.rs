//! What an argument stands for.

use std::path::{Path, PathBuf};

use super::{Collected, Parameters, Source};

/// Where a candidate comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A built-in.
    Builtin {
        /// Its place in the game's list.
        index: usize,
        /// Its name.
        id: &'static str,
    },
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

    /// The class that the user has named.
    pub fn class(&self) -> Option<&str> {
        match self {
            Self::Given(_, parameters) => parameters.class(),
            _ => None,
        }
    }

    pub(super) fn given(self, parameters: &Parameters) -> Self {
        if parameters.is_empty() { self } else { Self::Given(self.into(), parameters.clone()) }
    }

    /// The file or folder, unless it is a built-in.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Builtin { .. } => None,
            Self::Given(origin, _) => origin.path(),
            Self::Collected(collected) => Some(&collected.folder),
            Self::Named(path) | Self::Found(path) | Self::Project(path) | Self::Empty(path) => {
                Some(path)
            }
        }
    }

    /// How a command line names it.
    pub fn source(&self) -> Source {
        match self {
            Self::Builtin { id, .. } => Source::named(id),
            Self::Given(origin, parameters) => origin.source().given(parameters),
            Self::Collected(collected) => Source::of_path(&collected.folder),
            Self::Named(path) | Self::Found(path) | Self::Project(path) | Self::Empty(path) => {
                Source::of_path(path)
            }
        }
    }
}
