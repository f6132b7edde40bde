//! How a worker that is an interpreter is confined.
//!
//! None of Joust's machine code runs in it. So the host compiles its filter and sets its limits from
//! outside, and its own script installs the one and carries out the [`answers`].
#![allow(unsafe_code)]

mod answers;
mod filter;

use std::cell::RefCell;
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::ptr;

use nix::errno::Errno;
use nix::sys::resource::{RLIM_INFINITY, Resource};

pub use self::answers::{interpreter_sandbox, starts_thread};
pub use self::filter::interpreter_filter;
use super::confine::{self, cannot};
use super::fork_server::ForkServer;
use super::memory::OwnMemory;
use super::memory::STACK_BYTES;
use crate::os::unix::child::OwnBinary;
use crate::os::unix::limits;
use crate::os::{self, Confinement, Invocation, ProcessId, Unprepared};

/// Each holds 10 to 40 MB. Most of a class shares two or three.
const MOST_SERVERS: usize = 6;

/// A fork server, with what it was started as and what it has printed.
struct Server(ForkServer, Invocation, File);

thread_local! {
    /// The one that was used last comes last.
    static SERVERS: RefCell<Vec<Server>> = RefCell::default();
}

/// Makes a worker with these descriptors, as a copy of the interpreter.
pub fn fork_interpreter(
    binary: &OwnBinary,
    invocation: &Invocation,
    handed: &[BorrowedFd],
) -> io::Result<ProcessId> {
    SERVERS.with_borrow_mut(|servers| {
        let server = match servers.iter().position(|Server(_, its, _)| its == invocation) {
            Some(index) => servers.remove(index),
            None => start(binary, invocation)?,
        };
        let id = server.0.fork(handed).map_err(|error| {
            let printed = os::read_at(&server.2, 0, 8 << 10).unwrap_or_default();
            let (program, printed) =
                (invocation.program.display(), String::from_utf8_lossy(&printed));
            io::Error::other(format!("{program} did not start one ({error}) {}", printed.trim()))
        })?;
        servers.push(server);
        servers.drain(..servers.len().saturating_sub(MOST_SERVERS));
        Ok(id)
    })
}

fn start(binary: &OwnBinary, invocation: &Invocation) -> io::Result<Server> {
    let (no_input, printing) = (File::open("/dev/null")?, os::scratch_file()?);
    let streams = [no_input.as_fd(), printing.as_fd(), printing.as_fd()];
    let server = ForkServer::start(binary, &invocation.for_worker()?, &streams)?;
    Ok(Server(server, invocation.clone(), printing))
}

/// Makes the interpreter that this process is about to become the same, however Joust was started.
/// If a limit cannot be had, [`limit_interpreter`] says so.
pub fn ready_for_interpreter() {
    // The order of a set can depend on addresses. A container may refuse this.
    set_personality(libc::ADDR_NO_RANDOMIZE).ok();
    limits::set_near(Resource::RLIMIT_STACK, STACK_BYTES).ok();
    for resource in
        [Resource::RLIMIT_AS, Resource::RLIMIT_DATA, Resource::RLIMIT_CPU, Resource::RLIMIT_FSIZE]
    {
        limits::set_near(resource, RLIM_INFINITY).ok();
    }
    limits::set_near(Resource::RLIMIT_CORE, 1).ok();
}

/// Whether an interpreter puts its objects at the same addresses whenever it starts.
pub fn has_fixed_addresses() -> bool {
    set_personality(libc::ADDR_NO_RANDOMIZE).and_then(set_personality).is_ok()
}

/// Gives the calling thread's flags from before.
fn set_personality(flags: i32) -> nix::Result<i32> {
    // SAFETY: the flags only decide how the next program is laid out.
    Errno::result(unsafe { libc::personality(flags as _) })
}

/// Sets the limits of a worker that has not loaded its entry yet. It gives the memory that the
/// worker holds, and the reason why the entry may get less than its own, if there is one.
pub fn limit_interpreter(
    id: ProcessId,
    confinement: &Confinement,
) -> Result<(u64, Option<String>), Unprepared> {
    let own_memory = OwnMemory::of(&id.0.to_string())?.reserved;
    let set = |resource, wanted| set_near(id, resource, wanted).map_err(cannot("set a limit"));
    Ok((own_memory, confine::set_limits(confinement, own_memory, set)?))
}

/// The same as [`limits::set_near`], for another process.
fn set_near(id: ProcessId, resource: Resource, wanted: u64) -> nix::Result<u64> {
    let limit = |new: *const libc::rlimit, old: *mut libc::rlimit| {
        // SAFETY: each pointer is null, or points to a limit that outlives the call.
        Errno::result(unsafe { libc::prlimit(id.0.as_raw(), resource as _, new, old) })
    };
    let set = |most| {
        let new = libc::rlimit { rlim_cur: most, rlim_max: most };
        limit(&raw const new, ptr::null_mut()).map(|_| most)
    };
    set(wanted).or_else(|_| {
        let mut old = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        limit(ptr::null(), &raw mut old)?;
        set(wanted.min(old.rlim_max))
    })
}
