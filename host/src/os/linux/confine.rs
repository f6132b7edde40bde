//! The steps by which a worker gives up its rights, in the order in which they must happen.
#![allow(unsafe_code)]

use std::fs::{self, File};
use std::io::Read;
use std::os::fd::{IntoRawFd, RawFd};

use nix::sys::prctl;
use nix::sys::resource::Resource;
use nix::sys::signal::Signal;

use super::{crashes, filter, traps};
use crate::os::unix::{limit};
use crate::worker::journal::{Notes, PAGE_BYTES};
use crate::worker::wire::{Assignment, Source, self};

const STACK_BYTES: u64 = 16 << 20;

/// A bound on printing that the host has not yet let go of, which matters while it is suspended.
const UNREAD_PRINTING_BYTES: u64 = 256 << 20;

unsafe extern "C" {
    static stdout: *mut libc::FILE;
}

/// Applies the limits and, unless the user declined it, the filter.
pub fn prepare(assignment: &Assignment, notes: Notes) -> Result<(), String> {
    let failed = |what: &'static str| move |error| format!("cannot {what}: {error}");
    prctl::set_pdeathsig(Signal::SIGKILL).map_err(failed("tie the worker to the host"))?;
    if std::os::unix::process::parent_id() != assignment.host_pid {
        return Err("the host has ended".into());
    }

    // Otherwise `ps` calls it "exe".
    prctl::set_name(c"joust-worker").map_err(failed("name the worker"))?;

    let library = match &assignment.source {
        Source::Library { path, .. } => Some(path),
        Source::Builtin(_) => None,
    };
    close_from(wire::LIBRARY + RawFd::from(library.is_some()))?;
    line_buffer_c_output();
    crashes::install(notes).map_err(failed("install signal handlers"))?;

    let own_memory = own_memory().ok_or("cannot read /proc/self/statm")?;
    notes.own_memory(own_memory);
    limit(Resource::RLIMIT_AS, own_memory + assignment.limits.memory_bytes())?;
    limit(Resource::RLIMIT_STACK, STACK_BYTES)?;
    limit(Resource::RLIMIT_FSIZE, UNREAD_PRINTING_BYTES)?;
    // Too small for a file, and the one value that also stops a dump into a pipe.
    limit(Resource::RLIMIT_CORE, 1)?;
    if !assignment.confined {
        return Ok(());
    }

    // The inherited descriptor shares its position with every other worker's, so it must go.
    let library = library.map(File::open).transpose().map_err(|error| format!("cannot open the snapshot: {error}"))?;
    if library.is_some() {
        // SAFETY: the launcher opened this descriptor, and nothing here owns it.
        unsafe { libc::close(wire::LIBRARY) };
    }
    
    traps::install(library.map(IntoRawFd::into_raw_fd)).map_err(failed("install signal handlers"))?;
    filter::install()
}

/// Closes whatever the host itself inherited and passed on.
fn close_from(first: RawFd) -> Result<(), String> {
    // SAFETY: nothing in this process owns a descriptor from `first` on.
    if unsafe { libc::syscall(libc::SYS_close_range, first, u32::MAX, 0) } == 0 {
        return Ok(());
    }
    // Kernels before 5.9 lack that call.
    let open = fs::read_dir("/proc/self/fd").map_err(|error| format!("cannot list descriptors: {error}"))?;
    let open: Vec<RawFd> = open.flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    for descriptor in open.into_iter().filter(|&descriptor| descriptor >= first) {
        // SAFETY: as above; the listing's own descriptor is closed already, which is harmless.
        unsafe { libc::close(descriptor) };
    }
    Ok(())
}

/// So that a C entry's last lines survive its crash.
fn line_buffer_c_output() {
    // SAFETY: nothing has used the stream yet, and with no buffer given, libc makes its own.
    unsafe { libc::setvbuf(stdout, std::ptr::null_mut(), libc::_IOLBF, 0) };
}

/// The address space that the worker holds without an entry.
fn own_memory() -> Option<u64> {
    let mut statm = [0; 32];
    let length = File::open("/proc/self/statm").ok()?.read(&mut statm).ok()?;
    let pages: u64 = str::from_utf8(&statm[..length]).ok()?.split(' ').next()?.parse().ok()?;
    Some(pages * PAGE_BYTES as u64)
}
