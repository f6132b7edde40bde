//! An entry's code, as the host sees it.

use std::fmt::Debug;
use std::fs::File;
use std::io;

use super::{Death, Source};
use crate::model::{Fault, FaultKind, HostError, Name, Trace};
use crate::os::{Child, Observer, Snapshot, Spawner};

/// The code that a worker plays. Each runtime has its own.
pub trait Program: Debug + Send + Sync {
    /// What its workers are told of it.
    fn source(&self) -> io::Result<Source>;

    /// Starts a process, which reads its assignment, confines itself and then greets the host.
    fn spawn(&self, launch: Launch) -> io::Result<Child>;

    /// Whether that process is another program than Joust, which takes the plain orders of `relay.rs`.
    fn is_relayed(&self) -> bool {
        false
    }

    /// How its games may share a worker.
    fn reuse(&self) -> Reuse {
        Reuse::default()
    }

    /// Whether its workers compile it as it runs, on threads whose time is not the entry's.
    fn compiles_as_it_runs(&self) -> bool {
        false
    }

    /// The most memory that a worker has held, by the measure that its limit bounds.
    fn peak_memory(&self, observer: &Observer) -> Option<u64> {
        observer.peak_memory()
    }

    /// What killed a worker, where the runtime can say more than the signal or the status does.
    fn explain(&self, _death: &Death) -> Option<Fault> {
        None
    }

    /// Where the entry was when its worker died of a fault of this kind.
    fn trace(&self, _death: &Death, _kind: FaultKind) -> Trace {
        Trace::default()
    }

    /// Whether all that a worker printed in its last call is the runtime's answer to being stopped.
    fn is_own_report(&self, _printed: &[u8]) -> bool {
        false
    }

    /// Readies it for its games, once a first worker has loaded it.
    fn admit(&mut self, _introduction: &Introduction) -> Result<(), HostError> {
        Ok(())
    }

    /// Whether a debugger is attached to its worker, and would not find another.
    fn is_debugged(&self) -> bool {
        false
    }
}

/// What a worker is started with, and for.
#[derive(Clone, Copy, Debug)]
pub struct Launch<'a> {
    /// What starts processes.
    pub spawner: &'a Spawner,
    /// Its standard output.
    pub journal: &'a File,
    /// Whether it goes into the sandbox.
    pub confined: bool,
    /// Whether it plays several games at once.
    pub in_lockstep: bool,
}

/// The ways in which one worker can play several games, none of which can reach another.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reuse {
    /// All at once.
    pub in_lockstep: bool,
    /// One after another.
    pub in_series: bool,
    /// Whether a worker that has played in lockstep is kept for the entry's next bout. It must then
    /// [play warm](super::Worker::play_warm), and be able to outlive the thread that started it.
    pub stays_warm: bool,
}

/// What an entry said when it was loaded to see whether it can play.
#[derive(Clone, Debug, Default)]
pub struct Introduction {
    /// Its name, unless it failed before it gave one.
    pub name: Option<Name>,
    /// Whether it printed.
    pub printed: bool,
}

/// Keeps an entry's bytes for its workers.
pub fn snapshot(bytes: &[u8]) -> Result<Snapshot, HostError> {
    let failed = |error| HostError::Machine(format!("cannot keep a copy of an entry: {error}"));
    Snapshot::new(bytes).map_err(failed)
}
