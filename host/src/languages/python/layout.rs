//! Which files make a project in Python. Nothing here needs the interpreter.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use crate::build::project::{files_in, files_under, glance, has_exact_extension};
use crate::build::{Project, Sources, sources};
use crate::model::{Blame, Unfit};
use crate::support::encoding::decode_lossy;

pub const SOURCE_EXTENSIONS: &[&str] = &["py"];

/// A file with such a name is an entry, whatever it holds.
const TELLING_NAMES: [&str; 3] = ["agent.py", "entry.py", "submission.py"];
const MOST_BYTES: u64 = 64 << 20;

fn is_source(path: &Path) -> bool {
    has_exact_extension(path, SOURCE_EXTENSIONS)
}

fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

/// Whether it is in the copy of Joust's own package that `joust new` writes.
fn is_in_api(path: &Path) -> bool {
    path.parent().is_some_and(|folder| folder.ends_with("joust"))
}

pub fn heads_project(path: &Path) -> bool {
    TELLING_NAMES.contains(&name_of(path)) || name_of(path) == "main.py"
}

/// Whether the file at `path` is a source that holds an entry, and not a script or a test.
pub fn is_entry(path: &Path) -> bool {
    is_source(path) && shows_entry(path, &glance(path))
}

/// The same for a source with this text.
pub fn shows_entry(path: &Path, text: &str) -> bool {
    let lines = || text.lines();
    let is_agent = |line: &str| {
        let function = line.strip_prefix("def ").and_then(|rest| rest.split_once('('));
        function
            .is_some_and(|(name, rest)| name.trim() == "agent" || rest.trim().starts_with("obs"))
    };
    let uses_joust =
        |line: &str| line.starts_with("from joust") || line.starts_with("import joust");
    let is_subclass = |line: &str| line.starts_with("class ") && line.contains('(');
    let name = name_of(path);
    let is_test = name.starts_with("test_") || name.ends_with("_test.py");
    let is_a_copy = is_in_api(path) && path.with_file_name("_host.py").exists();
    !is_test
        && !is_a_copy
        && (TELLING_NAMES.contains(&name)
            || lines().any(is_agent)
            || (lines().any(uses_joust) && lines().any(is_subclass)))
}

/// The project's sources, and the files whose names they quote.
pub fn of_project(project: &Project) -> Result<Sources, Blame<Unfit>> {
    // The entry may be in a package, or import from the folder above its own.
    let mut top = &*project.root;
    while !project.is_one_file()
        && top != project.submission
        && let Some(above) = top.parent()
        && (top.join("__init__.py").exists() || files_in(above).iter().any(|it| is_source(it)))
    {
        top = above;
    }
    if top == project.root { read(top, &project.files) } else { read(top, &files_under(top)?) }
}

/// The same among these `files` under `root`.
pub fn read(root: &Path, files: &BTreeSet<PathBuf>) -> Result<Sources, Blame<Unfit>> {
    let own = files.iter().filter(|path| path.to_str().is_some() && !path.starts_with("joust"));
    let (code, others): (Vec<_>, Vec<_>) =
        own.partition(|path| is_source(path) || (files.len() == 1 && root.join(path).is_file()));
    let (mut found, mut quoted, mut allowance) = (Sources::default(), HashSet::new(), MOST_BYTES);
    let mut read = |path: &Path| {
        let bytes = sources::read_file(root, path, allowance)?;
        allowance -= bytes.len() as u64;
        Ok::<_, Blame<Unfit>>(bytes)
    };
    for path in code {
        let bytes = read(path)?;
        let text = decode_lossy(&bytes).into_owned();
        let pieces = text.split_inclusive(['"', '\'', '/', '\\', '\n']);
        quoted.extend(pieces.filter_map(|piece| piece.strip_suffix(['"', '\''])).map(String::from));
        // Python reads no UTF-16, which some editors on Windows write.
        let is_marked = Encoding::for_bom(&bytes).is_some();
        found.add(path.with_extension("py"), if is_marked { text.into() } else { bytes });
    }
    for path in others.into_iter().filter(|path| quoted.contains(name_of(path))) {
        found.add(path.clone(), read(path)?);
    }
    Ok(found)
}
