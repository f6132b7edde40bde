//! The API and the course's other crates, which Cargo builds once for all entries.
//!
//! These are the host's and the staff's choice, so they build outside the jail, as any crate does.

use std::collections::BTreeMap;
use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use joust_plugin_api::sources;
use serde::{Deserialize, Serialize};
use toml::Table;

use super::toolchain::Toolchain;
use crate::build::cache::{self, Cache};
use crate::build::{blame, tools};
use crate::model::HostError;
use crate::support::digest::Digest;
use crate::support::files;

pub const API: &str = "joust-plugin-api";

/// The manifest of a copy of the API.
pub const API_MANIFEST: &str = include_str!("template/api.toml");

/// The versions of the API's dependencies.
pub const LOCK_FILE: &str = include_str!("template/pins.lock");

/// The empty package that depends on them all.
const ROOT: &str = "joust_crates";
const INDEX: &str = "crates.json";

/// The crates that entries may use.
#[derive(Debug)]
pub struct CrateList {
    /// As in a `[dependencies]` table, without the API.
    table: Table,
}

/// The crates on the list, compiled.
#[derive(Debug)]
pub struct Crates {
    /// It holds them and all that they depend on.
    pub folder: PathBuf,
    /// By the name of their package.
    pub listed: BTreeMap<String, Crate>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Crate {
    /// What code calls it.
    pub name: String,
    pub version: String,
    pub features: Vec<String>,
    /// Its file in the folder.
    pub file: String,
    /// The file with its metadata, which a newer Cargo leaves out of the other.
    pub metadata: Option<String>,
}

/// One line of Cargo's output, as far as it is about something compiled.
#[derive(Deserialize)]
struct Compiled {
    package_id: String,
    target: Target,
    profile: Profile,
    features: Vec<String>,
    filenames: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
}

#[derive(Deserialize)]
struct Profile {
    opt_level: String,
}

impl CrateList {
    /// The API's own dependencies, and those in the staff's file.
    pub fn read(file: Option<&Path>) -> Result<Self, String> {
        let mut table = dependencies(API_MANIFEST)?;
        // The export lines of a game and of its players use it, though the API itself must not.
        table.insert("serde_json".into(), "1".into());
        if let Some(file) = file {
            table.extend(dependencies(&read_crate_list(file)?)?);
        }
        table.remove(API);
        Ok(Self { table })
    }

    /// The names of the packages.
    pub fn names(&self) -> Vec<&str> {
        [API].into_iter().chain(self.table.keys().map(String::as_str)).collect()
    }

    /// Compiles them, unless the cache has them.
    pub fn build(&self, toolchain: &Toolchain, cache: &Cache) -> Result<Crates, HostError> {
        let inputs = [&toolchain.version, &api_digest(), &self.table.to_string(), &profile()];
        let name = format!("crates-{}", Digest::of(inputs).hex(16));
        let folder = cache.shared(&name, |folder| self.compile(toolchain, cache, folder))?;
        let index = fs::read(folder.join(INDEX)).map_err(cache::unusable(&folder))?;
        let listed = serde_json::from_slice(&index)
            .map_err(|error| cache::unusable(&folder)(error.into()))?;
        Ok(Crates { folder, listed })
    }

    fn compile(
        &self,
        toolchain: &Toolchain,
        cache: &Cache,
        folder: &Path,
    ) -> Result<(), HostError> {
        log::warn!(
            "compiling the Rust API for entries, which takes a minute or two, but only once"
        );
        let package = cache.draft()?;
        self.write_package(package.path())?;
        // Cargo asks the network even for what it has, unless it is told not to.
        let cargo = |arguments: &[&str]| run_cargo(toolchain, package.path(), arguments);
        let graph = ["metadata", "--format-version=1", "--filter-platform", &toolchain.host];
        let graph = cargo(&[&graph[..], &["--offline"]].concat()).or_else(|_| cargo(&graph));
        let failed = |why| blame::toolchain_or_disk(package.path(), why);
        let graph = graph.map_err(|why| {
            failed(format!(
                "cannot fetch the crates that Rust entries are built with. The first Rust build \
                 needs the network, unless Cargo has them already. Cargo says:\n{why}"
            ))
        })?;
        let messages =
            cargo(&["build", "--release", "--offline", "--message-format=json-render-diagnostics"])
                .map_err(|why| {
                    failed(format!("the crates for Rust entries do not compile:\n{why}"))
                })?;

        let direct = direct_dependencies(&graph);
        let mut listed = BTreeMap::new();
        let all = messages.lines().filter_map(|line| serde_json::from_str::<Compiled>(line).ok());
        for compiled in all.filter(|compiled| compiled.target.name != ROOT) {
            let keep = |extensions: &[&str]| {
                let mut paths = compiled.filenames.iter();
                let path = paths.find(|path| files::has_extension(path, extensions));
                path.map(|path| copy_into(folder, path)).transpose()
            };
            let Some(file) = keep(&["rlib", env::consts::DLL_EXTENSION])? else { continue };
            let metadata = keep(&["rmeta"])?;
            // A crate that a macro uses too is compiled twice, and that copy is not optimised.
            if let Some((package, version)) = direct.get(&compiled.package_id)
                && (compiled.profile.opt_level != "0" || !listed.contains_key(package))
            {
                let (name, features) = (compiled.target.name.replace('-', "_"), compiled.features);
                listed.insert(
                    package.clone(),
                    Crate { name, version: version.clone(), features, file, metadata },
                );
            }
        }
        let index =
            serde_json::to_vec(&listed).map_err(|error| cache::unusable(folder)(error.into()))?;
        cache::write(&folder.join(INDEX), &index)
    }

    fn write_package(&self, folder: &Path) -> Result<(), HostError> {
        // Where one build folder serves many packages, Cargo tells them apart by such paths alone.
        let api = format!("{API}-{}", api_digest());
        let mut dependencies = self.table.clone();
        dependencies
            .insert(API.into(), Table::from_iter([("path".into(), api.as_str().into())]).into());
        let manifest = format!(
            "[package]\nname = \"{ROOT}\"\nedition = \"2024\"\n[workspace]\n{}",
            Table::from_iter([("dependencies".into(), dependencies.into())])
        );
        let api_manifest = API_MANIFEST.replace("{{version}}", sources::VERSION);
        let own =
            [("Cargo.toml", manifest.as_str()), ("Cargo.lock", LOCK_FILE), ("src/lib.rs", "")];
        for (path, text) in own {
            cache::write(&folder.join(path), text.as_bytes())?;
        }
        cache::write(&folder.join(&api).join("Cargo.toml"), api_manifest.as_bytes())?;
        sources::FILES.iter().try_for_each(|(path, text)| {
            let path = folder.join(&api).join("src").join(path);
            cache::write(&path, text.as_bytes())?;
            // If it looked new, Cargo would compile it again there, under another Joust's hands.
            let aged = File::open(&path).and_then(|file| file.set_modified(UNIX_EPOCH));
            aged.map_err(cache::unusable(&path))
        })
    }
}

/// The text of the staff's list of crates, once it has been checked.
pub fn read_crate_list(file: &Path) -> Result<String, String> {
    let text = files::read_text(file).map_err(|error| error.to_string())?;
    dependencies(&text).map_err(|why| format!("{}: {why}", file.display()))?;
    Ok(text)
}

/// The hash of the API's sources and of its dependencies' versions.
pub fn api_digest() -> String {
    let files = sources::FILES.iter().flat_map(|&(path, text)| [path, text]);
    Digest::of(files.chain([API_MANIFEST, LOCK_FILE])).hex(8)
}

/// The variables with which the user changes how Cargo optimises.
pub fn profile() -> String {
    let is_profile =
        |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b"CARGO_PROFILE_RELEASE_");
    let variables: BTreeMap<_, _> = env::vars_os().filter(|(name, _)| is_profile(name)).collect();
    format!("{variables:?}")
}

fn dependencies(manifest: &str) -> Result<Table, String> {
    let mut manifest: Table = manifest.parse().map_err(|error| format!("{error}"))?;
    let Some(toml::Value::Table(table)) = manifest.remove("dependencies") else {
        return Err("it has no [dependencies] table, which lists crates as Cargo.toml does".into());
    };
    // What a folder or a branch holds can change without a sign in the list.
    let is_loose = |value: &toml::Value| {
        value.get("path").is_some()
            || value.get("package").is_some()
            || (value.get("git").is_some() && value.get("rev").is_none())
    };
    match table.iter().find(|(_, value)| is_loose(value)) {
        Some((name, _)) => {
            Err(format!("list {name} under its own name, with a version or a git rev"))
        }
        None => Ok(table),
    }
}

/// Copies a file, and gives its name.
fn copy_into(folder: &Path, path: &Path) -> Result<String, HostError> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    fs::copy(path, folder.join(&name)).map_err(cache::unusable(folder))?;
    Ok(name)
}

fn run_cargo(toolchain: &Toolchain, package: &Path, arguments: &[&str]) -> Result<String, String> {
    let output = tools::outside_any_project(&toolchain.cargo)
        .args(arguments)
        .arg("--manifest-path")
        .arg(package.join("Cargo.toml"))
        .env("RUSTC", &toolchain.rustc.path)
        .env("CARGO_TARGET_DIR", package.join("target"))
        .env("CARGO_ENCODED_RUSTFLAGS", "")
        .env("CARGO_TERM_COLOR", "never")
        .output()
        .map_err(|error| format!("{}: {error}", toolchain.cargo.display()))?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        return Err(said[said.find("error").unwrap_or(0)..].trim_end().into());
    }
    Ok(String::from_utf8_lossy(&output.stdout).into())
}

/// The name and version of each package on the list, by Cargo's id for it.
fn direct_dependencies(graph: &str) -> BTreeMap<String, (String, String)> {
    let graph: serde_json::Value = serde_json::from_str(graph).unwrap_or_default();
    let all = |value: &serde_json::Value| value.as_array().cloned().unwrap_or_default();
    let text = |value: &serde_json::Value| value.as_str().unwrap_or_default().to_owned();
    let nodes = all(&graph["resolve"]["nodes"]);
    let root = nodes.iter().find(|node| node["id"] == graph["resolve"]["root"]);
    let direct = root.map(|root| all(&root["dependencies"])).unwrap_or_default();
    all(&graph["packages"])
        .iter()
        .filter(|package| direct.contains(&package["id"]))
        .map(|package| (text(&package["id"]), (text(&package["name"]), text(&package["version"]))))
        .collect()
}
