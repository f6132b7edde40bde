//! An entry that may play.

use std::sync::Arc;

use tempfile::TempPath;

use super::JavaClass;
use super::form::Form;
use crate::entry::{Profile, Source};
use crate::model::{EntryId, GameRef, Limits, Revision, TableRef};
use crate::referee::Player;
use crate::support::text::Label;
use crate::worker::{
    Capture, GivenParameters, Launcher, Local, Program, Remote, SharedWorker, WorkerPlan,
};

/// An entry that has been admitted.
#[derive(Debug)]
pub struct Entry {
    /// The game that it plays.
    pub game: GameRef,
    /// Who it is.
    pub profile: Profile,
    /// Whether its name is its own choice, and not its id or the message of a panic.
    pub gave_name: bool,
    /// Whether it draws on the processor's randomness, which no seed reaches.
    pub uses_random_device: bool,
    /// The class that plays, if it is in Java.
    pub class: Option<JavaClass>,
    pub(super) venue: Venue,
    pub(super) parameters: GivenParameters,
    pub(super) form: Form,
}

impl Entry {
    /// A built-in that plays inside the host, as the fixed opponent of a test.
    pub fn house(game: GameRef, id: &str) -> Option<Self> {
        let builtin = game.builtin(id)?;
        let profile = Profile {
            entry: EntryId::new(id),
            name: Label::new(id),
            revision: Revision::of_builtin(builtin.revision),
            source: Source::named(id),
            prints: false,
            commit: None,
        };
        Some(Self {
            game,
            parameters: GivenParameters::new(&profile.entry, []),
            profile,
            gave_name: true,
            uses_random_device: false,
            class: None,
            venue: Venue::Host { table: builtin.table, capture: Capture::default(), _copy: None },
            form: Form::default(),
        })
    }

    /// A player that has not played yet.
    pub fn player(&self, limits: Limits) -> Box<dyn Player + '_> {
        self.player_in(None, limits)
    }

    /// The same for the game with this index among those that share a worker.
    pub(super) fn player_in<'a>(
        &'a self,
        bout: Option<(SharedWorker<'a>, u8)>,
        limits: Limits,
    ) -> Box<dyn Player + 'a> {
        let (id, parameters) = (&self.profile.entry, &self.parameters);
        match &self.venue {
            Venue::Worker(launcher, program) => {
                let plan = WorkerPlan { launcher, game: self.game, program, parameters, limits };
                Box::new(Remote::new(id, plan, &self.form.precedents, bout))
            }
            Venue::Host { table, capture, .. } => {
                Box::new(Local::new(id, *table, parameters, limits.budget(), *capture))
            }
        }
    }

    /// A worker for its side of a bout of so many games, unless it plays inside the host.
    pub(super) fn shared_worker(&self, games: usize, limits: Limits) -> Option<SharedWorker<'_>> {
        let Venue::Worker(launcher, program) = &self.venue else { return None };
        let parameters = &self.parameters;
        let plan = WorkerPlan { launcher, game: self.game, program, parameters, limits };
        Some(SharedWorker::start(plan, games))
    }
}

/// Where an entry's code runs.
#[derive(Debug)]
pub(super) enum Venue {
    Worker(Arc<Launcher>, Program),
    Host {
        table: TableRef,
        capture: Capture,
        /// The file that was loaded, if it is a copy. Debuggers and backtraces read it later.
        _copy: Option<TempPath>,
    },
}
