//! Everything that a folder holds.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// The text of every file in and below `folder`, by its path from there.
pub fn files_in(folder: &Path) -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    for item in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let (name, path) = (item.file_name().to_string_lossy().into_owned(), item.path());
        if path.is_dir() {
            let below = files_in(&path).into_iter();
            files.extend(below.map(|(inner, text)| (format!("{name}/{inner}"), text)));
        } else {
            files.insert(name, String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned());
        }
    }
    files
}

/// Asserts that `folder` has files, and that no secret is in their names or text, in any case.
#[track_caller]
pub fn assert_hides(folder: &Path, secrets: &[impl AsRef<str>]) {
    let files = files_in(folder);
    assert!(!files.is_empty(), "{} is empty", folder.display());
    for (name, text) in files {
        let all = format!("{name}\n{text}").to_lowercase();
        for secret in secrets.iter().map(AsRef::as_ref) {
            assert!(!all.contains(&secret.to_lowercase()), "{name} gives away {secret}");
        }
    }
}
