//! Shows that an honest entry could play here, so that a change in the system stops a command
//! instead of costing every entry its games.

use std::io;

use serde::Serialize;

use super::process::Process;
use super::wire::{Order, Response, Task};
use super::{Launch, Launcher, Program, Source};
use crate::model::{Blame, HostError, Limits};
use crate::os::{self, Child, Snapshot};

/// The probes get at least this long, however little entries get.
const LEAST_CPU_MS: u32 = 1000;

/// Whether one thing works in the sandbox.
#[derive(Debug, Serialize)]
pub struct Finding {
    /// What was tried, as the end of "an entry can".
    pub title: &'static str,
    /// What went wrong, if anything did.
    pub problem: Option<String>,
    /// Whether games can be played all the same, until an entry runs into it.
    #[serde(skip)]
    is_bearable: bool,
}

impl Finding {
    /// The one finding where no worker starts.
    pub fn of_start(error: &HostError) -> Self {
        let problem = match error {
            HostError::Machine(why) => why.clone(),
            error => error.to_string(),
        };
        Self { title: "be started in the sandbox", problem: Some(problem), is_bearable: false }
    }
}

/// A harmless library in place of an entry.
#[derive(Debug)]
struct Sample(Snapshot);

impl Program for Sample {
    fn source(&self) -> io::Result<Source> {
        Source::new("", &(), Some(&self.0))
    }

    fn spawn(&self, launch: Launch) -> io::Result<Child> {
        launch.spawner.fork(launch.journal, &self.0, &[])
    }
}

impl Launcher {
    /// Tries every probe in a worker that is held to `limits`.
    pub fn findings(&self, limits: Limits) -> Result<Vec<Finding>, HostError> {
        let limits = Limits { cpu_ms: limits.cpu_ms.max(LEAST_CPU_MS), ..limits };
        let library = os::sample_library().and_then(|bytes| Snapshot::new(&bytes));
        let sample = Sample(library.map_err(HostError::Worker)?);
        let start = || Process::start_on(self, &sample, Task::SelfTest, &Vec::new(), limits);
        let mut process = start()?;
        let mut findings = Vec::new();
        for (index, probe) in os::PROBES.iter().enumerate() {
            let mut is_bearable = false;
            let problem = match process.order(index as u32, Order::Probe(index)) {
                Ok(Response::Failed(fault)) => Some(fault.message.to_string()),
                Ok(_) => None,
                Err(failure) => match *failure {
                    Blame::Host(HostError::ScantMemory(why)) => {
                        is_bearable = true;
                        Some(why)
                    }
                    Blame::Host(error) => return Err(error),
                    Blame::Entry(fault) => {
                        process = start()?;
                        Some(format!("the system's libraries {}", fault.message))
                    }
                },
            };
            findings.push(Finding { title: probe.title, problem, is_bearable });
        }
        Ok(findings)
    }

    /// Fails unless every probe works.
    pub fn self_test(&self, limits: Limits) -> Result<(), HostError> {
        for Finding { title, problem, is_bearable } in self.findings(limits)? {
            let Some(problem) = problem else { continue };
            if is_bearable {
                log::warn!("{problem}. The command stops if an entry needs more");
            } else {
                return Err(HostError::Machine(format!(
                    "the sandbox failed its self-test, with {}: an entry could not {title}, \
                     because {problem}",
                    os::libc_version()
                )));
            }
        }
        Ok(())
    }
}
