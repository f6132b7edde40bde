//! Joust's own Java for one game: its library, the harness and the finder. It is compiled on first
//! use, so that building Joust needs no JDK.

use std::fs;
use std::path::{Path, PathBuf};

use super::jdk::Jdk;
use super::layout::kit;
use crate::entry::build::{Builder, blame, cache, tools};
use crate::model::{GameRef, HostError, JavaFiles, JavaKit, java_files};
use crate::support::digest::Digest;
use crate::worker::{Classes, HARNESS, SERVICES_CLASS};

const FINDER: JavaFiles = java_files!("finder":
    "joust/build/Copies",
    "joust/build/Course",
    "joust/build/Finder",
    "joust/build/Jar",
    "joust/build/Javac",
    "joust/build/Library",
    "joust/build/Main",
    "joust/build/Refusal",
    "joust/build/Repository",
    "joust/build/SourceFile",
    "joust/build/SourceText",
    "joust/build/Submission",
);

/// The compiled classes.
#[derive(Debug)]
pub struct Runtime {
    /// What compiled them, and runs them.
    pub jdk: &'static Jdk,
    /// Their class path.
    pub(super) folder: PathBuf,
    /// The hash of their sources.
    pub(super) digest: String,
}

impl Runtime {
    /// Compiles them, unless the cache has them whole.
    pub fn of(game: GameRef, builder: &Builder) -> Result<Self, HostError> {
        let kit = kit(game).map_err(|why| HostError::Build(why.to_string()))?;
        let (jdk, sources, cache) = (Jdk::get()?, sources(kit), builder.cache()?);
        let digest = Digest::of(sources.iter().flat_map(|(path, text)| [path, text])).hex(32);
        let name = format!("java-{}", Digest::of([&digest, &jdk.version]).hex(32));
        let folder = cache.shared(&name, |out| {
            log::info!("compiling the Java library of {game}");
            let draft = cache.draft()?;
            for (path, text) in &sources {
                cache::write(&draft.path().join(path), text.as_bytes())?;
            }
            compile(jdk, draft.path(), sources.iter().map(|(path, _)| path), out)
        })?;
        Ok(Self { jdk, folder, digest })
    }

    /// Those that a worker needs.
    pub fn classes(&self) -> Result<Classes, HostError> {
        let mut classes = Classes::new();
        let mut packages = vec![(self.folder.clone(), String::new())];
        while let Some((folder, prefix)) = packages.pop() {
            for item in fs::read_dir(&folder).map_err(cache::unusable(&folder))? {
                let path = item.map_err(cache::unusable(&folder))?.path();
                let name = format!("{prefix}{}", path.file_stem().unwrap_or_default().display());
                if path.extension().is_some_and(|extension| extension == "class") {
                    classes.insert(name, fs::read(&path).map_err(cache::unusable(&path))?);
                } else if path.is_dir() && name != "joust.build" {
                    packages.push((path, name + "."));
                }
            }
        }
        Ok(classes)
    }
}

/// Each source file's path and text.
fn sources(kit: &JavaKit) -> Vec<(String, String)> {
    let written = [HARNESS, SERVICES_CLASS, FINDER, kit.library, kit.support].into_iter().flatten();
    let stand_ins = kit.stand_ins.iter().filter_map(|name| {
        let (package, class) = name.rsplit_once('.')?;
        let text = format!("package {package}; public class {class} {{}}");
        Some((format!("{}.java", name.replace('.', "/")), text))
    });
    written.map(|&(path, text)| (path.into(), text.into())).chain(stand_ins).collect()
}

fn compile<'a>(
    jdk: &Jdk,
    folder: &Path,
    paths: impl Iterator<Item = &'a String>,
    out: &Path,
) -> Result<(), HostError> {
    let mut javac = tools::outside_any_project(&jdk.program("javac"));
    javac.current_dir(folder).env("LC_ALL", super::LOCALE);
    // The user's own settings, such as a debugger's agent, are not meant for this.
    for name in ["CLASSPATH", "JAVA_TOOL_OPTIONS", "JDK_JAVAC_OPTIONS", "_JAVA_OPTIONS"] {
        javac.env_remove(name);
    }
    javac.args(super::QUICK_START.map(|option| format!("-J{option}")));
    javac.args(["-proc:none", "-g", "-XDstringConcat=inline", "-d"]).arg(out).args(paths);
    let why = match javac.output() {
        Ok(output) if output.status.success() => return Ok(()),
        Ok(output) => String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into(),
        Err(error) => error.to_string(),
    };
    let jdk = jdk.home.display();
    let why = format!("the JDK in {jdk} cannot compile Joust's own classes: {why}");
    Err(blame::toolchain_or_disk(out, why))
}
