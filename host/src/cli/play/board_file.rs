//! Saving the board during a game.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, io};

use anyhow::Result;
use joust_plugin_api::musketeers::Position;

use crate::cli::outputs::Outputs;
use crate::support::files::{self, FileError};

/// Whether saving to the file that was typed would replace one.
pub fn would_replace(typed: &str, outputs: &Outputs) -> bool {
    let path = with_home(typed);
    path.is_file() && outputs.check_harmless(&path).is_ok()
}

/// Writes the board to the file that was typed, or else to a new one, and gives its path.
pub fn save(position: &Position, typed: Option<&str>, outputs: &Outputs) -> Result<PathBuf> {
    let path = match typed {
        Some(name) => with_home(name),
        None => claim_unused_name()?,
    };
    outputs.check_harmless(&path)?;
    let written = files::write(&path, position.to_string());
    if written.is_err() && typed.is_none() {
        // It is empty, and the failure to fill it is the one to report.
        fs::remove_file(&path).ok();
    }
    written?;
    Ok(path)
}

/// Makes the file as it picks the name, so that two games in one folder cannot pick the same.
fn claim_unused_name() -> Result<PathBuf, FileError> {
    let mut number = 1;
    loop {
        let path = PathBuf::from(format!("board-{number}.txt"));
        match File::create_new(&path) {
            Ok(_) => return Ok(path),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(FileError::new(&path, error)),
        }
    }
}

/// No shell has seen this name, so `~` is still in it.
fn with_home(name: &str) -> PathBuf {
    let in_home = name.strip_prefix("~/").zip(env::home_dir());
    in_home.map_or_else(|| Path::new(name).into(), |(rest, home)| home.join(rest))
}
