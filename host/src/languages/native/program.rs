//! How the workers of a library or of a built-in start.

use std::io;

use super::guest::{NAME, Settings};
use super::inspection::Library;
use super::last_words;
use crate::model::{Fault, HostError};
use crate::os::{Child, Snapshot};
use crate::worker::{self, Death, Introduction, Launch, Program, Reuse, Source};

/// The program of the built-in with this id.
pub fn builtin(id: &'static str) -> Box<dyn Program> {
    Box::new(Builtin(id))
}

#[derive(Debug)]
struct Builtin(&'static str);

impl Program for Builtin {
    fn source(&self) -> io::Result<Source> {
        Source::new(NAME, &Settings::Builtin(self.0.into()), None)
    }

    fn spawn(&self, launch: Launch) -> io::Result<Child> {
        launch.spawner.spawn(launch.journal, None)
    }

    fn reuse(&self) -> Reuse {
        Reuse { in_lockstep: true, ..Reuse::default() }
    }

    fn explain(&self, death: &Death) -> Option<Fault> {
        last_words::explain(death)
    }
}

#[derive(Debug)]
pub struct Plugin {
    /// Its bytes as they were when it was admitted.
    snapshot: Snapshot,
    /// The system libraries to load before it.
    needs: Vec<String>,
    /// Whether these bytes have passed the layout check, which then need not run in every game.
    layout_checked: bool,
    /// What a bout loads, if a fresh copy of it is as good as a fresh process.
    for_bouts: Option<Snapshot>,
    /// Whether a worker for one game is a copy of a started process, which is cheaper than a new one.
    is_forked: bool,
}

impl Plugin {
    pub fn new(library: Library, has_bouts: bool) -> Result<Self, HostError> {
        Ok(Self {
            snapshot: worker::snapshot(&library.bytes)?,
            needs: library.needs,
            layout_checked: false,
            for_bouts: library.for_bouts.as_deref().map(worker::snapshot).transpose()?,
            // Turning bouts off asks that an entry which has them shares nothing between games.
            is_forked: has_bouts || library.for_bouts.is_none(),
        })
    }
}

impl Program for Plugin {
    fn source(&self) -> io::Result<Source> {
        let (path, needs) = (self.snapshot.path(), self.needs.clone());
        let settings = Settings::Library { path, needs, layout_checked: self.layout_checked };
        Source::new(NAME, &settings, Some(&self.snapshot))
    }

    fn spawn(&self, launch: Launch) -> io::Result<Child> {
        let Launch { spawner, journal, confined, in_lockstep } = launch;
        match &self.for_bouts {
            Some(copy) if in_lockstep => spawner.fork(journal, copy, &self.needs),
            _ if self.is_forked && confined => spawner.fork(journal, &self.snapshot, &self.needs),
            _ => spawner.spawn(journal, Some(&self.snapshot)),
        }
    }

    fn reuse(&self) -> Reuse {
        Reuse { in_lockstep: self.for_bouts.is_some(), ..Reuse::default() }
    }

    fn explain(&self, death: &Death) -> Option<Fault> {
        last_words::explain(death)
    }

    fn admit(&mut self, introduction: &Introduction) -> Result<(), HostError> {
        self.layout_checked = introduction.name.is_some();
        Ok(())
    }
}
