//! The manual's pages, and the code in them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{files_in, root};

/// Each page with its text.
pub fn pages() -> Vec<(PathBuf, String)> {
    let docs = files_in(&root().join("docs"))
        .into_keys()
        .filter(|name| Path::new(name).extension().is_some_and(|end| end == "md"));
    let others = ["README.md", "CHANGELOG.md", "CONTRIBUTING.md", "plugin-api/README.md"];
    let names = docs.map(|name| format!("docs/{name}")).chain(others.map(String::from));
    let paths = names.map(|name| root().join(name));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// Each block of code with its language.
pub fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}
