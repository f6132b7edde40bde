//! Says why the sources in a folder make no project.

use std::path::{Path, PathBuf};

use super::java::{self, is_jar};
use super::project::files_in;
use super::search::{folders_from, holds_project};
use crate::entry::is_library_name;
use crate::model::{GameRef, Unfit};
use crate::support::files::has_extension;
use crate::support::text::Label;

const ARCHIVE_EXTENSIONS: &[&str] = &["zip", "tar", "gz", "tgz", "7z", "rar"];

/// Source code, by what keeps it from being a project. The first that a folder has is the cause.
#[derive(Clone, Copy)]
enum Kind {
    Unsupported(&'static str),
    Java,
    Rust,
    C,
    Bytecode,
}

const KINDS: [(&[&str], Kind); 7] = [
    (&["kt"], Kind::Unsupported("Kotlin")),
    (&["scala"], Kind::Unsupported("Scala")),
    (&["java"], Kind::Java),
    (&["rs"], Kind::Rust),
    (&["c", "cc", "cpp", "cxx"], Kind::C),
    (&["py"], Kind::Unsupported("Python")),
    (&["class"], Kind::Bytecode),
];

/// Whether `folder` is for the builder to judge: it holds a project, or other source code and
/// nothing that is ready to play.
pub fn holds_sources(folder: &Path) -> bool {
    if holds_project(folder) {
        return true;
    }
    let files = files_below(folder);
    let is_ready = |path: &PathBuf| is_library_name(path) || (is_jar(path) && !java::is_tool(path));
    first_source(&files).is_some() && !files.iter().any(is_ready)
}

/// Whether there is an archive in `folder` or below it.
pub fn holds_archive(folder: &Path) -> bool {
    files_below(folder).iter().any(|path| has_extension(path, ARCHIVE_EXTENSIONS))
}

/// Why `folder`, which holds no project, cannot play.
pub(super) fn cause(game: GameRef, folder: &Path) -> Unfit {
    let files = files_below(folder);
    let name = |path: &Path| Label::of_path(path.strip_prefix(folder).unwrap_or(path));
    if let Some(archive) = files.iter().find(|path| has_extension(path, ARCHIVE_EXTENSIONS)) {
        let advice = "unpack it, or let `joust collect` do that";
        return Unfit::Doubt(Label::new(&format!(
            "its work may be in the archive {}; {advice}",
            name(archive)
        )));
    }
    let Some((path, kind)) = first_source(&files) else { return Unfit::NoProject };
    let why = match kind {
        Kind::Unsupported(language) => {
            format!(
                "is in {language}, which Joust does not compile; write it in Java, Rust, C or C++"
            )
        }
        Kind::Java => java::why_foreign(game, path),
        Kind::Rust => "has no Cargo.toml of a cdylib above it; add the one from `joust new`".into(),
        Kind::C => "is no .c or .cpp file that includes joust.h; start from `joust new`".into(),
        Kind::Bytecode => "is compiled already; hand in its source, or a jar".into(),
    };
    Unfit::ForeignSource(Label::new(&format!("{} {why}", name(path))))
}

fn files_below(folder: &Path) -> Vec<PathBuf> {
    folders_from(folder).flat_map(|folder| files_in(&folder)).collect()
}

fn first_source(files: &[PathBuf]) -> Option<(&PathBuf, Kind)> {
    KINDS.iter().find_map(|&(extensions, kind)| {
        let is_of_kind = |path: &&PathBuf| {
            has_extension(path, extensions)
                && !path.ends_with("module-info.java")
                && !path.is_symlink()
        };
        Some((files.iter().find(is_of_kind)?, kind))
    })
}
