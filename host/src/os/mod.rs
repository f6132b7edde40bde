//! Every system call that the standard library does not wrap portably, and each sandbox.
//!
//! It takes plain values, and knows nothing of games. Two modules are chosen for each system:
//!
//! | Module | Is | For |
//! | --- | --- | --- |
//! | `family` | `unix` or `windows` | Processes, files, clocks and the shell |
//! | `system` | `linux` where entries can be confined, and else `portable` | The sandbox, and watching a worker |
//!
//! `--cfg joust_portable` selects `portable` anywhere, so that it can be tested.

mod child;
mod compilers;
pub mod elf;
mod jail;
mod jvm;
mod library;
mod loading;
mod notes;
mod pipe;
mod printing;
mod process;
mod shell;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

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

#[cfg(unix)]
use self::unix as family;
#[cfg(windows)]
use self::windows as family;

pub use self::child::Child;
pub use self::family::{
    COMPILERS, ProcessId, Signal, Spawner, cache_folder, config_folder, exit_now, has_room,
    inherited, is_machines_doing, is_under_lower_limits, jvm_library, kernel, legal_name,
    lock_file, open_without_waiting, path_of, process_cpu_time, read_at, run_tool, shell_word,
    shrink, spare_folder, take_stdout, thread_cpu_time, try_lock_file,
};
pub use self::jail::{Jail, JailEnding, JailKind, Jailed, jail_support};
pub use self::jvm::{
    JavaCode, Thrown, call_java, forbid_threads, java_text, seed_new_generators, start_jvm,
    take_java_printing, turn_java_to,
};
pub use self::library::{Library, SYSTEM_LIBRARIES, VITAL_LIBRARIES, is_missing_library};
pub use self::notes::{LastWords, NOTES_BYTES, Noted, Notes, Shortage};
pub use self::pipe::Pipe;
pub use self::printing::{flush_c_printing, flush_printing, flush_with, watch_streams};
pub use self::process::{Ending, Invocation, JailLimits, ToolLimits};
pub use self::shell::shell_line;
pub use self::system::{
    CorePin, FloatEnvironment, Observer, PROBES, Snapshot, WHY_UNCONFINABLE, at_stack_bottom,
    compiling_time, describe_call, free_memory, has_fixed_addresses, interpreter_filter,
    interpreter_sandbox, libc_version, limit_interpreter, next_copy, prepare, prepare_jvm,
    sample_library, scratch_file, seed_randomness, starts_thread, switch_game, uncommitted_memory,
};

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
