//! Linux with glibc, on x86-64 or arm64, where entries are confined by seccomp.

mod answers;
mod compilers;
mod confine;
mod cores;
mod crashes;
mod filter;
mod floats;
mod forbidden;
mod fork_server;
mod interpreter;
pub(super) mod jail;
mod jvm;
mod memory;
mod observer;
mod probes;
mod processor;
mod snapshot;
mod traps;

use std::fs::File;
use std::io;
use std::path::PathBuf;

use nix::sys::memfd::{MFdFlags, memfd_create};

pub use self::answers::{next_copy, seed_randomness, switch_game};
pub use self::compilers::compiling_time;
pub use self::confine::prepare;
pub use self::cores::CorePin;
pub(super) use self::crashes::LAST_CALL;
pub use self::floats::FloatEnvironment;
pub use self::forbidden::describe_call;
pub(super) use self::fork_server::{be_fork_server_if_asked, fork_worker};
pub(super) use self::interpreter::{fork_interpreter, ready_for_interpreter};
pub use self::interpreter::{
    has_fixed_addresses, interpreter_filter, interpreter_sandbox, limit_interpreter, starts_thread,
};
pub use self::jvm::prepare_jvm;
pub use self::memory::{free_memory, uncommitted_memory};
pub use self::observer::Observer;
pub use self::probes::{PROBES, libc_version, sample_library};
pub use self::processor::at_stack_bottom;
pub use self::snapshot::Snapshot;

/// Why entries cannot be confined on this kind of system, which they can.
pub const WHY_UNCONFINABLE: Option<&str> = None;

/// This name stays the running binary even if its file is replaced during a run.
pub(super) fn own_executable() -> io::Result<PathBuf> {
    let path = PathBuf::from("/proc/self/exe");
    match path.read_link() {
        Ok(_) => Ok(path),
        Err(error) => Err(io::Error::other(format!("/proc/self/exe: {error}; is /proc mounted?"))),
    }
}

/// A file without a name, in memory.
pub fn scratch_file() -> io::Result<File> {
    Ok(memfd_create(c"joust-journal", MFdFlags::MFD_CLOEXEC)?.into())
}
