//! Builds projects, or finds them in the cache.

use std::path::{Path, PathBuf};

use super::cache::Slot;
use super::recipe::Attempt;
use super::{BuildSettings, Compiler, Language, NamedClasses, Recipe, Sources, blame, search};
use crate::model::{Blame, GameRef, HostError, Revision, Unfit};
use crate::os::{self, JailKind};
use crate::support::digest::Digest;

/// What came of a project.
#[derive(Debug)]
pub struct Build {
    /// The file in the cache, or why there is none.
    pub artifact: Result<PathBuf, Unfit>,
    /// What was compiled, unless the project was refused before that was known.
    pub identity: Option<Identity>,
    /// What the compilers printed, with paths relative to the project.
    pub log: String,
    /// The files that the compilers got.
    pub(crate) sources: Sources,
}

/// What tells one build from another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    /// The hash of the compiled sources, the toolchain and its options.
    pub revision: Revision,
    /// The hash of the code alone, whatever its line ends and its files' names.
    pub code: Digest,
    /// The compiler and the libraries, with their versions.
    pub toolchain: String,
}

/// Builds projects, on any number of threads. It touches nothing until it is first used.
#[derive(Debug)]
pub struct Builder {
    settings: BuildSettings,
    languages: Vec<Box<dyn Language>>,
}

impl Builder {
    /// A builder of projects in these languages.
    pub fn new(settings: BuildSettings, languages: Vec<Box<dyn Language>>) -> Self {
        Self { settings, languages }
    }

    /// What the user chose.
    pub fn settings(&self) -> &BuildSettings {
        &self.settings
    }

    /// The compilers of every language.
    pub fn compilers(&self) -> Vec<Compiler> {
        self.languages.iter().flat_map(|language| language.compilers()).collect()
    }

    /// Builds the one project in or below `folder`, for `game`. That may be one file.
    pub fn build(&self, game: GameRef, folder: &Path) -> Result<Build, HostError> {
        self.build_class(game, folder, None)
    }

    /// The same, where the user may have named the one class that plays.
    pub fn build_class(
        &self,
        game: GameRef,
        folder: &Path,
        class: Option<&str>,
    ) -> Result<Build, HostError> {
        let class = class.map(String::from);
        self.build_classes(
            game,
            folder,
            &NamedClasses { competition: class.clone(), assignment: class },
        )
    }

    /// The same, where each purpose may have a class of its own.
    pub fn build_classes(
        &self,
        game: GameRef,
        folder: &Path,
        classes: &NamedClasses,
    ) -> Result<Build, HostError> {
        if self.settings.jail == JailKind::Landlock {
            os::jail_support().map_err(HostError::UnconfinableBuild)?;
        }
        let recipe = match self.recipe(game, folder, classes) {
            Ok(recipe) => recipe,
            Err(blame) => {
                let unfit = blame.of_entry()?;
                let log = format!("{}\n", unfit.in_full());
                return Ok(Build {
                    artifact: Err(unfit),
                    identity: None,
                    log,
                    sources: Sources::default(),
                });
            }
        };
        let sources = recipe.sources.digest().hex(64);
        let revision = Digest::of([&sources, &recipe.toolchain, "\0", &recipe.options]).hex(32);
        // An unconfined compiler may have read anything, and a longer limit may mend a failure.
        let key = Digest::of([format!(
            "{revision} {:?} {:?}",
            self.settings.jail,
            self.settings.limits()
        )]);
        let identity = Some(Identity {
            revision: Revision::new(&revision),
            code: recipe.sources.code_digest(),
            toolchain: recipe.toolchain.clone(),
        });

        let cache = self.settings.cache()?;
        let slot = Slot { key, artifact: recipe.artifact, is_whole: recipe.is_whole };
        if let Some((artifact, log)) = cache.find(slot) {
            return Ok(Build { artifact, identity, log, sources: recipe.sources });
        }
        log::info!("building {}", folder.display());
        let recipe_of = |sample: &Path| self.recipe(game, sample, &NamedClasses::default());
        let Attempt { made, log, problem } =
            blame::compile(&recipe, &recipe_of, &self.settings, &cache).map_err(
                |error| match error {
                    HostError::Build(why) => {
                        HostError::Build(format!("{}: {why}", folder.display()))
                    }
                    other => other,
                },
            )?;
        let artifact = match made {
            Err(unfit) if problem.is_some() => Err(unfit),
            made => cache.keep(slot, made, &log)?,
        };
        Ok(Build { artifact, identity, log, sources: recipe.sources })
    }

    fn recipe(
        &self,
        game: GameRef,
        folder: &Path,
        classes: &NamedClasses,
    ) -> Result<Recipe<'_>, Blame<Unfit>> {
        let (mut project, language) = search::find(game, folder, &self.languages)?;
        project.classes = classes.clone();
        log::debug!("{} is a project for {}", project.root.display(), project.game);
        language.recipe(&project, &self.settings)
    }
}
