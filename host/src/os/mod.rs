//! Every system call that the standard library does not wrap portably, and each sandbox.
//!
//! It takes plain values, and knows nothing of games. `system` is what differs: `linux` where
//! entries can be confined, and `portable` on every other Unix. `--cfg joust_portable` selects the
//! latter anywhere, so that it can be tested.

mod child;
mod clock;
mod descriptors;
pub mod elf;
mod jail;
mod jvm;
mod library;
mod limits;
mod notes;
mod printing;
mod room;
mod signal;
mod tool;

#[cfg(all(
    target_os = "linux",
    target_env = "gnu",
    any(target_arch = "x86_64", target_arch = "aarch64"),
    not(joust_portable)
))]
#[path = "linux/mod.rs"]
mod system;
#[cfg(not(all(
    target_os = "linux",
    target_env = "gnu",
    any(target_arch = "x86_64", target_arch = "aarch64"),
    not(joust_portable)
)))]
#[path = "portable/mod.rs"]
mod system;

pub use self::child::{Child, Ending, ProcessId, Spawner, exit_now, inherited};
pub use self::clock::{process_cpu_time, thread_cpu_time};
pub use self::descriptors::{Pipe, is_machines_doing, open_without_waiting, read_at, take_stdout};
pub use self::jail::{
    Jail, JailEnding, JailKind, JailLimits, Jailed, is_under_lower_limits, jail_support,
};
pub use self::jvm::{
    JavaCode, Thrown, call_java, forbid_threads, java_text, jvm_library, seed_new_generators,
    start_jvm,
};
pub use self::library::{Library, SYSTEM_LIBRARIES, VITAL_LIBRARIES, is_missing_library};
pub use self::notes::{LastWords, NOTES_BYTES, Noted, Notes, Shortage};
pub use self::printing::{flush_c_printing, flush_printing, flush_with, watch_streams};
pub use self::room::{has_room, spare_folder};
pub use self::signal::Signal;
pub use self::system::{
    CorePin, FloatEnvironment, Observer, PROBES, Snapshot, WHY_UNCONFINABLE, at_stack_bottom,
    describe_call, libc_version, next_copy, prepare, prepare_jvm, sample_library, scratch_file,
    seed_randomness, switch_game, uncommitted_memory,
};
pub use self::tool::{ToolLimits, run_tool};

/// What a worker is held to.
#[derive(Clone, Copy, Debug)]
pub struct Confinement<'a> {
    /// Whether its system calls are filtered.
    pub filtered: bool,
    /// The most that it may add to its memory.
    pub memory_bytes: u64,
    /// The time that it must be able to use.
    pub time: std::time::Duration,
    /// The one library that it may still load.
    pub library: Option<&'a std::path::Path>,
    /// How many copies of that it may load, each for a game of its own.
    pub copies: usize,
    /// The process that it must not outlive.
    pub host: u32,
}

/// Why a worker could not be made ready.
#[derive(Debug)]
pub enum Unprepared {
    /// This system has no sandbox, or refused it.
    NoSandbox(String),
    /// Anything else, such as a limit that cannot be granted.
    Other(String),
}

/// Something that honest entries do, to be tried inside the sandbox.
pub struct Probe {
    /// What it tries, as the end of "an entry can".
    pub title: &'static str,
    /// Tries it, and says what went wrong.
    pub attempt: fn(&Confinement) -> Result<(), String>,
}

/// The path with these bytes.
pub fn path_of(bytes: &[u8]) -> std::path::PathBuf {
    <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into()
}

/// The kernel's name, version and processor.
pub fn kernel() -> String {
    match nix::sys::utsname::uname() {
        Ok(name) => {
            let [system, release, machine] = [name.sysname(), name.release(), name.machine()];
            format!("{} {} on {}", system.display(), release.display(), machine.display())
        }
        Err(error) => format!("unknown ({error})"),
    }
}
