//! An entry that may play.

use std::sync::Arc;

use tempfile::TempPath;

use super::JavaClass;
use super::form::Form;
use crate::entry::{Profile, Source};
use crate::games::Game;
use crate::model::{EntryId, Limits, Revision};
use crate::referee::Player;
use crate::support::text::Label;
use crate::worker::{Capture, GivenParameters, Launcher, Local, Program, Remote, SharedWorker};

/// An entry that has been admitted.
#[derive(Debug)]
pub struct Entry<G: Game> {
    /// Who it is.
    pub profile: Profile,
    /// Whether its name is its own choice, and not its id or the message of a panic.
    pub gave_name: bool,
    /// Whether it draws on the processor's randomness, which no seed reaches.
    pub uses_random_device: bool,
    /// The class that plays, if it is in Java.
    pub class: Option<JavaClass>,
    pub(super) venue: Venue<G>,
    pub(super) parameters: GivenParameters,
    pub(super) form: Form,
}

impl<G: Game> Entry<G> {
    /// A built-in that plays inside the host, as the fixed opponent of a test.
    pub fn house(id: &str) -> Option<Self> {
        let builtin = G::builtins().iter().find(|builtin| builtin.id == id)?;
        let profile = Profile {
            entry: EntryId::new(id),
            name: Label::new(id),
            revision: Revision::of_builtin(builtin.revision),
            source: Source::named(id),
            prints: false,
            commit: None,
        };
        Some(Self {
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
    pub fn player(&self, limits: Limits) -> Box<dyn Player<G> + '_> {
        self.player_in(None, limits)
    }

    /// The same for the game with this index among those that share a worker.
    pub(super) fn player_in<'a>(
        &'a self,
        bout: Option<(SharedWorker<'a>, u8)>,
        limits: Limits,
    ) -> Box<dyn Player<G> + 'a> {
        match &self.venue {
            Venue::Worker(launcher, program) => Box::new(Remote::new(
                launcher,
                G::NAME,
                &self.profile.entry,
                program,
                &self.parameters,
                limits,
                bout,
            )),
            Venue::Host { table, capture, .. } => Box::new(Local::new(
                &self.profile.entry,
                *table,
                &self.parameters,
                limits.budget(),
                *capture,
            )),
        }
    }
}

/// Where an entry's code runs.
#[derive(Debug)]
pub(super) enum Venue<G: Game> {
    Worker(Arc<Launcher>, Program),
    Host {
        table: G::Table,
        capture: Capture,
        /// The file that was loaded, if it is a copy. Debuggers and backtraces read it later.
        _copy: Option<TempPath>,
    },
}
