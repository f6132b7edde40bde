//! The steps by which a worker gives up its rights, in the order in which they must happen.
#![allow(unsafe_code)]

use std::fmt::Display;
use std::fs::File;
use std::os::fd::{IntoRawFd, RawFd};

use nix::sys::prctl;
use nix::sys::resource::{RLIM_INFINITY, Resource};
use nix::sys::signal::Signal;

use super::memory::{OwnMemory, STACK_BYTES};
use super::{answers, crashes, filter, traps};
use crate::os::unix::{child, descriptors, limits};
use crate::os::{Confinement, Notes, Unprepared};

/// A bound on printing that the host has not yet let go of. What goes beyond it is dropped.
pub(super) const UNREAD_PRINTING_BYTES: u64 = 256 << 20;

unsafe extern "C" {
    static stdout: *mut libc::FILE;
    static environ: *mut *mut libc::c_char;
}

/// Applies the limits and, unless the user declined it, the filter. It gives the reason why the
/// entry may get less than its memory, if there is one.
pub fn prepare(confinement: &Confinement, notes: Notes) -> Result<Option<String>, Unprepared> {
    tie_to_host(confinement.host)?;
    // Otherwise `ps` calls it "exe".
    prctl::set_name(c"joust-worker").map_err(cannot("name the worker"))?;

    let first_stray = child::LIBRARY + RawFd::from(confinement.library.is_some());
    // SAFETY: the worker owns only its pipes.
    unsafe { descriptors::close_from(first_stray) }.map_err(cannot("close descriptors"))?;
    // This keeps C's two streams in order.
    // SAFETY: nothing has used the stream yet, and with no buffer given, libc makes its own.
    unsafe { libc::setvbuf(stdout, std::ptr::null_mut(), libc::_IOLBF, 0) };
    crashes::install(confinement, notes).map_err(cannot("install signal handlers"))?;

    let own_memory = OwnMemory::read()?.reserved;
    notes.own_memory(own_memory);
    let scant_memory = set_limits(confinement, own_memory, set_limit)?;
    if !confinement.filtered {
        return Ok(scant_memory);
    }

    if let Some(path) = confinement.library {
        // The inherited descriptor shares its position with every other worker's, so it must go.
        let copies = (0..confinement.copies).map(|_| File::open(path).map(File::into_raw_fd));
        answers::offer_copies(
            copies.collect::<Result<_, _>>().map_err(cannot("open the snapshot"))?,
        );
        // SAFETY: the spawner opened this descriptor, and nothing here owns it.
        unsafe { libc::close(child::LIBRARY) };
    }
    forget_environment();
    traps::install().map_err(cannot("install signal handlers"))?;
    filter::install().map_err(Unprepared::NoSandbox)?;
    Ok(scant_memory)
}

pub(super) fn tie_to_host(host: u32) -> Result<(), Unprepared> {
    prctl::set_pdeathsig(Signal::SIGKILL).map_err(cannot("tie the worker to the host"))?;
    if std::os::unix::process::parent_id() != host {
        return Err(Unprepared::Other("the host has ended".into()));
    }
    Ok(())
}

pub(super) fn cannot<E: Display>(what: &'static str) -> impl Fn(E) -> Unprepared {
    move |error| Unprepared::Other(format!("cannot {what}: {error}"))
}

/// Replaces every inherited limit that could end an entry, so that only the documented ones do.
pub(super) fn set_limits(
    confinement: &Confinement,
    own_memory: u64,
    set_limit: impl Fn(Resource, u64) -> Result<u64, Unprepared>,
) -> Result<Option<String>, Unprepared> {
    let memory = own_memory + confinement.memory_bytes;
    let seconds = confinement.time.as_secs() + 2;
    let too_low = [
        shortfall('v', set_limit(Resource::RLIMIT_AS, memory)? >> 10, memory >> 10),
        shortfall('s', set_limit(Resource::RLIMIT_STACK, STACK_BYTES)? >> 10, STACK_BYTES >> 10),
        shortfall('t', set_limit(Resource::RLIMIT_CPU, RLIM_INFINITY)?, seconds),
    ];
    if let Some(why) = too_low.into_iter().flatten().next() {
        return Err(Unprepared::Other(why));
    }
    set_limit(Resource::RLIMIT_FSIZE, UNREAD_PRINTING_BYTES)?;
    // Too small for a file, and the one value that also stops a dump into a pipe.
    set_limit(Resource::RLIMIT_CORE, 1)?;
    // This is the limit with which one bounds the host's own heap, so it need not stop a command
    // until an entry runs into it.
    Ok(shortfall('d', set_limit(Resource::RLIMIT_DATA, memory)? >> 10, memory >> 10))
}

/// Gives what was granted, which may be less.
pub(super) fn set_limit(resource: Resource, wanted: u64) -> Result<u64, Unprepared> {
    limits::set_near(resource, wanted).map_err(cannot("set a limit"))
}

/// What is wrong, if the hard limit behind this flag of `ulimit` grants too little.
pub(super) fn shortfall(flag: char, granted: u64, needed: u64) -> Option<String> {
    if granted >= needed {
        return None;
    }
    let or = match flag {
        'v' | 'd' => ", or lower --memory-limit",
        't' => ", or lower --cpu-limit",
        _ => "",
    };
    Some(format!(
        "an entry's limits cannot be granted: Joust was started under `ulimit -{flag} {granted}`, \
         and needs at least {needed}. Start it without that hard limit{or}"
    ))
}

/// Empties the environment, down to the bytes that it was made of.
pub(super) fn forget_environment() {
    // SAFETY: no other thread runs, and the list is writable strings up to a null pointer.
    unsafe {
        let mut variable = environ;
        while !(*variable).is_null() {
            (*variable).write_bytes(0, libc::strlen(*variable));
            variable.write(std::ptr::null_mut());
            variable = variable.add(1);
        }
    }
}
