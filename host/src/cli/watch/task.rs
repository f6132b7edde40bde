//! One task of a watcher: how it is started and ended, and what its process does.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Child, ChildStdin, Command, Stdio};
use std::{env, fmt, thread};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::cli::console::{self, Console};
use crate::cli::planning;
use crate::cli::status::Status;
use crate::course::{self, CourseFile, Night, Outline, Round};
use crate::support::text::counted;

/// What a process is to do.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Task {
    Outline,
    Round { kind: Round, is_beside_competition: bool },
    Competition,
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Outline => "a check of the course file",
            Self::Round { kind: Round::IfNews, .. } => "a look for new work",
            Self::Round { kind: Round::Full, .. } => "a full round",
            Self::Competition => "the competition",
        })
    }
}

/// The line that a process reads from its watcher.
#[derive(Serialize, Deserialize)]
struct Order {
    task: Task,
    /// The course file as it was when it last had no mistake.
    text: String,
}

/// What starts a watcher's processes.
pub struct Starter {
    program: PathBuf,
    pub file: PathBuf,
}

/// A task's process. It ends when this is dropped, or the watcher dies.
pub struct Running {
    process: Child,
    /// Its closing ends the process, and [`Child::wait`] would close it.
    _input: Option<ChildStdin>,
}

impl Starter {
    pub fn new(file: &Path) -> Result<Self> {
        let program = env::current_exe().context("cannot find the joust program")?;
        Ok(Self { program, file: file.into() })
    }

    /// Starts a task that prints where the watcher does.
    pub fn start(&self, task: Task, text: &str, console: &Console) -> Result<Running> {
        self.spawn(task, text, console.share()?.into(), console.json)
    }

    /// The outline of a course file with this text. What is wrong with it has been printed.
    pub fn outline(&self, text: &str) -> Result<Outline> {
        let mut running = self.spawn(Task::Outline, text, Stdio::piped(), true)?;
        let answer = running.process.stdout.take().map(io::read_to_string).transpose()?;
        ensure!(
            running.process.wait()?.success(),
            "{}: it cannot be used as it is",
            self.file.display()
        );
        Ok(serde_json::from_str(&answer.unwrap_or_default())?)
    }

    fn spawn(&self, task: Task, text: &str, output: Stdio, json: bool) -> Result<Running> {
        let mut command = Command::new(&self.program);
        command.arg("course").arg(&self.file).arg("--serve-watcher").args(json.then_some("--json"));
        for level in [log::Level::Info, log::Level::Debug] {
            command.args(log::log_enabled!(level).then_some("--verbose"));
        }
        let started = command.stdin(Stdio::piped()).stdout(output).spawn();
        let mut process = started.context("cannot start another joust")?;
        let mut input = process.stdin.take();
        let sent = input
            .as_mut()
            .map(|input| writeln!(input, "{}", json!(Order { task, text: text.into() })));
        let running = Running { process, _input: input };
        sent.transpose().context("cannot reach another joust")?;
        Ok(running)
    }
}

impl Running {
    /// Whether it has done its job, once it has ended.
    pub fn outcome(&mut self) -> Option<bool> {
        let status = self.process.try_wait().transpose()?;
        let done = [Status::Done, Status::Held].map(|status| Some(status as i32));
        Some(status.is_ok_and(|status| done.contains(&status.code())))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // It may have ended already.
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}

/// Does the task that a watcher has written to standard input.
pub fn serve(file: &Path, console: &mut Console) -> Result<Status> {
    let line = io::stdin().lines().next().context("no watcher has given a task")??;
    let Order { task, text } = serde_json::from_str(&line)?;
    let end_with_the_watcher = || {
        io::copy(&mut io::stdin(), &mut io::sink()).ok();
        process::exit(2)
    };
    thread::Builder::new().spawn(end_with_the_watcher).context("cannot start a thread")?;

    let settings = CourseFile::parse(&text, file)?;
    let plan = planning::plan(&settings, file)?;
    planning::check_outputs(&plan)?;
    match task {
        Task::Outline => console.json_line(&Outline::of(&settings, &plan)?)?,
        Task::Round { kind, is_beside_competition } => {
            if let Some(night) =
                Night::round(&plan, kind, is_beside_competition, &console::log_stage)?
            {
                return planning::tell(&night, console);
            }
        }
        Task::Competition => match course::play_competition(&plan, &console::log_stage)? {
            played if console.json => console.json_line(&json!({ "played": played }))?,
            played => console.line(format_args!(
                "The competition is up to date; played {}",
                counted(played, "game")
            ))?,
        },
    }
    Ok(Status::Done)
}
