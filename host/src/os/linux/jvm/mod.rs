//! How a worker with a JVM gives up its rights: it starts the JVM, and then confines all its threads.
#![allow(unsafe_code)]

mod filter;
mod jdk_files;
mod traps;

use std::fs;
use std::os::fd::RawFd;
use std::path::Path;

use nix::sys::resource::{RLIM_INFINITY, Resource};

use super::confine::{self, cannot, set_limit, shortfall};
use super::memory::OwnMemory;
use super::{compilers, crashes};
use crate::os::unix::{child, descriptors};
use crate::os::{Confinement, Notes, Unprepared, forbid_threads};

/// What the JVM may take beside its heap, for classes, compiled code and its compiler's work.
const HEADROOM_BYTES: u64 = 128 << 20;
const MOST_DESCRIPTORS: u64 = 256;
/// Enough for each file of the JDK that is offered, and for a copy of each.
const LEAST_DESCRIPTORS: u64 = 64;

/// Runs `start`, which starts the JVM of this JDK, and then applies the limits and, unless the
/// user declined it, the filter. The calling thread is the entry's.
pub fn prepare_jvm(
    confinement: &Confinement,
    notes: Notes,
    jdk: &Path,
    start: impl FnOnce() -> Result<(), Unprepared>,
) -> Result<(), Unprepared> {
    confine::tie_to_host(confinement.host)?;
    // `ps` shows the first thread's name, which is not this one's.
    fs::write("/proc/self/comm", "joust-worker").ok();
    // SAFETY: the worker owns only its pipes, and has read its snapshot.
    unsafe { descriptors::close_from(child::LIBRARY) }.map_err(cannot("close descriptors"))?;
    // The JVM passes on the signals that it did not expect. Its filter lets all threads end at once.
    crashes::install(&Confinement { filtered: false, ..*confinement }, notes)
        .map_err(cannot("install signal handlers"))?;
    if confinement.filtered {
        confine::forget_environment();
    }
    // Otherwise each thread reserves 64 MiB.
    // SAFETY: the call only sets a number.
    unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    set_limit(Resource::RLIMIT_CORE, 1)?;
    set_limit(Resource::RLIMIT_AS, RLIM_INFINITY)?;
    set_limit(Resource::RLIMIT_DATA, RLIM_INFINITY)?;

    start()?;
    compilers::find();

    set_limits(confinement, notes)?;
    if !confinement.filtered {
        return Ok(());
    }
    forbid_threads().map_err(cannot("forbid threads"))?;
    close_strays(jdk).map_err(cannot("close descriptors"))?;
    jdk_files::offer(jdk).map_err(cannot("open the JDK's files"))?;
    let descriptors = set_limit(Resource::RLIMIT_NOFILE, MOST_DESCRIPTORS)?;
    if let Some(why) = shortfall('n', descriptors, LEAST_DESCRIPTORS) {
        return Err(Unprepared::Other(why));
    }
    traps::install().map_err(cannot("install signal handlers"))?;
    filter::install().map_err(Unprepared::NoSandbox)
}

/// The JVM holds its heap to the memory limit. These bound what an entry takes past the JVM.
fn set_limits(confinement: &Confinement, notes: Notes) -> Result<(), Unprepared> {
    let OwnMemory { reserved, resident, writable } = OwnMemory::read()?;
    notes.own_memory(resident);
    let more = confinement.memory_bytes + HEADROOM_BYTES;
    let (space, data) = (reserved + more, writable + more);
    let too_low = [
        shortfall('v', set_limit(Resource::RLIMIT_AS, space)? >> 10, space >> 10),
        shortfall('d', set_limit(Resource::RLIMIT_DATA, data)? >> 10, data >> 10),
        shortfall(
            't',
            set_limit(Resource::RLIMIT_CPU, RLIM_INFINITY)?,
            confinement.time.as_secs() + 2,
        ),
    ];
    set_limit(Resource::RLIMIT_FSIZE, confine::UNREAD_PRINTING_BYTES)?;
    too_low.into_iter().flatten().next().map_or(Ok(()), |why| Err(Unprepared::Other(why)))
}

/// Closes all that starting left open but the JDK's classes, such as a socket to a name service.
fn close_strays(jdk: &Path) -> std::io::Result<()> {
    let classes = dunce::canonicalize(jdk.join("lib/modules"))?;
    let names = fs::read_dir("/proc/self/fd")?.flatten().map(|item| item.file_name());
    let open: Vec<RawFd> = names.filter_map(|name| name.to_str()?.parse().ok()).collect();
    for descriptor in open.into_iter().filter(|&descriptor| descriptor >= child::LIBRARY) {
        if fs::read_link(format!("/proc/self/fd/{descriptor}")).is_ok_and(|file| file != classes) {
            // SAFETY: no Rust value owns it, and its owner gets no further than an error.
            unsafe { libc::close(descriptor) };
        }
    }
    Ok(())
}
