//! The files that a Java entry can ask its class loader for.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::header::Header;
use super::layout::{self, SOURCE_EXTENSIONS};
use crate::build::{Sources, lexer};
use crate::model::{Blame, Unfit};
use crate::support::encoding::decode_lossy;
use crate::support::files::has_extension;

/// Where the finder looks for them. No hidden file of a project is copied, so the name is free.
const FOLDER: &str = ".resources";

/// Where build tools and editors keep them, beside the sources.
const RESOURCE_ROOTS: [&str; 4] = ["src/main/resources", "src/resources", "resources", "res"];

/// The calls that read one.
const CALLS: [&str; 6] = [
    "getBundle",
    "getResource",
    "getResourceAsStream",
    "getResources",
    "getSystemResource",
    "getSystemResourceAsStream",
];

/// A package's name becomes folders, whose names have a limit.
const LONGEST_PACKAGE: usize = 200;

/// The resources of the project at `top`, where the finder expects them. There are none unless its
/// `code` may ask for one, so that other files never change a revision.
pub fn read(
    top: &Path,
    files: &BTreeSet<PathBuf>,
    code: &Sources,
) -> Result<Sources, Blame<Unfit>> {
    let texts: Vec<_> = code.iter().map(|(path, bytes)| (path, decode_lossy(bytes))).collect();
    let mut resources = Sources::default();
    if !texts.iter().any(|(_, text)| asks_for_one(text)) {
        return Ok(resources);
    }
    // Each name with its file. Of two files with one name, the later one counts.
    let mut named: Vec<(PathBuf, &PathBuf)> = Vec::new();
    let packages: HashMap<_, _> =
        texts.iter().map(|(path, text)| (path.parent(), folders_of(text))).collect();
    let source_root = layout::source_root(top).unwrap_or(Path::new(""));
    let tree = layout::source_tree(top, files);
    // A file beside a class is in its package, whatever the folder is called.
    named.extend(
        tree.iter().filter_map(|&path| {
            Some((packages.get(&path.parent())?.join(path.file_name()?), path))
        }),
    );
    named.extend(
        tree.iter().filter_map(|&path| Some((path.strip_prefix(source_root).ok()?.into(), path))),
    );
    for root in RESOURCE_ROOTS.iter().rev() {
        named.extend(
            files.iter().filter_map(|path| Some((path.strip_prefix(root).ok()?.into(), path))),
        );
    }
    named.retain(|(name, path)| {
        let is_code =
            has_extension(path, SOURCE_EXTENSIONS) || has_extension(path, &["class", "jar"]);
        !is_code && name.file_name().is_some()
    });
    let named: BTreeMap<_, _> = named.into_iter().collect();

    let contents = Sources::read(top, named.values().copied(), [])?;
    let contents: HashMap<_, _> = contents.iter().collect();
    for (name, path) in &named {
        // Names from different roots can clash, and one name cannot be both a file and a folder.
        if !name.ancestors().skip(1).any(|folder| named.contains_key(folder)) {
            resources.add(Path::new(FOLDER).join(name), contents[path.as_path()].into());
        }
    }
    Ok(resources)
}

fn asks_for_one(text: &str) -> bool {
    let code = lexer::code_of(text);
    lexer::words(&code).flat_map(|word| word.split('.')).any(|name| CALLS.contains(&name))
}

/// The folders that a source's package line stands for.
fn folders_of(text: &str) -> PathBuf {
    let package = Header::of(text).package;
    package[..package.floor_char_boundary(LONGEST_PACKAGE)].split('.').collect()
}
