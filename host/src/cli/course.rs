use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, io};

use anyhow::{Result, anyhow, bail};
use clap::{ArgGroup, Args};
use serde_json::json;

use super::console::{self, Console};
use super::status::Status;
use super::{options, planning, watch};
use crate::course::{self, CourseFile, Night};
use crate::languages::open_game;
use crate::os::{shell_line, shell_word};
use crate::support::files::{self, InFile};

/// Collect, grade, run and publish a whole course, as one file says
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  joust course course.toml --init mineopoly     write the file, with comments
  joust course course.toml                      every night: it does only what is new
  joust course course.toml --watch              or keep running, and grade each push")]
#[command(group = ArgGroup::new("task").args(["init", "dry_run", "watch", "new_link", "serve_watcher"]))]
pub struct Course {
    /// The course's TOML file; the paths in it start from its folder
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Write a new file for this game: mineopoly, musketeers, or the path of your own
    #[arg(long, value_name = "GAME")]
    init: Option<PathBuf>,
    /// Check the file, and print the commands that it stands for
    #[arg(long)]
    dry_run: bool,
    /// Keep running: grade new work within minutes, and play the competition once a day
    #[arg(long)]
    watch: bool,
    /// Give this student a new private link in place of their old one, and do nothing else
    #[arg(long, value_name = "ID")]
    new_link: Option<String>,
    /// Do one task for a watcher, which names it on standard input
    #[arg(long, hide = true)]
    serve_watcher: bool,
}

impl Course {
    pub fn execute(&self, console: &mut Console) -> Result<Status> {
        if let Some(game) = &self.init {
            let game = open_game(game, &options::settings_from_environment()?.builds)?;
            self.write(&course::template(game, &self.file), console)?;
            return Ok(Status::Done);
        }
        if self.serve_watcher {
            return watch::serve(&self.file, console);
        }
        if !self.file.exists() {
            bail!("{}: there is no such file; --init GAME writes one", self.file.display());
        }
        let path = files::full_path(&self.file);
        let folder = path.with_file_name("");
        if self.watch {
            env::set_current_dir(&folder).in_file(&folder)?;
            return watch::watch(&path, console).map(|()| Status::Done);
        }
        let file = &CourseFile::read(&self.file)?;
        let plan = planning::plan(file, &self.file)?;
        if self.dry_run {
            list(&course::commands(file, &plan), &folder, console)?;
            return Ok(Status::Done);
        }
        if let Some(id) = &self.new_link {
            match course::replace_link(&plan, id)? {
                link if console.json => console.json_line(&json!({ "id": id, "link": link }))?,
                link => console.line(link)?,
            }
            return Ok(Status::Done);
        }
        planning::check_outputs(&plan)?;

        let bar = console::progress_bar(0);
        let night = Night::run(&plan, &|stage, done, count| {
            if bar.is_hidden() {
                console::log_stage(stage, done, count);
            } else {
                console::show_stage(&bar, stage, done, count);
            }
        })?;
        drop(bar);
        planning::tell(&night, console)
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
