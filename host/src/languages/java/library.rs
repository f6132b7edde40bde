//! Joust's own Java for one game: its library, the harness and the finder. It is compiled on first
//! use, so that building Joust needs no JDK.

use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use include_dir::{Dir, include_dir};
use walkdir::WalkDir;

use super::built_jar::Classes;
use super::jdk::{Jdk, LOCALE, QUICK_START};
use super::layout::kit;
use crate::build::{BuildSettings, blame, cache, tools};
use crate::model::{GameRef, HostError, JavaKit};
use crate::support::digest::Digest;
use crate::support::files::{embedded_files, has_extension};

static HARNESS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/languages/java/harness");
static FINDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/languages/java/finder");

/// The classes through which an entry reads its parameters, asks for the time, draws and simulates.
pub const SERVICE_CLASSES: [(&str, &str); 2] = [
    ("joust/Joust.java", include_str!("harness/joust/Joust.java")),
    ("joust/Engine.java", include_str!("harness/joust/Engine.java")),
];

/// The compiled classes.
#[derive(Debug)]
pub struct Library {
    /// What compiled them, and runs them.
    pub jdk: &'static Jdk,
    /// Their class path.
    pub(super) folder: PathBuf,
    /// The hash of their sources.
    pub(super) digest: String,
}

impl Library {
    /// Compiles them, unless the cache has them whole.
    pub fn of(game: GameRef, settings: &BuildSettings) -> Result<Self, HostError> {
        let kit = kit(game).map_err(|why| HostError::Build(why.to_string()))?;
        let (jdk, sources, cache) = (Jdk::get()?, sources(kit), settings.cache()?);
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
        for item in WalkDir::new(&self.folder) {
            let item = item.map_err(|error| cache::unusable(&self.folder)(error.into()))?;
            let path = item.path().strip_prefix(&self.folder).unwrap_or(item.path());
            if has_extension(path, &["class"]) && !path.starts_with("joust/build") {
                let name = path.with_extension("").to_string_lossy().replace(MAIN_SEPARATOR, ".");
                classes.insert(name, fs::read(item.path()).map_err(cache::unusable(item.path()))?);
            }
        }
        Ok(classes)
    }
}

/// The path and the text of each source in an embedded folder, at any depth.
pub fn sources_in(folder: &'static Dir) -> Vec<(&'static str, &'static str)> {
    embedded_files(folder, "java")
}

/// Each source file's path and text.
fn sources(kit: &JavaKit) -> Vec<(String, String)> {
    let written = [&HARNESS, &FINDER, kit.library, kit.support].into_iter().flat_map(sources_in);
    let stand_ins = kit.stand_ins.iter().filter_map(|name| {
        let (package, class) = name.rsplit_once('.')?;
        let text = format!("package {package}; public class {class} {{}}");
        Some((format!("{}.java", name.replace('.', "/")), text))
    });
    written.map(|(path, text)| (path.into(), text.into())).chain(stand_ins).collect()
}

fn compile<'a>(
    jdk: &Jdk,
    folder: &Path,
    paths: impl Iterator<Item = &'a String>,
    out: &Path,
) -> Result<(), HostError> {
    let mut javac = tools::outside_any_project(&jdk.program("javac"));
    javac.current_dir(folder).env("LC_ALL", LOCALE);
    // The user's own settings, such as a debugger's agent, are not meant for this.
    for name in ["CLASSPATH", "JAVA_TOOL_OPTIONS", "JDK_JAVAC_OPTIONS", "_JAVA_OPTIONS"] {
        javac.env_remove(name);
    }
    javac.args(QUICK_START.map(|option| format!("-J{option}")));
    javac
        .args(["-proc:none", "-encoding", "UTF-8", "-g", "-XDstringConcat=inline", "-d"])
        .arg(out)
        .args(paths);
    let why = match javac.output() {
        Ok(output) if output.status.success() => return Ok(()),
        Ok(output) => String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into(),
        Err(error) => error.to_string(),
    };
    let jdk = jdk.home.display();
    let why = format!("the JDK in {jdk} cannot compile Joust's own classes: {why}");
    Err(blame::toolchain_or_disk(out, why))
}
