//! From a project's folder to a file that can play.
//! `docs/reference/projects.md` says what users see.
//!
//! A [`Language`] turns a project into a [`Recipe`]. The [`Builder`] looks that up in the cache, or
//! carries it out in a [`Workshop`], where the compiler sees a copy of the sources and nothing else.

mod blame;
mod c;
mod cache;
mod diagnostics;
mod java;
mod lexer;
mod project;
mod rust;
mod seal;
mod search;
mod sources;
mod tools;
mod unrecognised;
mod workshop;

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;

pub use self::c::HEADERS;
use self::cache::Cache;
pub use self::java::{BuiltJar, NamedClasses, Purpose, Runtime, is_jar};
use self::project::Project;
pub use self::project::subfolders;
pub use self::rust::{API_MANIFEST, LOCK_FILE, read_crate_list};
pub use self::search::{holds_project, is_aside, is_project, projects_in};
use self::sources::Sources;
pub use self::unrecognised::{holds_archive, holds_sources};
use self::workshop::{Attempt, ROOM_FOR_A_BUILD, Workshop};
use crate::model::{Blame, GameRef, HostError, Revision, Unfit};
use crate::os::{self, JailKind, JailLimits};
use crate::support::digest::Digest;

/// The CPU time that a build gets, unless the user says otherwise.
pub const USUAL_BUILD_TIME: Duration = Duration::from_mins(1);

/// Every language.
fn languages() -> Vec<Box<dyn Language>> {
    vec![Box::<rust::Rust>::default(), Box::<c::C>::default(), Box::new(java::Java)]
}

/// One kind of project. A value lasts as long as its builder, so it can remember its compiler.
trait Language: Debug + Send + Sync {
    /// Whether `folder` itself is the top of such a project. This needs no compiler.
    fn is_project(&self, folder: &Path) -> bool;

    /// The code of the project at `root`, which has these `files`, without that of others below it.
    fn own_code(&self, root: &Path, files: &BTreeSet<PathBuf>) -> Result<Sources, Blame<Unfit>>;

    /// Whether such code has an entry, and not only helpers or the course's own.
    fn defines_entry(&self, code: &Sources) -> bool;

    /// Reads the project, and says how to build it.
    fn recipe<'a>(
        &'a self,
        project: &Project,
        builder: &Builder,
    ) -> Result<Recipe<'a>, Blame<Unfit>>;

    /// The compilers that it looks for.
    fn compilers(&self) -> Vec<Compiler>;
}

/// Runs the compilers, and leaves the artifact in [`Workshop::out`].
type Compile<'a> = Box<dyn Fn(&mut Workshop) -> Result<(), Blame<Unfit>> + 'a>;

/// How to build one project. Its sources, toolchain and options make the revision.
struct Recipe<'a> {
    /// All the files that the compiler gets to see.
    sources: Sources,
    /// The compiler and the libraries, with their versions, for people to read.
    toolchain: String,
    /// All else that decides the result, such as flags. It holds no path of this machine.
    options: String,
    /// The name of the file that `compile` makes.
    artifact: &'static str,
    compile: Compile<'a>,
    /// The paths and texts of a tiny project that needs the same tools. When a build fails and
    /// this one does too, the machine is to blame.
    sample: &'static [(&'static str, &'static str)],
}

/// What the user can choose about builds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuildSettings {
    /// How compilers are confined.
    pub jail: JailKind,
    /// The CPU time for one build.
    pub time: Duration,
    /// A file that lists more crates for Rust entries.
    pub crates: Option<PathBuf>,
    /// Where builds are kept, in place of `JOUST_CACHE` or the user's cache folder.
    pub cache: Option<PathBuf>,
}

impl Default for BuildSettings {
    fn default() -> Self {
        Self { jail: JailKind::Landlock, time: USUAL_BUILD_TIME, crates: None, cache: None }
    }
}

/// What came of a project.
#[derive(Clone, Debug)]
pub struct Build {
    /// The file in the cache, or why there is none.
    pub artifact: Result<PathBuf, Unfit>,
    /// What was compiled, unless the project was refused before that was known.
    pub identity: Option<Identity>,
    /// What the compilers printed, with paths relative to the project.
    pub log: String,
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
    fn new(language: &'static str, version: Result<String, HostError>) -> Self {
        let problem = version.as_ref().err().map(ToString::to_string);
        Self { language, version: version.ok(), problem }
    }
}

/// Builds projects, on any number of threads. It touches nothing until it is first used.
#[derive(Debug)]
pub struct Builder {
    settings: BuildSettings,
    languages: Vec<Box<dyn Language>>,
}

impl Builder {
    /// A builder.
    pub fn new(settings: BuildSettings) -> Self {
        Self { settings, languages: languages() }
    }

    /// What the user chose.
    pub fn settings(&self) -> &BuildSettings {
        &self.settings
    }

    /// The compilers of every language.
    pub fn compilers(&self) -> Vec<Compiler> {
        self.languages.iter().flat_map(|language| language.compilers()).collect()
    }

    /// Builds the one project in or below `folder`, for `game`. A jar is built too.
    pub fn build(&self, game: GameRef, folder: &Path) -> Result<Build, HostError> {
        self.build_class(game, folder, None)
    }

    /// The same, where the user may have named the one Java class that plays.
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
                return Ok(Build { artifact: Err(unfit), identity: None, log });
            }
        };
        let sources = recipe.sources.digest().hex(64);
        let revision = Digest::of([&sources, &recipe.toolchain, "\0", &recipe.options]).hex(32);
        // An unconfined compiler may have read anything, and a longer limit may mend a failure.
        let key = Digest::of([format!("{revision} {:?} {:?}", self.settings.jail, self.limits())]);
        let identity = Some(Identity {
            revision: Revision::new(&revision),
            code: recipe.sources.code_digest(),
            toolchain: recipe.toolchain.clone(),
        });

        let cache = self.cache()?;
        if let Some((artifact, log)) = cache.find(key, recipe.artifact) {
            return Ok(Build { artifact, identity, log });
        }
        log::info!("building {}", folder.display());
        let Attempt { made, log, mishap } =
            blame::compile(game, &recipe, self, &cache).map_err(|error| match error {
                HostError::Build(why) => HostError::Build(format!("{}: {why}", folder.display())),
                other => other,
            })?;
        let artifact = match made {
            Err(unfit) if mishap.is_some() => Err(unfit),
            made => cache.keep(key, recipe.artifact, made, &log)?,
        };
        Ok(Build { artifact, identity, log })
    }

    fn recipe(
        &self,
        game: GameRef,
        folder: &Path,
        classes: &NamedClasses,
    ) -> Result<Recipe<'_>, Blame<Unfit>> {
        if is_jar(folder) && !folder.is_dir() {
            return java::jar_recipe(game, folder, classes, self);
        }
        let (mut project, language) = Project::find(game, folder, &self.languages)?;
        project.classes = classes.clone();
        log::debug!("{} is a project for {}", project.root.display(), project.game);
        language.recipe(&project, self)
    }

    fn limits(&self) -> JailLimits {
        JailLimits {
            cpu: self.settings.time,
            wall: (self.settings.time * 5).max(Duration::from_mins(1)),
            memory_bytes: 2 << 30,
            processes: 32,
            written_bytes: ROOM_FOR_A_BUILD,
        }
    }

    fn cache(&self) -> Result<Cache, HostError> {
        Cache::open(self.settings.cache.as_deref())
    }
}
