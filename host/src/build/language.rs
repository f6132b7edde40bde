//! What Joust must know of a language to find, build and start a project in it.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{BuildSettings, Project, Recipe, Sources, Template};
use crate::model::{Blame, GameRef, HostError, Unfit};

/// One kind of project. A value lasts as long as its builder, so it can remember its compiler.
pub trait Language: Debug + Send + Sync {
    /// How the names of its source files end.
    fn extensions(&self) -> &'static [&'static str];

    /// The same for the files that a source only includes.
    fn header_extensions(&self) -> &'static [&'static str] {
        &[]
    }

    /// The projects that `joust new` can write in it.
    fn templates(&self) -> &'static [Template];

    /// Whether Joust builds no such project on this system, so that its author must.
    fn is_built_by_hand(&self) -> bool {
        false
    }

    /// Whether `folder` itself is the top of such a project. This needs no compiler.
    fn is_project(&self, folder: &Path) -> bool;

    /// How many of the last folders of this full path are packages, by what the sources there say.
    fn package_depth(&self, _folder: &Path) -> usize {
        0
    }

    /// Whether a file of this name is built by itself, as a [project of one file](Project::is_one_file).
    fn builds_file(&self, _path: &Path) -> bool {
        false
    }

    /// Whether such a file, if it lies in a folder, is likely to be an entry, and no part or script.
    fn looks_like_entry(&self, _path: &Path) -> bool {
        true
    }

    /// Whether a file of this name heads a project, so that the files beside it are its parts.
    fn heads_project(&self, _path: &Path) -> bool {
        false
    }

    /// Why its source at `path` is part of no project, as the rest of a sentence that starts with that path.
    fn why_no_project(&self, game: GameRef, path: &Path) -> String;

    /// The code of the project at `root`, which has these `files`, without that of others below it.
    fn own_code(&self, root: &Path, files: &BTreeSet<PathBuf>) -> Result<Sources, Blame<Unfit>>;

    /// Whether such code has an entry, and not only helpers or the course's own.
    fn defines_entry(&self, code: &Sources) -> bool;

    /// Whether it is a course's own game, which students are given and may keep beside their entry.
    fn defines_game(&self, _code: &Sources) -> bool {
        false
    }

    /// Reads the project, and says how to build it.
    fn recipe<'a>(
        &'a self,
        project: &Project,
        settings: &BuildSettings,
    ) -> Result<Recipe<'a>, Blame<Unfit>>;

    /// The compilers that it looks for.
    fn compilers(&self) -> Vec<Compiler>;
}

/// Some languages, in the order in which they are asked and listed.
pub type Languages = [Box<dyn Language>];

/// Their names, as in "Rust, C or Java".
pub fn titles(languages: &Languages) -> String {
    let templates = languages.iter().flat_map(|language| language.templates());
    let titles: Vec<_> = templates.map(|template| template.title).collect();
    match titles.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => titles.concat(),
    }
}

/// A compiler that Joust looked for.
#[derive(Clone, Debug, Serialize)]
pub struct Compiler {
    /// What it compiles.
    pub language: &'static str,
    /// Its name and version, if it is there.
    pub version: Option<String>,
    /// What to install, if it is not.
    pub problem: Option<String>,
}

impl Compiler {
    pub(crate) fn new(language: &'static str, version: Result<String, HostError>) -> Self {
        let problem = version.as_ref().err().map(ToString::to_string);
        Self { language, version: version.ok(), problem }
    }
}
