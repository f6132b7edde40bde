//! The arena itself: what all of a command's games have in common.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, OnceLock};

use super::Waiver;
use crate::build::{BuildSettings, Builder};
use crate::languages;
use crate::model::{GameRef, HostError, Limits};
use crate::os::JailKind;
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
    pub(super) game: GameRef,
    pub(super) limits: Limits,
    pub(super) isolation: Isolation,
    /// How many games are played at once.
    pub(super) jobs: usize,
    /// The most games that share a worker.
    pub(super) bout_size: usize,
    /// `None` where entries play inside the host.
    pub(super) launcher: Option<Arc<Launcher>>,
    /// What starts those that cannot play there, once one is needed.
    pub(super) trusting_launcher: OnceLock<Arc<Launcher>>,
    pub(super) capture: Capture,
    pub(super) builder: Builder,
    /// What is left out for the entries that the user trusts.
    pub(super) waiver: Option<Waiver>,
    /// What the user has been told, since an entry may be admitted many times.
    pub(super) noted: Mutex<HashSet<String>>,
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
                let launcher = Launcher::new(true, capture)?.keeping_warm(jobs);
                launcher.self_test(limits)?;
                Some(Arc::new(launcher))
            }
        };
        let builder = languages::builder(BuildSettings::default());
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
            waiver: None,
            noted: Mutex::default(),
        })
    }

    /// The same arena, building projects as `settings` say.
    #[must_use]
    pub fn building(self, settings: BuildSettings) -> Self {
        Self { builder: languages::builder(settings), ..self }
    }

    /// The same arena, in which at most `games` games share a worker.
    #[must_use]
    pub fn with_bout_size(self, games: usize) -> Self {
        Self { bout_size: games.clamp(1, Self::LARGEST_BOUT_SIZE), ..self }
    }

    /// What starts an entry that cannot play inside the host. All share one, since each launcher
    /// holds a thread and a descriptor.
    pub(super) fn launcher_for_any_isolation(&self) -> Result<Arc<Launcher>, HostError> {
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

    /// How many entries can stay warm while others come and go. Pairings are best played in blocks
    /// of so many, each of which meets one other entry after another.
    pub fn block_size(&self) -> usize {
        let kept = self.launcher.as_ref().map_or(0, |launcher| launcher.most_kept_warm());
        // Those who have come and gone keep their places for a while.
        kept.saturating_sub(2 * self.jobs).max(self.jobs)
    }

    /// The limits of every game here.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// How far entries are kept from the host here.
    pub fn isolation(&self) -> Isolation {
        self.isolation
    }

    /// The same as the command's flags have it, for a command that is printed. That may be pasted
    /// on another machine, where one user's trust must not turn the sandbox off.
    pub fn isolation_asked_for(&self) -> Isolation {
        match self.waiver {
            Some(Waiver { games: true, .. }) => Isolation::Confined,
            _ => self.isolation,
        }
    }

    /// Likewise, how the flags have projects built.
    pub(super) fn builds_asked_for(&self) -> BuildSettings {
        let settings = self.builder.settings().clone();
        match self.waiver {
            Some(Waiver { builds: true, .. }) => {
                BuildSettings { jail: JailKind::Landlock, ..settings }
            }
            _ => settings,
        }
    }
}
