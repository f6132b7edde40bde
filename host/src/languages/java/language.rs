//! Builds a course's repository as it was pushed, or a jar.
//!
//! The finder, which is the Java in the folder beside this file, runs in the jail. It compiles what
//! the entry needs against Joust's library, and writes a [`BuiltJar`].

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::built_jar::{self, BuiltJar};
use super::header::{self, Header};
use super::jdk::{Jdk, LOCALE, QUICK_START};
use super::library::Library;
use super::template::TEMPLATE;
use super::{layout, resources};
use crate::build::{
    BuildEnv, BuildSettings, Compiler, LARGEST_ARTIFACT, Language, NamedClasses, Project, Recipe,
    Sources, Step, Template, cache, sources,
};
use crate::model::{Blame, GameRef, Unfit};
use crate::support::encoding::decode_lossy;
use crate::support::files::has_extension;

const ARTIFACT: &str = "entry.jar";
const GIVEN_JAR: &str = "given.jar";

#[derive(Debug, Default)]
pub struct Java;

impl Language for Java {
    fn extensions(&self) -> &'static [&'static str] {
        layout::SOURCE_EXTENSIONS
    }

    fn templates(&self) -> &'static [Template] {
        &[TEMPLATE]
    }

    fn builds_file(&self, path: &Path) -> bool {
        has_extension(path, &["jar"])
    }

    fn why_no_project(&self, game: GameRef, path: &Path) -> String {
        layout::why_foreign(game, path)
    }

    fn is_project(&self, folder: &Path) -> bool {
        layout::source_root(folder).is_some()
    }

    fn package_depth(&self, folder: &Path) -> usize {
        layout::package_depth(folder)
    }

    fn own_code(&self, root: &Path, files: &BTreeSet<PathBuf>) -> Result<Sources, Blame<Unfit>> {
        let mut code = layout::own_sources(root, files)?;
        code.extend(resources::read(root, files, &code)?);
        Ok(code)
    }

    fn defines_entry(&self, code: &Sources) -> bool {
        code.iter().any(|(path, bytes)| Header::of(&decode_lossy(bytes)).defines_entry(path))
    }

    fn recipe<'a>(
        &'a self,
        project: &Project,
        settings: &BuildSettings,
    ) -> Result<Recipe<'a>, Blame<Unfit>> {
        if project.is_one_file() {
            return jar_recipe(project.game, &project.submission, &project.classes, settings);
        }
        let own = layout::own_sources(&project.root, &project.files)?;
        let courses = own.iter().filter_map(|(_, bytes)| Header::of(&decode_lossy(bytes)).course());
        layout::check_game(project.game, &courses.collect())?;
        let mut sources = resources::read(&project.root, &project.files, &own)?;
        for (path, bytes) in layout::with_strays(project, &own)?.iter() {
            // The finder must see a byte that is no UTF-8, which does no harm in a comment.
            let is_marked = Encoding::for_bom(bytes).is_some();
            sources.add(
                path.into(),
                if is_marked { decode_lossy(bytes).as_bytes().into() } else { bytes.into() },
            );
        }
        recipe(project.game, sources, ".", &project.classes, settings)
    }

    fn compilers(&self) -> Vec<Compiler> {
        let version = |jdk: &Jdk| format!("JDK {} in {}", jdk.version, jdk.home.display());
        vec![Compiler::new("Java", Jdk::get().map(version))]
    }
}

/// Whether the jar at `path` is a tool, such as JUnit: it opens, and no class in it uses a course's.
pub(super) fn is_tool(path: &Path) -> bool {
    let packages: Vec<_> = header::course_packages().collect();
    read_jar(path).is_ok_and(|bytes| built_jar::uses_any(&bytes, &packages) == Ok(false))
}

fn read_jar(path: &Path) -> Result<Vec<u8>, Blame<Unfit>> {
    let name = Path::new(path.file_name().unwrap_or_default());
    sources::read_file(path.parent().unwrap_or(path), name, LARGEST_ARTIFACT)
}

/// How to take what can play out of the jar at `path`.
fn jar_recipe(
    game: GameRef,
    path: &Path,
    classes: &NamedClasses,
    settings: &BuildSettings,
) -> Result<Recipe<'static>, Blame<Unfit>> {
    let bytes = read_jar(path)?;
    let packages = built_jar::root_packages(&bytes)?;
    layout::check_game(game, &packages.iter().map(String::as_str).collect())?;
    let mut sources = Sources::default();
    sources.add(GIVEN_JAR.into(), bytes);
    recipe(game, sources, GIVEN_JAR, classes, settings)
}

fn recipe(
    game: GameRef,
    sources: Sources,
    input: &'static str,
    classes: &NamedClasses,
    settings: &BuildSettings,
) -> Result<Recipe<'static>, Blame<Unfit>> {
    let kit = layout::kit(game)?;
    let named = [&classes.competition, &classes.assignment];
    let named = named.map(|class| class.clone().unwrap_or_default());
    let Library { jdk, folder, digest } = Library::of(game, settings)?;
    let options = format!("{} {digest} {named:?}", game.boundary.name);
    let compile = move |env: &mut BuildEnv| {
        let artifact = env.out().join(ARTIFACT);
        let mut arguments = QUICK_START.map(OsString::from).to_vec();
        arguments.extend(["-cp".into(), folder.clone().into(), "joust.build.Main".into()]);
        arguments.extend([game.boundary.name, kit.course, input].map(OsString::from));
        arguments.push(artifact.clone().into());
        arguments.extend(named.iter().map(OsString::from));
        let readable: Vec<PathBuf> = jdk.files().into_iter().chain([folder.clone()]).collect();
        let environment = vec![("LC_ALL".into(), LOCALE.into())];
        env.run(Step { program: jdk.program("java"), arguments, environment, readable })?;

        let bytes = fs::read(&artifact).map_err(cache::unusable(&artifact))?;
        Ok(BuiltJar::open(game, &bytes)?.ok_or(Unfit::Damaged)?.check_playable()?)
    };
    Ok(Recipe {
        sources,
        toolchain: format!("JDK {}", jdk.version),
        options,
        artifact: ARTIFACT,
        // Compiling it ends with opening it.
        is_whole: |_| true,
        compile: Box::new(compile),
        sample: &kit.starter[..1],
    })
}
