//! Java: a course's repository as it was pushed, or a jar.
//!
//! The finder, which is the Java in the folder beside this file, runs in the jail. It compiles what
//! the entry needs against Joust's library, and writes a [`BuiltJar`].

mod built_jar;
mod jdk;
mod layout;
mod runtime;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

pub use self::built_jar::{BuiltJar, Purpose, is_jar};
use self::jdk::Jdk;
pub use self::runtime::Runtime;
use super::project::Project;
use super::workshop::{Step, Workshop};
use super::{Builder, Compiler, Language, Recipe, Sources, Stop, cache, sources};
use crate::entry::LARGEST_LIBRARY;
use crate::games::GameName;
use crate::model::Unfit;

const ARTIFACT: &str = "entry.jar";
const GIVEN_JAR: &str = "given.jar";

/// Under the C locale, a JVM cannot open a path that is not ASCII.
const LOCALE: &str = "C.UTF-8";

const QUICK_START: [&str; 4] =
    ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xmx1g"];

/// The classes that the user has named. The finder chooses for a purpose that has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NamedClasses {
    /// The one that competes.
    pub competition: Option<String>,
    /// The one that is graded.
    pub assignment: Option<String>,
}

#[derive(Debug, Default)]
pub(super) struct Java;

impl Language for Java {
    fn is_project(&self, folder: &Path) -> bool {
        layout::source_root(folder).is_some()
    }

    fn recipe<'a>(&'a self, project: &Project, builder: &Builder) -> Result<Recipe<'a>, Stop> {
        let root = layout::source_root(&project.root).ok_or(Unfit::NoProject)?;
        layout::check_game(project.game, &layout::packages_in(&project.root.join(root)))?;
        let package = layout::kit(project.game).package;
        let paths = project.files.iter().filter(|path| layout::is_source(root, path, package));
        let mut sources = Sources::default();
        for (path, bytes) in Sources::read(&project.root, paths, [])?.iter() {
            // A comment in an older encoding is common, and does no harm.
            sources.add(path.into(), encoding_rs::UTF_8.decode(bytes).0.into_owned().into());
        }
        recipe(project.game, sources, ".", &project.classes, builder)
    }

    fn compilers(&self) -> Vec<Compiler> {
        let version = |jdk: &Jdk| format!("JDK {} in {}", jdk.version, jdk.home.display());
        vec![Compiler::new("Java", Jdk::get().map(version))]
    }
}

/// How to take what can play out of the jar at `path`.
pub(super) fn jar_recipe(
    game: GameName,
    path: &Path,
    classes: &NamedClasses,
    builder: &Builder,
) -> Result<Recipe<'static>, Stop> {
    let name = Path::new(path.file_name().unwrap_or_default());
    let bytes = sources::read_file(path.parent().unwrap_or(path), name, LARGEST_LIBRARY)?;
    let packages = built_jar::root_packages(&bytes)?;
    layout::check_game(game, &packages.iter().map(String::as_str).collect())?;
    let mut sources = Sources::default();
    sources.add(GIVEN_JAR.into(), bytes);
    recipe(game, sources, GIVEN_JAR, classes, builder)
}

fn recipe(
    game: GameName,
    sources: Sources,
    input: &'static str,
    classes: &NamedClasses,
    builder: &Builder,
) -> Result<Recipe<'static>, Stop> {
    let kit = layout::kit(game);
    let named = [&classes.competition, &classes.assignment];
    let named = named.map(|class| class.clone().unwrap_or_default());
    let Runtime { jdk, folder, digest } = Runtime::of(game, builder)?;
    let options = format!("{game} {digest} {named:?}");
    let compile = move |workshop: &mut Workshop| {
        let artifact = workshop.out().join(ARTIFACT);
        let mut arguments = QUICK_START.map(OsString::from).to_vec();
        arguments.extend(["-cp".into(), folder.clone().into(), "joust.build.Main".into()]);
        arguments.extend([&game.to_string(), kit.course, input].map(OsString::from));
        arguments.push(artifact.clone().into());
        arguments.extend(named.iter().map(OsString::from));
        let readable: Vec<PathBuf> = jdk.files().into_iter().chain([folder.clone()]).collect();
        let environment = vec![("LC_ALL".into(), LOCALE.into())];
        workshop.run(Step { program: jdk.program("java"), arguments, environment, readable })?;

        let bytes = fs::read(&artifact).map_err(cache::unusable(&artifact))?;
        Ok(BuiltJar::open(game, &bytes)?.ok_or(Unfit::Damaged)?.check_playable()?)
    };
    Ok(Recipe {
        sources,
        toolchain: format!("JDK {}", jdk.version),
        options,
        artifact: ARTIFACT,
        compile: Box::new(compile),
        sample: &kit.starter[..1],
    })
}
