//! Says why the sources in a folder make no project.

use std::path::{Path, PathBuf};

use super::project::{files_in, folders_from};
use super::{Language, Languages, titles};
use crate::model::{GameRef, Unfit};
use crate::support::files::has_extension;
use crate::support::text::Label;

/// How the names of archives end.
pub const ARCHIVE_EXTENSIONS: &[&str] = &["zip", "tar", "gz", "tgz", "7z", "rar"];

/// Code, by what keeps it from being a project.
#[derive(Clone, Copy)]
pub enum Stray<'a> {
    In(&'a dyn Language),
    Unsupported(&'static str),
    Bytecode,
}

/// Code that no language takes.
const OTHERS: [(&str, Stray); 2] =
    [("scala", Stray::Unsupported("Scala")), ("class", Stray::Bytecode)];

/// Whether there is an archive in `folder` or below it.
pub fn holds_archive(folder: &Path) -> bool {
    files_below(folder).iter().any(|path| has_extension(path, ARCHIVE_EXTENSIONS))
}

/// Why `folder`, which holds no project, cannot play.
pub(super) fn cause(game: GameRef, folder: &Path, languages: &Languages) -> Unfit {
    let files = files_below(folder);
    let name = |path: &Path| Label::of_path(path.strip_prefix(folder).unwrap_or(path));
    if let Some(archive) = files.iter().find(|path| has_extension(path, ARCHIVE_EXTENSIONS)) {
        let advice = "unpack it, or let `joust collect` do that";
        return Unfit::Doubt(Label::new(&format!(
            "its work may be in the archive {}; {advice}",
            name(archive)
        )));
    }
    let Some((path, stray)) = first_source(&files, languages) else { return Unfit::NoProject };
    let why = match stray {
        Stray::In(language) => language.why_no_project(game, path),
        Stray::Unsupported(title) => unsupported(title, &titles(languages)),
        Stray::Bytecode => "is compiled already; hand in its source, or a jar".into(),
    };
    Unfit::ForeignSource(Label::new(&format!("{} {why}", name(path))))
}

/// What is said of a source in a language that Joust does not take.
pub fn unsupported(title: &str, instead: &str) -> String {
    format!("is in {title}, which Joust does not compile; write it in {instead}")
}

pub fn files_below(folder: &Path) -> Vec<PathBuf> {
    folders_from(folder).flat_map(|folder| files_in(&folder)).collect()
}

/// The file that says most about what the author meant to hand in.
pub fn first_source<'a>(
    files: &'a [PathBuf],
    languages: &'a Languages,
) -> Option<(&'a PathBuf, Stray<'a>)> {
    let known = languages.iter().flat_map(|language| {
        language.extensions().iter().map(|&extension| (extension, Stray::In(&**language)))
    });
    known.chain(OTHERS).find_map(|(extension, stray)| {
        let is_one = |path: &&PathBuf| {
            has_extension(path, &[extension])
                && !path.ends_with("module-info.java")
                && !path.is_symlink()
        };
        Some((files.iter().find(is_one)?, stray))
    })
}
