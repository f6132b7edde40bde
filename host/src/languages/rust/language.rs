//! Rust: one run of `rustc` on the entry's own code, against crates that were built once.

use std::collections::BTreeSet;
use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::crates::{self, API, Crate, CrateList, Crates};
use super::manifest::{self, Dependency, Manifest};
use super::template::TEMPLATE;
use super::toolchain::Toolchain;
use crate::build::project::{self, has_exact_extension};
use crate::build::tools::Lookup;
use crate::build::{
    BuildEnv, BuildSettings, Compiler, Language, Project, Recipe, Sources, Step, Template,
};
use crate::languages::native;
use crate::model::{Blame, GameRef, HostError, Unfit};
use crate::os;
use crate::support::text::Label;

const ARTIFACT: &str = "entry.so";

/// As `cargo build --release` has it, but no lint can stop a build, whichever version finds it.
const FLAGS: [&str; 6] = [
    "--crate-type=cdylib",
    "-Copt-level=3",
    "-Ccodegen-units=1",
    "-Cstrip=debuginfo",
    "-Cembed-bitcode=no",
    "--cap-lints=allow",
];

const SAMPLE: &[(&str, &str)] = &[
    ("Cargo.toml", "package.name = 'sample'\ndependencies.joust-plugin-api = '1'\n"),
    ("src/lib.rs", "extern crate joust_plugin_api;\n"),
];

#[derive(Debug, Default)]
pub struct Rust {
    toolchain: Lookup<Toolchain>,
    list: Lookup<CrateList>,
    crates: Lookup<Crates>,
}

impl Language for Rust {
    fn extensions(&self) -> &'static [&'static str] {
        &["rs"]
    }

    fn templates(&self) -> &'static [Template] {
        &[TEMPLATE]
    }

    fn is_built_by_hand(&self) -> bool {
        os::COMPILERS.why_no_rust.is_some()
    }

    fn why_no_project(&self, _: GameRef, _: &Path) -> String {
        "has no Cargo.toml of a cdylib above it; add the one from `joust new`".into()
    }

    /// A workspace, a program or a copy of the API is no entry. A broken manifest may be one.
    fn is_project(&self, folder: &Path) -> bool {
        let path = folder.join(manifest::FILE);
        if path.is_symlink() {
            return true;
        }
        let text = project::glance(&path);
        let Ok(manifest) = text.parse::<toml::Table>() else { return true };
        let Some(package) = manifest.get("package") else {
            return path.is_file() && !manifest.contains_key("workspace");
        };
        let has_library = manifest.contains_key("lib") || folder.join("src/lib.rs").exists();
        package.get("name").and_then(toml::Value::as_str) != Some(API)
            && (text.contains("cdylib") || (has_library && text.contains(API)))
    }

    fn own_code(&self, root: &Path, files: &BTreeSet<PathBuf>) -> Result<Sources, Blame<Unfit>> {
        let own = own_files(files, Path::new(manifest::FILE));
        let is_code =
            |path: &&PathBuf| has_exact_extension(path, &["rs"]) || *path == manifest::FILE;
        Sources::read(root, own.iter().copied().filter(is_code), own.iter().copied())
    }

    fn defines_entry(&self, code: &Sources) -> bool {
        code.iter().any(|(path, bytes)| {
            let text = String::from_utf8_lossy(bytes);
            path == manifest::FILE && text.contains("cdylib") && text.contains(API)
        })
    }

    fn defines_game(&self, code: &Sources) -> bool {
        let exports_one =
            |line: &str| line.split("//").next().is_some_and(|code| code.contains("export_game!"));
        code.iter().any(|(_, bytes)| String::from_utf8_lossy(bytes).lines().any(exports_one))
    }

    fn recipe<'a>(
        &'a self,
        project: &Project,
        settings: &BuildSettings,
    ) -> Result<Recipe<'a>, Blame<Unfit>> {
        let manifest = Manifest::of(project)?;
        let read_list = || CrateList::read(settings.crates.as_deref());
        let list = self.list.get_or_make(|| read_list().map_err(HostError::Build))?;
        let dependencies = allowed(&manifest, list)?;
        let sources = read_sources(project, &manifest.root)?;
        let toolchain = self.toolchain.get(Toolchain::find)?;
        let cache = settings.cache()?;
        let crates = self.crates.get_or_make(|| list.build(toolchain, &cache))?;

        let flags = flags(&manifest);
        let mut options = vec![
            flags.join(" "),
            manifest.package.clone(),
            manifest.version.clone(),
            crates::profile(),
        ];
        let mut versions = vec![toolchain.version.clone()];
        let mut notes = Vec::new();
        let mut externs = Vec::new();
        for dependency in dependencies {
            let Some(built) = crates.listed.get(&dependency.package) else { continue };
            let name = dependency.alias.as_ref().unwrap_or(&built.name);
            options.push(format!("{name}={} {:?}", built.name, built.features));
            let copy = if dependency.package == API {
                format!(" ({})", crates::api_digest())
            } else {
                String::new()
            };
            versions.push(format!("{} {}{copy}", dependency.package, built.version));
            notes.extend(other_version(dependency, built));
            let files = built.metadata.iter().chain([&built.file]);
            let flag = format!("--extern={name}=");
            externs.extend(files.map(|file| joined(&flag, &crates.folder.join(file))));
        }
        if project.files.contains(Path::new("build.rs")) {
            notes.push("build.rs is never run".into());
        }

        let compile = move |env: &mut BuildEnv| {
            // They may have been damaged since they were first looked for.
            list.build(toolchain, &cache)?;
            let mut arguments: Vec<OsString> = flags.iter().map(Into::into).collect();
            arguments.extend(externs.iter().cloned());
            arguments.push(joined("-Ldependency=", &crates.folder));
            arguments.push(joined("-Clinker=", &toolchain.linker.path));
            arguments.extend(["-o".into(), env.out().join(ARTIFACT).into()]);
            let mut relative = joined("--remap-path-prefix=", env.source());
            relative.push("=");
            arguments.push(relative);
            let readable =
                [toolchain.rustc.files(), toolchain.linker.files(), vec![crates.folder.clone()]];
            for note in &notes {
                env.note(note);
            }
            let step = Step {
                program: toolchain.rustc.path.clone(),
                arguments,
                environment: environment(&manifest, env.source()),
                readable: readable.concat(),
            };
            env.run(step).map_err(|blame| with_notes(blame, &notes))
        };
        Ok(Recipe {
            sources,
            toolchain: versions.join(", "),
            options: options.join("\n"),
            artifact: ARTIFACT,
            is_whole: native::is_whole,
            compile: Box::new(compile),
            sample: SAMPLE,
        })
    }

    fn compilers(&self) -> Vec<Compiler> {
        let toolchain = self.toolchain.get(Toolchain::find);
        vec![Compiler::new("Rust", toolchain.map(|toolchain| toolchain.rustc.version.clone()))]
    }
}

/// The dependencies to link, unless one that it cannot do without is not on the list.
fn allowed<'a>(manifest: &'a Manifest, list: &CrateList) -> Result<Vec<&'a Dependency>, Unfit> {
    let names = list.names();
    let is_listed = |dependency: &&Dependency| {
        names.contains(&dependency.package.as_str())
            && (!dependency.is_local || dependency.package == API)
    };
    let (listed, mut others): (Vec<_>, Vec<_>) = manifest.dependencies.iter().partition(is_listed);
    others.retain(|dependency| !dependency.is_conditional);
    if let Some(local) = others.iter().find(|dependency| dependency.is_local) {
        return Err(Unfit::OwnCrate(Label::name(&local.package)));
    }
    if !others.is_empty() {
        let wanted: Vec<_> = others.iter().map(|dependency| dependency.package.as_str()).collect();
        return Err(Unfit::UnlistedCrate {
            wanted: Label::at_most(150, &wanted.join(", ")),
            listed: Label::new(&names.join(", ")),
        });
    }
    Ok(listed)
}

/// The Rust files beside and below `root` that can be its modules, and the files that they name.
fn read_sources(project: &Project, root: &PathBuf) -> Result<Sources, Blame<Unfit>> {
    if let Some(link) = root.ancestors().skip(1).find(|folder| project.files.contains(*folder)) {
        return Err(Unfit::LinkedSource(Label::of_path(link)).into());
    }
    if !project.files.contains(root) {
        let what = format!("the library is to be in {}, which is not there", root.display());
        return Err(Unfit::BadManifest(Label::new(&what)).into());
    }
    if matches!(root.as_os_str().as_encoded_bytes(), [b'-' | b'@', ..]) {
        return Err(Unfit::OddFileName(Label::of_path(root)).into());
    }
    let own = own_files(&project.files, root).into_iter();
    let other_targets = ["src/main.rs", "src/bin", "build.rs", "tests", "benches", "examples"];
    let is_module = |path: &&PathBuf| {
        path.starts_with(root.parent().unwrap_or(root))
            && has_exact_extension(path, &["rs"])
            && !other_targets
                .iter()
                .any(|target| path.starts_with(target) && !root.starts_with(target))
    };
    Sources::read(&project.root, own.clone().filter(is_module).chain([root]), own)
}

/// The files that lie in no other package than those around `root`.
fn own_files<'a>(files: &'a BTreeSet<PathBuf>, root: &Path) -> Vec<&'a PathBuf> {
    let manifests = files.iter().filter(|path| path.ends_with(manifest::FILE));
    let packages: HashSet<_> = manifests
        .filter_map(|path| path.parent())
        .filter(|folder| !root.starts_with(folder))
        .collect();
    files.iter().filter(|path| !path.ancestors().any(|folder| packages.contains(folder))).collect()
}

fn flags(manifest: &Manifest) -> Vec<String> {
    let mut flags = FLAGS.map(String::from).to_vec();
    flags.extend([
        format!("--crate-name={}", manifest.crate_name),
        format!("--edition={}", manifest.edition),
        format!("-Cdebug-assertions={}", manifest.debug_assertions),
        format!("-Coverflow-checks={}", manifest.overflow_checks),
    ]);
    flags.extend(manifest.features.iter().map(|name| format!("--cfg=feature=\"{name}\"")));
    flags.push(manifest.root.to_string_lossy().into());
    flags
}

/// The variables of Cargo's that code commonly reads with `env!`.
fn environment(manifest: &Manifest, source: &Path) -> Vec<(OsString, OsString)> {
    vec![
        ("CARGO_PKG_NAME".into(), manifest.package.as_str().into()),
        ("CARGO_PKG_VERSION".into(), manifest.version.as_str().into()),
        ("CARGO_CRATE_NAME".into(), manifest.crate_name.as_str().into()),
        ("CARGO_MANIFEST_DIR".into(), source.into()),
    ]
}

/// A note, if the project was written for a version of the crate that is not compatible.
fn other_version(dependency: &Dependency, built: &Crate) -> Option<String> {
    let series = |version: &str| {
        let mut numbers =
            version.trim_start_matches(['^', '=', '~', ' ']).split('.').map(str::parse::<u32>);
        let major = numbers.next()?.ok()?;
        Some((major, if major == 0 { numbers.next()?.ok()? } else { 0 }))
    };
    let wanted = dependency.version.as_deref()?;
    (series(wanted)? != series(&built.version)?).then(|| {
        let (package, wanted) = (&dependency.package, Label::name(wanted));
        format!("Cargo.toml asks for {package} {wanted}, and entries get {}", built.version)
    })
}

/// Any of the notes may be why the project builds with Cargo and not here.
fn with_notes(mut blame: Blame<Unfit>, notes: &[String]) -> Blame<Unfit> {
    if let Blame::Entry(Unfit::DoesNotCompile { errors, .. }) = &mut blame {
        errors.extend(notes.iter().map(|note| format!("\nnote: {note}")));
    }
    blame
}

fn joined(flag: &str, path: &Path) -> OsString {
    OsString::from_iter([flag.as_ref(), path.as_os_str()])
}
