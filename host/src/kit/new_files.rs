//! Writing several files, all or none, and none over another.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::name;
use crate::build::template::NAME;
use crate::build::{NewProject, Template};
use crate::os;
use crate::support::files::FileError;

/// Writes a project that is named after its folder, and gives that name.
pub fn write_project(
    template: &Template,
    project: &NewProject,
    folder: &Path,
) -> Result<String, FileError> {
    let name = name::of_folder(folder)?;
    let mut files = NewFiles::default();
    for (path, text) in [&project.strategy].into_iter().chain(&project.others) {
        files.add(&folder.join(path), &text.replace(NAME, &name))?;
    }
    files.keep();
    (template.settle_in)(folder);
    Ok(name)
}

/// The line for a shell that enters it.
pub fn cd_line(folder: &Path) -> String {
    // `cd` would take such a name for an option.
    let dashed = folder.as_os_str().as_encoded_bytes().starts_with(b"-");
    let place = Path::new(if dashed { "." } else { "" }).join(folder);
    format!("cd {}", os::shell_word(place.as_os_str().as_encoded_bytes()))
}

/// Files and folders that are removed again, unless they are [kept](Self::keep).
#[derive(Debug, Default)]
struct NewFiles {
    made: Vec<PathBuf>,
}

impl NewFiles {
    /// Writes a file that must not exist, and the folders above it.
    fn add(&mut self, path: &Path, text: &str) -> Result<(), FileError> {
        let mut folders: Vec<_> = path.ancestors().skip(1).collect();
        folders.retain(|folder| !folder.as_os_str().is_empty());
        for folder in folders.into_iter().rev().filter(|folder| !folder.is_dir()) {
            fs::create_dir(folder).map_err(|error| refusal(folder, &error))?;
            self.made.push(folder.to_owned());
        }
        let mut file = File::create_new(path).map_err(|error| refusal(path, &error))?;
        self.made.push(path.to_owned());
        file.write_all(text.as_bytes()).map_err(|error| refusal(path, &error))
    }

    fn keep(mut self) {
        self.made.clear();
    }
}

impl Drop for NewFiles {
    fn drop(&mut self) {
        for path in self.made.iter().rev() {
            if let Err(error) = fs::remove_file(path).or_else(|_| fs::remove_dir(path)) {
                log::warn!("{}: cannot remove it again: {error}", path.display());
            }
        }
    }
}

fn refusal(path: &Path, error: &io::Error) -> FileError {
    if error.kind() == ErrorKind::AlreadyExists {
        FileError::new(path, "it exists already, so nothing was written; choose another folder")
    } else {
        FileError::new(path, format!("cannot write it, so nothing was written: {error}"))
    }
}
