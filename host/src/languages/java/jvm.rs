//! An entry in Java, inside its worker. That starts a JVM, and then plays a function table like any other.
//!
//! The harness, which is the Java half of that, is in the folder beside this file.

use std::path::PathBuf;
use std::time::Duration;
use std::{fs, io, thread};

use serde::{Deserialize, Serialize};

use crate::model::{Fault, TableRef, Unfit, forget_java_games, seed_java, thrown_fault};
use crate::os::{self, Confinement, JavaCode, Notes, Unprepared};
use crate::worker::{Guest, WarmGuest, Worker, serve_encoded};

/// The runtime's name.
pub const NAME: &str = "jvm";

/// The stack of the entry's thread.
const STACK_BYTES: usize = 16 << 20;

/// A warm JVM has so much less stack and heap that what fits there would also fit alone, where frames
/// are larger and more objects are made.
const WARM_STACK_BYTES: usize = STACK_BYTES / 16;
const WARM_SHARE_OF_THE_HEAP: u64 = 2;

/// For a JVM in which each game has its own classes.
const FRESH_OPTIONS: &[&str] = &[
    "-XX:TieredStopAtLevel=1",
    // They start in the interpreter, so loops leave it early.
    "-XX:Tier3BackEdgeThreshold=4000",
];

/// For one whose games share them, and which has the better compiler.
const WARM_OPTIONS: &[&str] = &[
    // Dropping a loop, or doing many of its steps at once, would save a game that is too slow alone.
    "-XX:+UseCountedLoopSafepoints",
    "-XX:LoopStripMiningIter=1",
    "-XX:Tier4BackEdgeThreshold=2147483647",
    "-XX:LoopUnrollLimit=0",
    "-XX:-OptimizeFill",
    "-XX:-UseSuperWord",
    "-XX:-SpecialStringIndexOf",
    "-XX:-SpecialStringCompareTo",
    "-XX:-SpecialArraysEquals",
    // An exception keeps its message and its line, however often it is thrown.
    "-XX:-OmitStackTraceInFastThrow",
    // No entry may catch an error that it might not have had alone.
    "-XX:+ExitOnOutOfMemoryError",
    "-XX:AbortVMOnException=java.lang.StackOverflowError",
];

const OPTIONS: &[&str] = &[
    // One core, a quick start and little memory.
    "-XX:+UseSerialGC",
    "-XX:ActiveProcessorCount=1",
    "-XX:ReservedCodeCacheSize=32m",
    "-XX:CompressedClassSpaceSize=64m",
    "-XX:MaxMetaspaceSize=96m",
    // Waiting for the compiler loses nothing on one core.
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
    "-Dline.separator=\n",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Duser.timezone=UTC",
    "-Duser.name=nobody",
    "-Duser.home=/nonexistent",
];

/// What a worker is told of its JVM.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct JvmSettings {
    /// The JDK's folder, with no link in its path.
    pub jdk: PathBuf,
    /// Where its classes are, and Joust's own.
    pub snapshot: PathBuf,
    /// The port at which it waits for a debugger.
    pub debug_port: Option<u16>,
}

/// The table that calls into the JVM.
struct Harness(TableRef);

impl Guest for Harness {
    fn seed(&self, seed: [u8; 32]) {
        seed_java(seed);
    }

    fn load(&self) -> Result<TableRef, Unfit> {
        Ok(self.0)
    }

    fn restate(&self, fault: Fault) -> Fault {
        thrown_fault(fault.call).unwrap_or(fault)
    }
}

impl WarmGuest for Harness {
    fn turn_to(&self, game: usize) {
        os::turn_java_to(game);
    }

    fn forget_games(&self) {
        forget_java_games();
    }

    fn take_printing(&self) -> Vec<u8> {
        os::take_java_printing()
    }

    fn compiling_time(&self) -> Duration {
        os::compiling_time()
    }
}

/// The entry plays on a thread whose stack has a known size, which the first thread's has not.
pub fn serve(worker: Worker) -> io::Result<()> {
    let (game, settings) = (worker.game, worker.settings()?);
    let Some(kit) = &game.java else { return worker.refuse(format!("{game} has no Java")) };
    let is_warm = worker.bout.is_some();
    let mut waiting = Some(worker);
    let served = thread::scope(|scope| {
        let play = || {
            let worker = waiting.take().ok_or(io::ErrorKind::NotFound)?;
            let (confinement, notes) = (worker.confinement(), worker.notes());
            let prepared = prepare(&settings, kit.driver, is_warm, &confinement, notes);
            let (prepared, harness) = (prepared.map(|()| None), Harness(kit.table));
            if is_warm {
                worker.play_warm(prepared, &harness)
            } else {
                worker.play(prepared, &harness)
            }
        };
        let stack = if is_warm { WARM_STACK_BYTES } else { STACK_BYTES };
        let thread = thread::Builder::new().stack_size(stack).spawn_scoped(scope, play)?;
        thread.join().unwrap_or_else(|_| os::exit_now(1))
    });
    match (waiting, served) {
        (Some(worker), Err(why)) => {
            worker.refuse(format!("cannot start a thread for a JVM: {why}"))
        }
        (_, served) => served,
    }
}

/// Starts the JVM for the calling thread, and confines the worker. No code of the entry's runs.
fn prepare(
    jvm: &JvmSettings,
    driver: &str,
    is_warm: bool,
    confinement: &Confinement,
    notes: Notes,
) -> Result<(), Unprepared> {
    let failed = |why: &dyn std::fmt::Display| {
        Unprepared::Other(format!("cannot start the JVM of {}: {why}", jvm.jdk.display()))
    };
    let bytes = fs::read(&jvm.snapshot).map_err(|error| failed(&error))?.leak();
    let (loader, harness, entry) = postcard::from_bytes(bytes).map_err(|error| failed(&error))?;

    // The heap is the memory limit. Its young part is small, so that a light entry stays so.
    let (share, own_options) =
        if is_warm { (WARM_SHARE_OF_THE_HEAP, WARM_OPTIONS) } else { (1, FRESH_OPTIONS) };
    let heap_mib = (confinement.memory_bytes >> 20).max(8) / share;
    let young_mib = (heap_mib / 4).min(8);
    let mut options: Vec<_> = OPTIONS.iter().chain(own_options).map(ToString::to_string).collect();
    options.extend([
        format!("-Xmx{heap_mib}m"),
        format!("-Xms{}m", 2 * young_mib),
        format!("-Xmn{young_mib}m"),
        // An empty one would stand for the folder that Joust was started in.
        format!("-Djava.class.path={}", jvm.jdk.join("nothing").display()),
        format!("-Djoust.driver={driver}"),
    ]);
    if confinement.filtered {
        // It must not learn where Joust was started, even before the filter answers for it.
        std::env::set_current_dir("/").map_err(|error| failed(&error))?;
    }
    options.extend(jvm.debug_port.map(|port| {
        format!("-agentlib:jdwp=transport=dt_socket,server=y,quiet=y,address=127.0.0.1:{port}")
    }));
    os::prepare_jvm(confinement, notes, &jvm.jdk, || {
        let code = JavaCode { loader, harness, entry, is_warm };
        os::start_jvm(&jvm.jdk, &options, code, serve_encoded, notes).map_err(|why| failed(&why))
    })
}
