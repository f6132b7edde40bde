//! The files that tools leave beside a project.
//!
//! A submission's digest covers all that is not clutter, and a revision all that is built, so
//! a change here makes stored work look new.

use std::ffi::OsStr;
use std::path::Path;

/// What git, archivers and the Finder add.
fn is_metadata(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b"._")
        || name.eq_ignore_ascii_case(".git")
        || name == "__MACOSX"
        || name == ".DS_Store"
}

/// Whether a path from the top of a submission is no part of it, and is not even collected.
pub fn is_clutter(path: &Path) -> bool {
    let mut outside_sources = path.iter().take_while(|name| *name != "src");
    path.iter().any(is_metadata) || outside_sources.any(|name| name == "target")
}

/// Whether no compiler gets to see this file or folder. That goes further than [`is_clutter`], to
/// all that is hidden or generated. But a `target` is Cargo's only beside a manifest, since on disk
/// nothing says where the submission starts.
pub fn is_never_built(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    is_metadata(name)
        || name.as_encoded_bytes().starts_with(b".")
        || name == "node_modules"
        || name == "CMakeFiles"
        || name == "__pycache__"
        || path.join("pyvenv.cfg").exists()
        || (name == "target" && path.with_file_name("Cargo.toml").exists())
}
