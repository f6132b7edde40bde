//! Joust's own Python for one game, as files in the cache, and how each of its scripts is run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};
use serde_json::{Value, json};

use super::Interpreter;
use super::interpreter::ENVIRONMENT;
use super::packages::Packages;
use crate::build::{BuildSettings, blame, cache};
use crate::model::{GameRef, HostError, PythonKit, Unfit};
use crate::support::digest::Digest;
use crate::support::files::embedded_files;
use crate::support::text::Label;

static API: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/languages/python/api");
static HARNESS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/languages/python/harness");

/// What the environment of its scripts must have. They find only the modules that they are told of.
pub const VARIABLES: [(&str, &str); 8] = {
    let [a, b, c, d, e, f] = ENVIRONMENT;
    [a, b, c, d, e, f, ("PYTHONPATH", ""), ("PYTHONSAFEPATH", "")]
};

const PACK: &str = "library.pack";

#[derive(Debug)]
pub struct Harness {
    pub python: &'static Interpreter,
    pub packages: Arc<Packages>,
    pub folder: PathBuf,
    /// The hash of its sources.
    pub digest: String,
}

impl Harness {
    /// Writes and compiles it, unless the cache has it whole.
    pub fn of(kit: &PythonKit, settings: &BuildSettings) -> Result<Self, HostError> {
        let python = Interpreter::get()?;
        let packages = Packages::allowed(python, settings.packages.as_deref())?;
        let sources = [&API, &HARNESS, kit.modules].map(sources_in).concat();
        let digest = Digest::of(sources.iter().flat_map(|&(path, text)| [path, text])).hex(32);
        let name = format!("python-{}", Digest::of([&digest, &python.build]).hex(32));
        let folder = settings.cache()?.shared(&name, |out| {
            for (path, text) in &sources {
                cache::write(&out.join(path), text.as_bytes())?;
            }
            let words = ["-m", "compileall", "-q", "--invalidation-mode", "unchecked-hash"];
            let arguments = [&["-I", "-S"][..], &words].concat().into_iter().map(OsString::from);
            run(python, arguments.chain([out.into()]), out)
        })?;
        Ok(Self { python, packages, folder, digest })
    }

    /// The file from which confined workers import, which is made once for these packages.
    pub fn pack(&self, settings: &BuildSettings) -> Result<PathBuf, HostError> {
        let Self { python, packages, .. } = self;
        let made_of = (&python.executable, &python.build, packages, sources_in(&HARNESS));
        let name = format!("python-library-{}", Digest::of([format!("{made_of:?}")]).hex(32));
        let folder = settings.cache()?.shared(&name, |out| {
            log::info!("packing the library of Python {}", python.version);
            run(python, self.arguments("write_pack", json!({}), Some(&out.join(PACK))), out)
        })?;
        Ok(folder.join(PACK))
    }

    /// The interpreter's arguments for the `main` of one of its modules, which is given `settings`
    /// with the packages added, and then the place of its result.
    pub fn arguments(
        &self,
        module: &str,
        mut settings: Value,
        out: Option<&Path>,
    ) -> Vec<OsString> {
        settings["packages"] = json!(self.packages.modules());
        settings["folders"] =
            self.packages.folders().iter().map(|it| it.to_string_lossy()).collect();
        let first = ["-S", "-B"].map(OsString::from);
        let rest = [self.folder.join("run.py").into(), module.into(), settings.to_string().into()];
        first.into_iter().chain(rest).chain(out.map(OsString::from)).collect()
    }

    /// The interpreter and the packages, with their versions.
    pub fn toolchain(&self) -> String {
        [vec![format!("Python {}", self.python.version)], self.packages.versions()]
            .concat()
            .join(", ")
    }
}

/// The game's Python, unless it takes no entries in it.
pub fn kit(game: GameRef) -> Result<&'static PythonKit, Unfit> {
    let refusal =
        || Unfit::Refused(Label::new(&format!("{} takes no entries in Python", game.title)));
    game.description().python.as_ref().ok_or_else(refusal)
}

/// The path and the text of each file of the package `joust`.
pub fn api(kit: &PythonKit) -> Vec<(&'static str, &'static str)> {
    let mut sources = [&API, kit.modules].map(sources_in).concat();
    sources.retain(|(path, _)| Path::new(path).starts_with("joust"));
    sources
}

fn sources_in(folder: &'static Dir) -> Vec<(&'static str, &'static str)> {
    embedded_files(folder, "py")
}

fn run(
    python: &Interpreter,
    arguments: impl IntoIterator<Item = OsString>,
    out: &Path,
) -> Result<(), HostError> {
    let why = match python.command().envs(VARIABLES).args(arguments).output() {
        Ok(output) if output.status.success() => return Ok(()),
        Ok(output) => String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into(),
        Err(error) => error.to_string(),
    };
    let why = format!("{} cannot run Joust's own scripts: {why}", python.executable.display());
    Err(blame::toolchain_or_disk(out, why))
}
