//! The entry that `joust new` writes for an author to start from.

mod guide;
mod java;
mod name;
mod new_files;
mod templates;
mod workspace;

use std::path::{Path, PathBuf};

use clap::ValueEnum;

pub use self::guide::Guide;
use self::new_files::NewFiles;
use crate::model::GameRef;
use crate::support::NOTES;
use crate::support::files::FileError;

/// What an entry is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Template {
    /// Rust, with a Cargo.toml
    Rust,
    /// C11, with a Makefile
    C,
    /// C++20, with a Makefile
    #[value(alias = "c++")]
    Cpp,
    /// Java 17, with a pom.xml
    Java,
}

/// An entry that is about to be written.
#[derive(Debug)]
pub struct Kit {
    game: GameRef,
    language: Template,
    folder: PathBuf,
    name: String,
}

impl Kit {
    /// An entry that is named after its folder.
    pub fn new(game: GameRef, language: Template, folder: &Path) -> Result<Self, FileError> {
        let has_starter =
            if language == Template::Java { game.java.is_some() } else { game.starter.is_some() };
        if !has_starter {
            return Err(FileError::new(
                folder,
                format!(
                    "{} has no starter in this language; choose another --lang, or ask the course's staff",
                    game.title
                ),
            ));
        }
        Ok(Self { game, language, folder: folder.to_owned(), name: name::of_folder(folder)? })
    }

    /// Writes all of its files, or none if one of them exists or cannot be written.
    pub fn write(&self) -> Result<(), FileError> {
        let mut files = NewFiles::default();
        for (path, text) in templates::files(self) {
            files.add(&self.folder.join(path), &text)?;
        }
        files.keep();
        if self.language == Template::Rust {
            self.stay_out_of_workspaces();
        }
        Ok(())
    }

    fn stay_out_of_workspaces(&self) {
        match workspace::stay_out(&self.folder) {
            Ok(manifests) => {
                for manifest in manifests {
                    log::info!(
                        target: NOTES,
                        "added the entry to `exclude` in {}, since an entry is a workspace of its own",
                        manifest.display()
                    );
                }
            }
            Err(error) => {
                log::warn!("{error}; add the entry's folder to its `exclude` list yourself");
            }
        }
    }

    /// What to do next.
    pub fn guide(&self) -> Guide {
        Guide::of(self)
    }
}
