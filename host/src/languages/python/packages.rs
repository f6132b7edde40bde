//! The packages that entries may import.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex};

use serde::Deserialize;

use super::Interpreter;
use crate::build::tools;
use crate::model::HostError;
use crate::support::{files, lock};

/// It is allowed without any list, and need only be installed if an entry imports it.
const NUMPY: &str = "numpy";

/// Those that are allowed and installed, with all that they need, by their names.
#[derive(Debug, Deserialize)]
pub struct Packages(BTreeMap<String, Package>);

#[derive(Debug, Deserialize)]
struct Package {
    version: String,
    folder: PathBuf,
    /// What it puts at the top of that folder.
    modules: Vec<String>,
}

/// A line of the staff's list.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Requirement {
    name: String,
    version: Option<String>,
}

impl Packages {
    /// Asks the interpreter for numpy and for each package in `list`, which must be installed.
    pub fn allowed(python: &Interpreter, list: Option<&Path>) -> Result<Arc<Self>, HostError> {
        static FOUND: LazyLock<Mutex<HashMap<Vec<Requirement>, Arc<Packages>>>> =
            LazyLock::new(Mutex::default);
        let text = list.map(read_package_list).transpose().map_err(HostError::Build)?;
        let wanted = requirements(&text.unwrap_or_default()).map_err(HostError::Build)?;
        let mut found = lock(&FOUND);
        if let Some(packages) = found.get(&wanted) {
            return Ok(Arc::clone(packages));
        }
        let packages = Arc::new(Self::find(python, &wanted).map_err(HostError::NoCompiler)?);
        found.insert(wanted, Arc::clone(&packages));
        Ok(packages)
    }

    /// The modules at the top that entries may name, whether or not numpy is installed.
    pub fn modules(&self) -> BTreeSet<&str> {
        let installed = self.0.values().flat_map(|package| &package.modules);
        installed.map(String::as_str).chain([NUMPY]).collect()
    }

    /// Where they are.
    pub fn folders(&self) -> BTreeSet<&Path> {
        self.0.values().map(|package| &*package.folder).collect()
    }

    /// Each one's name and version.
    pub fn versions(&self) -> Vec<String> {
        self.0.iter().map(|(name, package)| format!("{name} {}", package.version)).collect()
    }

    /// Fails if an entry with these imports needs numpy, and this machine lacks it.
    pub fn check_installed(
        &self,
        python: &Interpreter,
        imports: &[String],
    ) -> Result<(), HostError> {
        if imports.iter().any(|name| name == NUMPY) && !self.0.contains_key(NUMPY) {
            let why = format!("an entry imports {NUMPY}, and {}", not_installed(python, NUMPY));
            return Err(HostError::NoCompiler(why));
        }
        Ok(())
    }

    fn find(python: &Interpreter, wanted: &[Requirement]) -> Result<Self, String> {
        let mut arguments = vec!["-c", include_str!("tools/find_packages.py"), NUMPY];
        arguments.extend(wanted.iter().map(|requirement| &*requirement.name));
        let printed = tools::ask(&python.executable, &arguments)?;
        let found: Self = serde_json::from_str(printed.lines().last().unwrap_or_default())
            .map_err(|error| format!("Python cannot list its packages: {error}"))?;
        for Requirement { name, version } in wanted {
            let installed = found.0.get(name).map(|package| &package.version);
            if installed.is_none() || version.as_ref().is_some_and(|it| Some(it) != installed) {
                let pinned = version.as_ref().map_or(name.clone(), |it| format!("{name}=={it}"));
                return Err(format!(
                    "{pinned} is in the list of packages, and {}",
                    not_installed(python, &pinned)
                ));
            }
        }
        Ok(found)
    }
}

fn not_installed(python: &Interpreter, requirement: &str) -> String {
    let program = python.executable.display();
    format!(
        "{program} does not have it; install it, as with `{program} -m pip install {requirement}`, or \
         activate the virtual environment that has it"
    )
}

/// The text of the staff's list, once it is known to be one.
pub fn read_package_list(path: &Path) -> Result<String, String> {
    let text = files::read_text(path).map_err(|error| error.to_string())?;
    requirements(&text).map_err(|why| format!("{}: {why}", path.display()))?;
    Ok(text)
}

/// Reads the part of a `requirements.txt` that says the same on every machine.
fn requirements(text: &str) -> Result<Vec<Requirement>, String> {
    let is_word = |word: &str, marks: &str| {
        word.starts_with(|c: char| c.is_ascii_alphanumeric())
            && word.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
    };
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
    let requirement = |(line, number): (&str, usize)| {
        let (name, version) = match line.split_once("==") {
            Some((name, version)) => (name.trim(), Some(version.trim())),
            None => (line, None),
        };
        if !is_word(name, "-_.") || version.is_some_and(|version| !is_word(version, ".+!")) {
            return Err(format!("line {number} is not a package's name, or NAME==VERSION"));
        }
        let parts: Vec<_> = name.split(['-', '_', '.']).filter(|part| !part.is_empty()).collect();
        Ok(Requirement { name: parts.join("-").to_lowercase(), version: version.map(Into::into) })
    };
    lines.zip(1..).filter(|(line, _)| !line.is_empty()).map(requirement).collect()
}
