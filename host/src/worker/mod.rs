//! Running entries: each in a confined process of its own or, by choice, in this one.
//!
//! | Side | Modules |
//! | --- | --- |
//! | host | `launcher` starts a `process`, `remote` plays through it, `solo` or shared in `lockstep`, `watchdog` times it, `journal` and `transcript` keep its printing, `diagnosis` explains its death |
//! | host | `sharing` says which faults must be confirmed alone, and `history` shows a fresh worker the game |
//! | worker | `serve` answers requests, with an entry that is `seated` in each game, and that may run in a `jvm` |
//! | either | `loading` loads an entry, `session` calls it, `services` answers its own calls, and `local` does so inside the host |
//! | both | `wire` is what they say, and `self_test` shows that an honest entry could play |
//!
//! After a switch between processes, the first touch of each page of code is slow, and so is each
//! return. So the path of a turn is inlined into one function on either side.
#![expect(clippy::inline_always, reason = "left to the compiler, a game alone costs 3% more")]

mod diagnosis;
mod history;
mod journal;
mod jvm;
mod launcher;
mod loading;
mod local;
mod lockstep;
mod process;
mod remote;
mod seated;
mod self_test;
mod serve;
mod services;
mod session;
mod sharing;
mod solo;
mod transcript;
mod watchdog;
mod wire;

use std::sync::Arc;

pub use self::jvm::{Classes, HARNESS, JvmSettings, SERVICES_CLASS};
pub use self::launcher::{Capture, Launcher};
pub use self::loading::load_trusted;
pub use self::local::Local;
pub use self::lockstep::SharedWorker;
pub use self::remote::Remote;
pub use self::self_test::Finding;
pub use self::serve::{WORKER_ARGUMENT, serve};
pub use self::services::GivenParameters;
pub use self::sharing::Precedents;
use crate::model::{GameRef, HostError, Limits, Name};
use crate::os::Snapshot;

/// The code that a worker plays.
#[derive(Clone, Debug)]
pub enum Program {
    /// The built-in with this id.
    Builtin(&'static str),
    /// A plugin library.
    Library {
        /// Its bytes as they were when it was admitted.
        snapshot: Arc<Snapshot>,
        /// The system libraries to load before it.
        needs: Vec<String>,
        /// Whether these bytes have passed the layout check, which then need not run in every game.
        layout_checked: bool,
        /// What a bout loads, if a fresh copy of it is as good as a fresh process.
        for_bouts: Option<Arc<Snapshot>>,
        /// Whether a worker for one game is a copy of a started process, which is cheaper than a new one.
        is_forked: bool,
    },
    /// An entry in Java.
    Java {
        /// Its classes, and Joust's own.
        snapshot: Arc<Snapshot>,
        /// What runs them.
        jvm: JvmSettings,
    },
}

impl Program {
    /// Whether a debugger is attached to its worker, and would not find another.
    fn is_debugged(&self) -> bool {
        matches!(self, Self::Java { jvm: JvmSettings { debug_port: Some(_), .. }, .. })
    }

    /// How a worker finds it, and the snapshot that it must be handed.
    fn handed_over(&self) -> (wire::Source, Option<&Snapshot>) {
        match self {
            Self::Builtin(id) => (wire::Source::Builtin((*id).into()), None),
            Self::Library { snapshot, needs, layout_checked, .. } => {
                let (path, needs, layout_checked) =
                    (snapshot.path(), needs.clone(), *layout_checked);
                (wire::Source::Library { path, needs, layout_checked }, Some(snapshot))
            }
            Self::Java { snapshot, jvm } => {
                (wire::Source::Java { path: snapshot.path(), jvm: jvm.clone() }, Some(snapshot))
            }
        }
    }
}

/// Keeps an entry's bytes for its workers.
pub fn snapshot(bytes: &[u8]) -> Result<Arc<Snapshot>, HostError> {
    let failed = |error| HostError::Machine(format!("cannot keep a copy of an entry: {error}"));
    Snapshot::new(bytes).map(Arc::new).map_err(failed)
}

/// All that it takes to start a worker for an entry.
#[derive(Clone, Copy, Debug)]
pub struct WorkerPlan<'a> {
    /// What starts it.
    pub launcher: &'a Launcher,
    /// The game that it plays.
    pub game: GameRef,
    /// The entry's code.
    pub program: &'a Program,
    /// What the user gave the entry.
    pub parameters: &'a GivenParameters,
    /// What the entry may use in a game.
    pub limits: Limits,
}

/// What an entry said when it was loaded to see whether it can play.
#[derive(Clone, Debug, Default)]
pub struct Introduction {
    /// Its name, unless it failed before it gave one.
    pub name: Option<Name>,
    /// Whether it printed.
    pub printed: bool,
}
