//! Entries in Java. Their worker starts a JVM, and then plays a function table like any other.
//!
//! The harness, which is the Java half of that, is in the folder beside this file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io, thread};

use serde::{Deserialize, Serialize};

use super::Program;
use super::services::serve_java;
use crate::model::{HostError, JavaFiles, java_files};
use crate::os::{self, Confinement, JavaCode, Notes, Unprepared};

/// The sources of the harness.
pub const HARNESS: JavaFiles = java_files!("harness":
    "joust/Driver",
    "joust/Epilogues",
    "joust/Generators",
    "joust/Harness",
    "joust/IdentityHashes",
    "joust/Loader",
    "joust/ResourceUrl",
    "joust/Surroundings",
);

/// The class through which an entry reads its parameters, asks for the time and draws.
pub const SERVICES_CLASS: JavaFiles = java_files!("harness": "joust/Joust");

/// The stack of the entry's thread.
const STACK_BYTES: usize = 16 << 20;

const LOADER: &str = "joust.Loader";

const OPTIONS: &[&str] = &[
    // One core, a quick start and little memory.
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:ActiveProcessorCount=1",
    "-XX:ReservedCodeCacheSize=32m",
    "-XX:CompressedClassSpaceSize=64m",
    "-XX:MaxMetaspaceSize=96m",
    // Each game's classes start in the interpreter, so loops leave it early. Waiting for the
    // compiler loses nothing on one core.
    "-XX:Tier3BackEdgeThreshold=4000",
    "-XX:-BackgroundCompilation",
    // No files, signals or threads after the start.
    "-XX:-UsePerfData",
    "-XX:-UseContainerSupport",
    "-XX:-UseDynamicNumberOfCompilerThreads",
    "-XX:+DisableAttachMechanism",
    "-XX:+SuppressFatalErrorMessage",
    "-XX:-MaxFDLimit",
    "-Xrs",
    "-Xlog:disable",
    "-Djava.awt.headless=true",
    "-Djava.util.concurrent.ForkJoinPool.common.parallelism=0",
    // The same game every time, and on every machine.
    "-XX:+UnlockExperimentalVMOptions",
    "-XX:hashCode=2",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:DisableIntrinsic=_nanoTime",
    "-Dfile.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Duser.timezone=UTC",
    "-Duser.name=nobody",
    "-Duser.home=/nonexistent",
];

/// Class files by their binary names.
pub type Classes = BTreeMap<String, Vec<u8>>;

/// What a worker is told of its JVM.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct JvmSettings {
    /// The JDK's folder, with no link in its path.
    pub jdk: PathBuf,
    /// The port at which it waits for a debugger.
    pub debug_port: Option<u16>,
}

impl Program {
    /// The program that plays `class`. `own` is the harness and the game's library, compiled.
    pub fn java(
        jdk: &Path,
        own: &Classes,
        class: &str,
        entry: &Classes,
    ) -> Result<Self, HostError> {
        let mut named = Vec::new();
        append(&mut named, class.as_bytes());
        let loader = own.get(LOADER).map(Vec::as_slice).unwrap_or_default();
        let parts = (loader, &*bundle(Vec::new(), own), &*bundle(named, entry));
        let bytes =
            postcard::to_stdvec(&parts).map_err(|error| HostError::Bug(error.to_string()))?;
        let jvm = JvmSettings { jdk: jdk.into(), debug_port: None };
        Ok(Self::Java { snapshot: super::snapshot(&bytes)?, jvm })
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

/// Runs `body` on a thread whose stack has a known size, which the first thread's has not.
pub(super) fn on_entrys_thread<T: Send>(body: impl FnOnce() -> T + Send) -> io::Result<T> {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, body)?;
        Ok(thread.join().unwrap_or_else(|_| os::exit_now(1)))
    })
}

/// Starts the JVM for the calling thread, and confines the worker. No code of the entry's runs.
pub(super) fn prepare(
    jvm: &JvmSettings,
    snapshot: &Path,
    driver: &str,
    confinement: &Confinement,
    notes: Notes,
) -> Result<(), Unprepared> {
    let failed = |why: &dyn std::fmt::Display| {
        Unprepared::Other(format!("cannot start the JVM of {}: {why}", jvm.jdk.display()))
    };
    let bytes = fs::read(snapshot).map_err(|error| failed(&error))?.leak();
    let (loader, harness, entry) = postcard::from_bytes(bytes).map_err(|error| failed(&error))?;

    // The heap is the memory limit. Its young part is small, so that a light entry stays so.
    let heap_mib = (confinement.memory_bytes >> 20).max(8);
    let young_mib = (heap_mib / 4).min(8);
    let mut options: Vec<_> = OPTIONS.iter().map(ToString::to_string).collect();
    options.extend([
        format!("-Xmx{heap_mib}m"),
        format!("-Xms{}m", 2 * young_mib),
        format!("-Xmn{young_mib}m"),
        // An empty one would stand for the folder that Joust was started in.
        format!("-Djava.class.path={}", jvm.jdk.join("nothing").display()),
        format!("-Djoust.driver={driver}"),
    ]);
    options.extend(confinement.filtered.then(|| "-Duser.dir=/".into()));
    options.extend(jvm.debug_port.map(|port| {
        format!("-agentlib:jdwp=transport=dt_socket,server=y,quiet=y,address=127.0.0.1:{port}")
    }));
    os::prepare_jvm(confinement, notes, &jvm.jdk, || {
        let code = JavaCode { loader, harness, entry };
        os::start_jvm(&jvm.jdk, &options, code, serve_java, notes).map_err(|why| failed(&why))
    })
}
