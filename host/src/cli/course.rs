use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, io};

use anyhow::{Result, anyhow, bail};
use clap::Args;
use serde_json::json;

use super::console::{self, Console};
use super::options;
use super::outputs::Outputs;
use super::status::Status;
use crate::course::{self, CourseFile, CoursePlan, Night};
use crate::languages::open_game;
use crate::os::{shell_line, shell_word};
use crate::support::files::{self, InFile};

/// Collect, grade, run and publish a whole course, as one file says
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  joust course course.toml --init mineopoly     write the file, with comments
  joust course course.toml                      every night: it does only what is new")]
pub struct Course {
    /// The course's TOML file; the paths in it start from its folder
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Write a new file for this game: mineopoly, musketeers, or the path of your own
    #[arg(long, value_name = "GAME")]
    init: Option<PathBuf>,
    /// Check the file, and print the commands that it stands for
    #[arg(long, conflicts_with = "init")]
    dry_run: bool,
}

impl Course {
    pub fn execute(&self, console: &mut Console) -> Result<Status> {
        let usual = options::settings_from_environment()?;
        if let Some(game) = &self.init {
            let game = open_game(game, &usual.builds)?;
            self.write(&course::template(game, &self.file), console)?;
            return Ok(Status::Done);
        }
        if !self.file.exists() {
            bail!("{}: there is no such file; --init GAME writes one", self.file.display());
        }
        let file = &CourseFile::read(&self.file)?;
        let folder = files::full_path(&self.file).with_file_name("");
        env::set_current_dir(&folder).in_file(&folder)?;
        let game = file.open_game(&usual.builds).in_file(&self.file)?;
        let plan = CoursePlan::of(file, game, usual).in_file(&self.file)?;
        if self.dry_run {
            list(&course::commands(file, &plan), &folder, console)?;
            return Ok(Status::Done);
        }
        plan.gradebooks_written().try_for_each(|path| Outputs::default().check_harmless(path))?;

        let bar = console::progress_bar(0);
        let night = Night::run(&plan, &|stage, done, count| {
            console::show_stage(&bar, stage, done, count);
        })?;
        drop(bar);
        console.show(&night.summary())?;
        // Changes stay news until they have been told.
        console.flush()?;
        night.remember()?;
        Ok(Status::held_if(night.needs_staff()))
    }

    fn write(&self, text: &str, console: &mut Console) -> Result<()> {
        let name = self.file.display();
        let mut file = File::create_new(&self.file).map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => anyhow!("{name}: it exists, and is left as it is"),
            _ => anyhow!("{name}: cannot write it: {error}"),
        })?;
        file.write_all(text.as_bytes()).in_file(&self.file)?;
        if console.json {
            return console.json_line(&json!({ "file": name.to_string() }));
        }
        let word = shell_word(self.file.as_os_str().as_encoded_bytes());
        console.line(format!(
            "Wrote {word}. Say in it where the submissions are, and then run:\n  joust course {word}"
        ))
    }
}

fn list(commands: &[Vec<String>], folder: &Path, console: &mut Console) -> Result<()> {
    if console.json {
        let folder = folder.to_string_lossy();
        return console.json_line(&json!({ "folder": folder, "commands": commands }));
    }
    console.line(format!("cd {}", shell_word(folder.as_os_str().as_encoded_bytes())))?;
    commands.iter().try_for_each(|words| console.line(shell_line(words.iter().map(String::as_str))))
}
