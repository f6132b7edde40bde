use std::fs::File;
use std::io::{Seek, Write};
use std::path::{self, Path, PathBuf};
use std::{env, io};

use anyhow::{Context, Result, anyhow, bail};
use clap::error::ContextKind;
use clap::{Args, Parser};
use serde::de::DeserializeOwned;
use serde_json::json;

use super::console::Console;
use super::{Cli, Command};
use crate::course::NightReport;
use crate::course::{self, Collected, CourseFile, Graded, Ledger, Ranked, Step, Steps};
use crate::games::{GameName, with_game};
use crate::support::files::{self, InFile};
use crate::support::text::{Label, shell_word};
use crate::web;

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
    /// Write a new file for this game
    #[arg(long, value_name = "GAME")]
    init: Option<GameName>,
    /// Check the file, and print the commands that it stands for
    #[arg(long, conflicts_with = "init")]
    dry_run: bool,
}

impl Course {
    pub fn execute(&self, console: &mut Console) -> Result<()> {
        if let Some(game) = self.init {
            return self.write(&with_game!(game, G => course::template::<G>(&self.file)), console);
        }
        let name = self.file.display();
        if !self.file.exists() {
            bail!("{name}: there is no such file; --init GAME writes one");
        }
        let file = CourseFile::read(&self.file)?;
        let folder = files::full_path(&self.file).with_file_name("");
        env::set_current_dir(&folder).in_file(&folder)?;
        let steps = with_game!(file.game, G => Steps::of::<G>(&file)).in_file(&self.file)?;
        // A mistake in the last step should not wait for the hours that the others may take.
        steps.all().try_for_each(|step| parse(step).map(drop)).in_file(&self.file)?;
        if self.dry_run { list(&steps, &folder, console) } else { night(&file, &steps, console) }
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

fn list(steps: &Steps, folder: &Path, console: &mut Console) -> Result<()> {
    if console.json {
        let commands: Vec<Vec<_>> = steps.all().map(|step| step.words().collect()).collect();
        let folder = folder.to_string_lossy();
        return console.json_line(&json!({ "folder": folder, "commands": commands }));
    }
    console.line(format!("cd {}", shell_word(folder.as_os_str().as_encoded_bytes())))?;
    steps.all().try_for_each(|step| console.line(step.line()))
}

fn night(file: &CourseFile, steps: &Steps, console: &mut Console) -> Result<()> {
    file.check_gradebooks()?;
    web::check_room_for_site(&steps.site)?;
    let _lock = steps.lock()?;
    let last_night = Ledger::read(&steps.out)?;
    let collected: Collected = answer(&steps.collect)?;
    let lapsed = file.lapsed_ids(&collected, steps)?;
    let grades: Vec<Graded> = steps.grade.as_ref().map(answers).transpose()?.unwrap_or_default();
    steps.set_other_games_aside()?;
    let ranked: Ranked = answer(&steps.run)?;
    run(&steps.report)?;
    let gradebooks = steps.gradebooks.iter().map(answer).collect::<Result<_>>()?;

    let tonight = Ledger::new(file.game, &collected, &grades, &ranked);
    let shown = |path| Ok::<_, io::Error>(path::absolute(path)?.to_string_lossy().as_ref().into());
    console.show(&NightReport {
        title: Label::new(&steps.title),
        tonight: &tonight,
        played: ranked.played,
        site: shown(&steps.site)?,
        feedback: shown(&steps.feedback)?,
        unmatched: &collected.unmatched,
        ignored: &collected.ignored,
        lapsed_disqualifications: lapsed,
        gradebooks,
        since: last_night.as_ref().map(|night| night.at),
        changes: tonight.since(last_night.as_ref()),
    })?;
    // Changes stay news until they have been told.
    console.flush()?;
    Ok(tonight.write(&steps.out)?)
}

/// The step's command, or what is wrong with it in the words of the course file.
fn parse(step: &Step) -> Result<Command> {
    let error = match Cli::try_parse_from(step.words()) {
        Ok(cli) => return Ok(cli.command),
        Err(error) => error,
    };
    let flag = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let key = flag.trim_start_matches('-').split(' ').next().unwrap_or_default().replace('-', "_");
    match std::error::Error::source(&error) {
        Some(why) => bail!("{key}: {why}"),
        None => bail!("`joust {}` cannot take its settings: {}", step.name, error.kind()),
    }
}

/// Runs a step in this process, so that nothing outlives a kill, and gives the JSON that it prints.
fn run(step: &Step) -> Result<String> {
    log::info!("running `joust {}`", step.name);
    let attempt = || {
        let mut printed = tempfile::tempfile().context("cannot make a temporary file")?;
        let mut console = Console::json_into(printed.try_clone()?);
        // An entry that fails its test is no failure of the night.
        parse(step)?.execute(&mut console)?;
        console.flush()?;
        printed.rewind()?;
        anyhow::Ok(io::read_to_string(printed)?)
    };
    attempt().with_context(|| format!("the night stopped in `joust {}`", step.name))
}

/// Runs a step, and reads each line that it prints.
fn answers<T: DeserializeOwned>(step: &Step) -> Result<Vec<T>> {
    let values: Result<_, _> = run(step)?.lines().map(serde_json::from_str).collect();
    values.with_context(|| format!("cannot read what `joust {}` said", step.name))
}

fn answer<T: DeserializeOwned>(step: &Step) -> Result<T> {
    answers(step)?.pop().with_context(|| format!("`joust {}` said nothing", step.name))
}
