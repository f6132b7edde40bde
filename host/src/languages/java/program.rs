//! How the workers of an entry in Java start, and are kept.

use std::path::Path;
use std::{env, io};

use super::built_jar::Classes;
use super::jvm::{JvmSettings, NAME};
use crate::languages::native;
use crate::model::{Fault, FaultKind, HostError, Trace};
use crate::os::{Child, LastWords, Observer, Snapshot};
use crate::support::NOTES;
use crate::worker::{self, Death, Introduction, Launch, Program, Reuse, Source};

/// The variable with the port at which a JVM waits for a debugger.
const DEBUG_PORT: &str = "JOUST_JAVA_DEBUG";

const LOADER: &str = "joust.Loader";

#[derive(Debug)]
pub struct JavaProgram {
    /// Its classes, and Joust's own.
    snapshot: Snapshot,
    jvm: JvmSettings,
    is_plain: bool,
    is_trusted: bool,
}

impl JavaProgram {
    /// The program that plays `class`. `own` is the harness and the game's library, compiled.
    /// If the entry is plain, `initialised` has those of its classes that have an initialiser.
    pub fn new(
        jdk: &Path,
        own: &Classes,
        class: &str,
        entry: &Classes,
        initialised: Option<Vec<String>>,
        is_trusted: bool,
    ) -> Result<Self, HostError> {
        let (mut named, mut listed, is_plain) = (Vec::new(), Vec::new(), initialised.is_some());
        for name in initialised.into_iter().flatten() {
            append(&mut listed, name.as_bytes());
        }
        append(&mut named, class.as_bytes());
        append(&mut named, &listed);
        let loader = own.get(LOADER).map(Vec::as_slice).unwrap_or_default();
        let parts = (loader, &*bundle(Vec::new(), own), &*bundle(named, entry));
        let bytes =
            postcard::to_stdvec(&parts).map_err(|error| HostError::Bug(error.to_string()))?;
        let snapshot = worker::snapshot(&bytes)?;
        let jvm = JvmSettings { jdk: jdk.into(), snapshot: snapshot.path(), debug_port: None };
        Ok(Self { snapshot, jvm, is_plain, is_trusted })
    }
}

impl Program for JavaProgram {
    fn source(&self) -> io::Result<Source> {
        Source::new(NAME, &self.jvm, Some(&self.snapshot))
    }

    fn spawn(&self, launch: Launch) -> io::Result<Child> {
        if launch.in_lockstep {
            return launch.spawner.spawn_lasting(launch.journal, &self.snapshot);
        }
        launch.spawner.spawn(launch.journal, Some(&self.snapshot))
    }

    fn reuse(&self) -> Reuse {
        Reuse { in_lockstep: self.is_plain, in_series: true, stays_warm: self.is_plain }
    }

    fn compiles_as_it_runs(&self) -> bool {
        true
    }

    /// A JVM reserves far more than it uses.
    fn peak_memory(&self, observer: &Observer) -> Option<u64> {
        observer.peak_resident_memory()
    }

    /// The harness reports what is thrown, so only native code is left to say why it gave up.
    fn explain(&self, death: &Death) -> Option<Fault> {
        if death.noted.last_words != Some(LastWords::StackOverflow) {
            return native::explain(death);
        }
        let message = format!("overflowed its stack{}; look for endless recursion", death.place());
        Some(death.of_kind(FaultKind::StackOverflow, &message))
    }

    /// For any other fault, the note is only of some moment before.
    fn trace(&self, death: &Death, kind: FaultKind) -> Trace {
        match kind {
            FaultKind::Timeout | FaultKind::StackOverflow | FaultKind::OutOfMemory => {
                Trace::of(&death.noted.trace)
            }
            _ => Trace::default(),
        }
    }

    /// Its JVMs wait for a debugger from now on, if the user has asked for that.
    fn admit(&mut self, _: &Introduction) -> Result<(), HostError> {
        let Some(port) = env::var_os(DEBUG_PORT) else { return Ok(()) };
        let port = port.to_str().and_then(|port| port.parse().ok());
        let port = port.filter(|_| self.is_trusted).ok_or(HostError::Debugger(DEBUG_PORT))?;
        log::info!(target: NOTES, "its JVM will wait for a debugger at 127.0.0.1:{port}");
        self.jvm.debug_port = Some(port);
        Ok(())
    }

    fn is_debugged(&self) -> bool {
        self.jvm.debug_port.is_some()
    }
}

/// Appends the classes as `Loader.unpack` reads them.
fn bundle(mut bytes: Vec<u8>, classes: &Classes) -> Vec<u8> {
    for (name, file) in classes {
        append(&mut bytes, name.as_bytes());
        append(&mut bytes, file);
    }
    bytes
}

fn append(bytes: &mut Vec<u8>, part: &[u8]) {
    bytes.extend((part.len() as u32).to_be_bytes());
    bytes.extend_from_slice(part);
}
