//! From the command line's names and folders to entries that are fit to play.

mod discovery;
mod ids;
mod inspection;
mod unfit;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::discovery::{Candidate, Origin};
pub use self::inspection::{LARGEST_LIBRARY, Library};
pub use self::unfit::Unfit;
use crate::games::Game;
use crate::limits::Limits;
use crate::player::Player;
use crate::text::Label;
use crate::worker::{Launcher, Local, Program, Remote};

/// An entry that has been admitted.
#[derive(Debug)]
pub struct Entry<G: Game> {
    /// Who it is.
    pub profile: Profile,
    /// Whether its name is its own choice, and not its id or the message of a panic.
    pub gave_name: bool,
    pub(crate) venue: Venue<G>,
}

impl<G: Game> Entry<G> {
    /// A built-in that plays inside the host, as the fixed opponent of a test.
    pub fn house(id: &str) -> Option<Self> {
        let builtin = G::builtins().iter().find(|builtin| builtin.id == id)?;
        let id = Label::new(id);
        let revision = builtin_revision(builtin.revision);
        let profile =
            Profile { entry: id.clone(), name: id.clone(), revision, source: id, prints: false };
        Some(Self { profile, gave_name: true, venue: Venue::Host(builtin.table) })
    }

    /// A player that has not played yet.
    pub fn player(&self, limits: Limits) -> Box<dyn Player<G> + '_> {
        match &self.venue {
            Venue::Worker(launcher, program) => {
                Box::new(Remote::new(launcher, &self.profile.entry, program, limits))
            }
            Venue::Host(table) => {
                Box::new(Local::new(&self.profile.entry, *table, limits.budget()))
            }
        }
    }
}

pub(crate) fn builtin_revision(revision: u32) -> Label {
    Label::new(&format!("built-in {revision}"))
}

/// Where an entry's code runs.
#[derive(Debug)]
pub(crate) enum Venue<G: Game> {
    Worker(Arc<Launcher>, Program),
    Host(G::Table),
}

/// What a run's log says about an entry.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    /// Its id, which is unique in a run.
    pub entry: Label,
    /// The name that it gives itself, or else its id.
    pub name: Label,
    /// The hash of its library, or a built-in's revision.
    pub revision: Label,
    /// How a command line names it: a path, or a built-in's name.
    pub source: Label,
    /// Whether it printed while it was loaded and asked for its name.
    pub prints: bool,
}

/// A file that cannot play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rejection {
    /// The id that it would have had.
    pub entry: Label,
    /// Why, and what to do, in one line.
    pub reason: Label,
}
