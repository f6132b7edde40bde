//! An interpreter that holds matches of one game, as `server.py` describes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::Duration;

use serde::Serialize;

use crate::games::loaded::Bug;
use crate::languages::python::interpreter::Interpreter;
use crate::support::lock;

/// The line after which all that the interpreter prints is an answer.
const GREETING: &str = "joust-game";
/// How many seconds a call may take, and how many the game's imports.
const PATIENCE: u32 = 10;
const PATIENCE_TO_LOAD: u32 = 60;

pub struct Server {
    requests: ChildStdin,
    answers: BufReader<ChildStdout>,
    process: Arc<Process>,
    /// Why it answers no more.
    end: Option<Bug>,
}

/// What the thread that watches it shares.
struct Process {
    child: Mutex<Child>,
    /// The seconds that the call in progress has left. At 0 it has been killed.
    seconds_left: AtomicU32,
}

/// [`Process::seconds_left`] between calls.
const IDLE: u32 = u32::MAX;

impl Server {
    /// Starts one that has run the game's file, and gives the game's facts as JSON.
    pub fn start(python: &Interpreter, path: &str, text: &str) -> Result<(Self, String), Bug> {
        let refused =
            |error| Bug(format!("{} cannot be started: {error}", python.executable.display()));
        let mut command = python.command();
        command.args(["-c", include_str!("server.py")]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::inherit());
        let mut child = command.spawn().map_err(refused)?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (requests, answers) = pipes.ok_or_else(|| Bug("Python has no pipes".into()))?;
        let process = Arc::new(Process { child: child.into(), seconds_left: IDLE.into() });
        let watched = Arc::downgrade(&process);
        thread::Builder::new().spawn(move || watch(&watched)).map_err(refused)?;

        let mut server = Self { requests, answers: BufReader::new(answers), process, end: None };
        let facts = server.exchange(PATIENCE_TO_LOAD, &("load", 0, (path, text)), true)?;
        Ok((server, facts))
    }

    /// Whether it can take more calls.
    pub fn is_alive(&self) -> bool {
        self.end.is_none()
    }

    /// The JSON that `call` gives for the match in `slot`.
    pub fn call(
        &mut self,
        call: &str,
        slot: usize,
        argument: impl Serialize,
    ) -> Result<String, Bug> {
        self.exchange(PATIENCE, &(call, slot, argument), false)
    }

    fn exchange(
        &mut self,
        seconds: u32,
        request: &impl Serialize,
        is_first: bool,
    ) -> Result<String, Bug> {
        if let Some(end) = &self.end {
            return Err(end.clone());
        }
        let request =
            serde_json::to_string(request).map_err(|error| Bug(error.to_string()))? + "\n";
        // The first of the watcher's seconds may be nearly over.
        self.process.seconds_left.store(seconds + 1, Ordering::Relaxed);
        let answer = self.requests.write_all(request.as_bytes()).ok().and_then(|()| {
            // A start-up file of the user's may have printed first.
            while is_first && self.read_line()? != GREETING {}
            self.read_line()
        });
        let has_hung = self.process.seconds_left.swap(IDLE, Ordering::Relaxed) == 0;
        match answer.as_deref().filter(|_| !has_hung).and_then(|line| line.split_at_checked(1)) {
            Some(("=", json)) => Ok(json.into()),
            Some((_, what)) => Err(Bug(what.into())),
            None if has_hung => Err(self.end_with(format!(
                "it has not returned after {seconds} seconds; look for a loop that never ends"
            ))),
            None => {
                let status = self.process.stop();
                Err(self.end_with(format!("its interpreter has ended ({status})")))
            }
        }
    }

    fn read_line(&mut self) -> Option<String> {
        let mut line = Vec::new();
        self.answers.read_until(b'\n', &mut line).ok()?;
        Some(String::from_utf8_lossy(line.strip_suffix(b"\n")?).into_owned())
    }

    fn end_with(&mut self, why: String) -> Bug {
        self.end.insert(Bug(why)).clone()
    }
}

impl Process {
    /// Ends it unless it has ended, and says how it did.
    fn stop(&self) -> String {
        let mut child = lock(&self.child);
        child.kill().ok();
        child.wait().map_or_else(|error| error.to_string(), |status| status.to_string())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Kills the process once a call has no time left. It counts its own seconds, so a command that was
/// suspended has not hung.
fn watch(process: &Weak<Process>) {
    loop {
        thread::sleep(Duration::from_secs(1));
        let Some(process) = process.upgrade() else { return };
        let count_down = |left: u32| left.checked_sub(1).filter(|_| left != IDLE);
        if process.seconds_left.fetch_update(Ordering::Relaxed, Ordering::Relaxed, count_down)
            == Ok(1)
        {
            process.stop();
        }
    }
}
