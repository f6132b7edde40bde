//! Builds a project, a single file, or a `.pyz`.
//!
//! `finder.py` runs in the jail. It chooses what plays and compiles it, and runs none of it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::json;

use super::archive::{Archive, Choice, Manifest};
use super::harness::{self, Harness, VARIABLES};
use super::template::TEMPLATE;
use super::{Interpreter, layout};
use crate::build::project::files_in;
use crate::build::{
    BuildEnv, BuildSettings, Compiler, LARGEST_ARTIFACT, Language, NamedClasses, Project, Recipe,
    Sources, Step, Template, cache, sources,
};
use crate::model::{Blame, GameRef, Unfit};
use crate::support::encoding::decode_lossy;
use crate::support::files::has_extension;
use crate::support::text::Label;

const ARTIFACT: &str = "entry.pyz";

#[derive(Debug, Default)]
pub struct Python;

/// What the finder says.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Outline {
    /// It has left the bytecode of each `compiled` file under that file's index.
    Found {
        choice: Choice,
        compiled: Vec<String>,
    },
    Refusal(String),
    Doubt(String),
}

impl Language for Python {
    fn extensions(&self) -> &'static [&'static str] {
        layout::SOURCE_EXTENSIONS
    }

    fn templates(&self) -> &'static [Template] {
        &[TEMPLATE]
    }

    fn is_project(&self, folder: &Path) -> bool {
        files_in(folder).iter().any(|path| layout::is_entry(path))
    }

    fn builds_file(&self, path: &Path) -> bool {
        has_extension(path, &["py", "pyz"])
    }

    fn looks_like_entry(&self, path: &Path) -> bool {
        has_extension(path, &["pyz"]) || layout::is_entry(path)
    }

    fn heads_project(&self, path: &Path) -> bool {
        layout::heads_project(path)
    }

    fn why_no_project(&self, game: GameRef, _: &Path) -> String {
        match harness::kit(game).map(|kit| kit.bases) {
            Ok([]) => "has no function `agent(observation, configuration)`, nor has any other file; add one".into(),
            Ok(bases) => format!("has no subclass of {}, nor has any other file; start from `joust new`", bases.join(" or ")),
            Err(_) => format!("is in Python, in which {} takes no entries", game.title),
        }
    }

    fn own_code(&self, root: &Path, files: &BTreeSet<PathBuf>) -> Result<Sources, Blame<Unfit>> {
        layout::read(root, files)
    }

    fn defines_entry(&self, code: &Sources) -> bool {
        code.iter().any(|(path, bytes)| layout::shows_entry(path, &decode_lossy(bytes)))
    }

    fn recipe<'a>(
        &'a self,
        project: &Project,
        settings: &BuildSettings,
    ) -> Result<Recipe<'a>, Blame<Unfit>> {
        let kit = harness::kit(project.game)?;
        let is_zipped = project.is_one_file() && has_extension(&project.submission, &["pyz"]);
        let sources = if is_zipped { unzip(project)? } else { layout::of_project(project)? };
        let harness = Harness::of(kit, settings)?;
        let NamedClasses { competition, assignment } = project.classes.clone();
        let named = [competition.clone().or(assignment.clone()), assignment.or(competition)];
        let paths: Vec<_> = sources.iter().map(|(path, _)| path.to_owned()).collect();
        Ok(Recipe {
            sources,
            toolchain: harness.toolchain(),
            options: format!("{:?} {} {named:?}", kit.bases, harness.digest),
            artifact: ARTIFACT,
            is_whole: |bytes| Archive::read(bytes).is_ok(),
            compile: Box::new(move |env| compile(env, &harness, kit.bases, &named, &paths)),
            sample: &kit.starter[..1],
        })
    }

    fn compilers(&self) -> Vec<Compiler> {
        let version =
            |it: &Interpreter| format!("Python {} at {}", it.version, it.executable.display());
        vec![Compiler::new("Python", Interpreter::get().map(version))]
    }
}

fn unzip(project: &Project) -> Result<Sources, Blame<Unfit>> {
    let name = Path::new(project.submission.file_name().unwrap_or_default());
    let files = Archive::read(&sources::read_file(&project.root, name, LARGEST_ARTIFACT)?)?.files;
    let mut sources = Sources::default();
    for (path, contents) in &files {
        // No disk could hold such a file, which is not the disk's fault.
        let is_below_a_file =
            path.match_indices('/').any(|(end, _)| files.contains_key(&path[..end]));
        if is_below_a_file || path.len() > 512 {
            return Err(Unfit::Damaged.into());
        }
        sources.add(path.into(), contents.clone());
    }
    Ok(sources)
}

fn compile(
    env: &mut BuildEnv,
    harness: &Harness,
    bases: &[&str],
    [competition, assignment]: &[Option<String>; 2],
    paths: &[PathBuf],
) -> Result<(), Blame<Unfit>> {
    let mut archive = Archive::default();
    let first = find(env, harness, bases, competition.as_deref(), &mut archive)?;
    let second = if assignment == competition {
        first.clone()
    } else {
        find(env, harness, bases, assignment.as_deref(), &mut archive)?
    };
    archive.manifest = Some(Manifest::new(bases, harness.python.feature, [first, second]));
    for path in paths {
        let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
        let file = env.source().join(path);
        archive.files.insert(parts.join("/"), fs::read(&file).map_err(cache::unusable(&file))?);
    }
    let artifact = env.out().join(ARTIFACT);
    Ok(cache::write(&artifact, &archive.write().map_err(cache::unusable(&artifact))?)?)
}

/// Runs the finder, and adds what it has compiled to `archive`.
fn find(
    env: &mut BuildEnv,
    harness: &Harness,
    bases: &[&str],
    named: Option<&str>,
    archive: &mut Archive,
) -> Result<Choice, Blame<Unfit>> {
    let settings = json!({ "bases": bases, "named": named });
    env.run(Step {
        program: harness.python.executable.clone(),
        arguments: harness.arguments("finder", settings, Some(env.out())),
        environment: VARIABLES.map(|(name, value)| (name.into(), value.into())).into(),
        readable: [harness.python.files(), vec![harness.folder.clone()]].concat(),
    })?;
    let read = |name: &str| {
        let path = env.out().join(name);
        fs::read(&path).map_err(cache::unusable(&path))
    };
    match serde_json::from_slice(&read("outline.json")?).map_err(|_| Unfit::Damaged)? {
        Outline::Found { choice, compiled } => {
            for (index, path) in compiled.into_iter().enumerate() {
                archive.bytecode.insert(path, read(&format!("{index}.pyc"))?);
            }
            Ok(choice)
        }
        Outline::Refusal(why) => Err(Unfit::Refused(Label::new(&why)).into()),
        Outline::Doubt(why) => Err(Unfit::Doubt(Label::new(&why)).into()),
    }
}
