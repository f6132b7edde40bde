//! An entry that may play.

use std::sync::Arc;

use tempfile::TempPath;

use super::bout_size::BoutSizer;
use crate::entry::{Profile, Source};
use crate::languages::{Class, Remark};
use crate::model::{EntryId, GameRef, Limits, Revision, TableRef};
use crate::referee::Player;
use crate::support::text::Label;
use crate::worker::{
    Capture, GivenParameters, IdleWorkers, Launcher, Local, Program, Remote, Reuse, SharedWorker,
    WorkerSpec,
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
    /// Why its games may not repeat, and what to do, if its file shows that.
    pub unrepeatable: Option<&'static str>,
    /// The class that plays, where its artifact has classes.
    pub class: Option<Class>,
    /// Whether its games share a worker, if that is for its author to know.
    pub sharing: Option<Remark>,
    pub(super) runner: Runner,
    pub(super) idle_workers: IdleWorkers,
    pub(super) parameters: GivenParameters,
    pub(super) bout_sizer: BoutSizer,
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
            class: None,
        };
        Some(Self {
            game,
            parameters: GivenParameters::new(&profile.entry, []),
            profile,
            gave_name: true,
            unrepeatable: None,
            class: None,
            sharing: None,
            idle_workers: IdleWorkers::default(),
            runner: Runner::Host { table: builtin.table, capture: Capture::default(), _copy: None },
            bout_sizer: BoutSizer::default(),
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
        match &self.runner {
            Runner::Worker(launcher, program) => {
                let plan = WorkerSpec {
                    launcher,
                    game: self.game,
                    program: &**program,
                    parameters,
                    limits,
                };
                let class = self.class.as_ref().map(|class| (&class.name, class.dialect));
                Box::new(Remote::new(id, plan, &self.bout_sizer.precedents, bout).playing(class))
            }
            Runner::Host { table, capture, .. } => {
                Box::new(Local::new(id, *table, parameters, limits.budget(), *capture))
            }
        }
    }

    /// A worker for its side of a bout of so many games, unless it plays inside the host.
    pub(super) fn shared_worker(&self, games: usize, limits: Limits) -> Option<SharedWorker<'_>> {
        let Runner::Worker(launcher, program) = &self.runner else { return None };
        let parameters = &self.parameters;
        let plan =
            WorkerSpec { launcher, game: self.game, program: &**program, parameters, limits };
        Some(SharedWorker::start(plan, games, &self.idle_workers))
    }

    /// How its games may share a worker here, unless it plays inside the host.
    pub(super) fn reuse(&self) -> Option<Reuse> {
        let Runner::Worker(launcher, program) = &self.runner else { return None };
        let reuse = program.reuse();
        let alone = Reuse { in_series: reuse.in_series, ..Reuse::default() };
        Some(if launcher.can_share(&**program) { reuse } else { alone })
    }
}

/// What runs an entry's code.
#[derive(Debug)]
pub(super) enum Runner {
    Worker(Arc<Launcher>, Box<dyn Program>),
    Host {
        table: TableRef,
        capture: Capture,
        /// The file that was loaded, if it is a copy. Debuggers and backtraces read it later.
        _copy: Option<TempPath>,
    },
}
