//! Where entries are admitted and matches of one game are played, under one set of limits.

mod admission;
mod admitted;
mod bout;
mod form;
mod java;
pub mod parallel;
mod playing;
mod reproduce;
mod settings;

use std::sync::{Arc, OnceLock};

pub use self::admitted::Entry;
pub use self::java::JavaClass;
pub use self::parallel::Next;
pub use self::playing::{Pairing, Sequence};
pub use self::reproduce::{FaultReport, Rerun};
pub use self::settings::ArenaSettings;
use crate::entry::build::{BuildSettings, Builder};
use crate::model::{GameRef, HostError, Limits};
use crate::worker::{Capture, Launcher, SharedWorker};

/// How far entries are kept from the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Isolation {
    /// Each in a sandboxed process of its own.
    Confined,
    /// Each in a process of its own, with the user's rights.
    Unconfined,
    /// Inside the host, without limits.
    InProcess,
}

/// Admits entries and plays their games.
#[derive(Debug)]
pub struct Arena {
    game: GameRef,
    limits: Limits,
    isolation: Isolation,
    /// How many games are played at once.
    jobs: usize,
    /// The most games that share a worker.
    bout_size: usize,
    /// `None` where entries play inside the host.
    launcher: Option<Arc<Launcher>>,
    /// What starts their JVMs then, once one is needed.
    trusting_launcher: OnceLock<Arc<Launcher>>,
    capture: Capture,
    builder: Builder,
}

impl Arena {
    /// The most games that share a worker unless the command says otherwise.
    pub const USUAL_BOUT_SIZE: usize = 128;
    /// The most that it can say.
    pub const LARGEST_BOUT_SIZE: usize = SharedWorker::MOST_GAMES;

    /// An arena, unless it should confine entries and an honest one could not play so here.
    pub fn new(
        game: GameRef,
        limits: Limits,
        isolation: Isolation,
        capture: Capture,
        jobs: usize,
    ) -> Result<Self, HostError> {
        let launcher = match isolation {
            Isolation::InProcess => None,
            Isolation::Unconfined => Some(Arc::new(Launcher::new(false, capture)?)),
            Isolation::Confined => {
                let launcher = Launcher::new(true, capture)?;
                launcher.self_test(limits)?;
                Some(Arc::new(launcher))
            }
        };
        let builder = Builder::new(BuildSettings::default());
        Ok(Self {
            game,
            limits,
            isolation,
            jobs,
            bout_size: Self::USUAL_BOUT_SIZE,
            launcher,
            trusting_launcher: OnceLock::new(),
            capture,
            builder,
        })
    }

    /// The same arena, building projects as `settings` say.
    #[must_use]
    pub fn building(self, settings: BuildSettings) -> Self {
        Self { builder: Builder::new(settings), ..self }
    }

    /// The same arena, in which at most `games` games share a worker.
    #[must_use]
    pub fn with_bout_size(self, games: usize) -> Self {
        Self { bout_size: games.clamp(1, Self::LARGEST_BOUT_SIZE), ..self }
    }

    /// What starts an entry that cannot play inside the host. All share one, since each launcher
    /// holds a thread and a descriptor.
    fn launcher_for_any_isolation(&self) -> Result<Arc<Launcher>, HostError> {
        if let Some(launcher) = self.launcher.as_ref().or(self.trusting_launcher.get()) {
            return Ok(Arc::clone(launcher));
        }
        let launcher = Launcher::trusting(self.capture)?;
        Ok(Arc::clone(self.trusting_launcher.get_or_init(|| launcher.into())))
    }

    /// The game that is played here.
    pub fn game(&self) -> GameRef {
        self.game
    }

    /// What builds projects here.
    pub fn builder(&self) -> &Builder {
        &self.builder
    }

    /// How many games or builds run at once here.
    pub fn jobs(&self) -> usize {
        self.jobs
    }

    /// The limits of every game here.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// How far entries are kept from the host here.
    pub fn isolation(&self) -> Isolation {
        self.isolation
    }
}
