use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::console::Console;
use crate::entry::manifest::Manifest;
use crate::languages;
use crate::store::Trusted;
use crate::support::files::{FileError, InFile};
use crate::support::text::Label;

/// Let entries of your own play where there is no sandbox
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  joust trust digger             from now on it plays, with all your rights
  joust trust digger --forget
  joust trust                    list those that you trust")]
pub struct TrustEntries {
    /// A project's folder, or a file that plays
    #[arg(value_name = "ENTRY")]
    entries: Vec<PathBuf>,
    /// Stop trusting them
    #[arg(long, requires = "entries")]
    forget: bool,
}

#[derive(Serialize)]
struct List<'a> {
    trusted: &'a BTreeSet<PathBuf>,
}

impl TrustEntries {
    pub fn execute(&self, console: &mut Console) -> Result<()> {
        let mut trusted = Trusted::read()?;
        for path in &self.entries {
            if !self.forget {
                check_is_one_entry(path)?;
                trusted.add(path);
            } else if !trusted.remove(path) {
                return Err(FileError::new(path, "you do not trust it anyway").into());
            }
        }
        if !self.entries.is_empty() {
            trusted.write()?;
        }
        console.show(&List { trusted: trusted.entries() })
    }
}

fn check_is_one_entry(path: &Path) -> Result<(), FileError> {
    if !path.metadata().in_file(path)?.is_dir() {
        return Ok(());
    }
    let problem = match languages::projects_in(path).len() {
        0 | 1 if languages::holds_sources(path) && !Manifest::marks(path) => return Ok(()),
        0 => {
            "there is no project in this folder; name a project's own folder, or the file that plays"
        }
        _ => {
            "this folder holds several entries; name each of your own. For a class, give --unconfined"
        }
    };
    Err(FileError::new(path, problem))
}

impl Display for List<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.trusted.is_empty() {
            return writeln!(f, "You trust no entry.");
        }
        writeln!(f, "Where there is no sandbox, these entries play with all your rights:\n")?;
        self.trusted.iter().try_for_each(|path| writeln!(f, "  {}", Label::of_path(path)))
    }
}
