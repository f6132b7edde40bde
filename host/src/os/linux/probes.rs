//! What honest entries do all the time, for the self-test to try inside the sandbox.
//!
//! A newer C library may make new system calls behind any of these. The worker shares that library
//! with its entry, so what fails here would fail there.
#![allow(unsafe_code)]

use std::collections::HashSet;
use std::ffi::CStr;
use std::hint::black_box;
use std::mem::MaybeUninit;
use std::sync::{Condvar, Mutex};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use super::answers::{NOBODY, next_copy, seed_randomness};
use crate::os::{Confinement, Library, Probe};

/// The probes, in the order in which they are tried.
pub const PROBES: &[Probe] = &[
    Probe { title: "be kept from making system calls", attempt: filter },
    Probe { title: "be loaded", attempt: loading },
    Probe { title: "draw seeded random numbers", attempt: randomness },
    Probe { title: "tell the time and sleep", attempt: time },
    Probe { title: "print", attempt: printing },
    Probe { title: "count its processors", attempt: processors },
    Probe { title: "use all of its memory", attempt: memory },
];

fn ensure(holds: bool, otherwise: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

fn filter(_: &Confinement) -> Result<(), String> {
    let is_made_up =
        nix::unistd::getuid().as_raw() == NOBODY && nix::unistd::getppid().as_raw() == 1;
    ensure(is_made_up, "the kernel ran a call that the filter should have stopped")
}

fn loading(confinement: &Confinement) -> Result<(), String> {
    let path = confinement.library.ok_or("it was given no library")?;
    // SAFETY: the worker is confined.
    unsafe { Library::open(&next_copy(path)) }.map(drop)
}

fn randomness(_: &Confinement) -> Result<(), String> {
    let draw = || {
        seed_randomness([1; 32]);
        let mut bytes = [0_u8; 16];
        // SAFETY: the buffer has this length.
        let drawn = unsafe { libc::getrandom(bytes.as_mut_ptr().cast(), bytes.len(), 0) };
        (drawn == 16).then_some(bytes)
    };
    ensure(
        draw().is_some() && draw() == draw(),
        "the system's randomness does not follow the seed",
    )?;
    black_box((0..100).collect::<HashSet<u8>>());
    Ok(())
}

fn time(_: &Confinement) -> Result<(), String> {
    let (started, pause) = (Instant::now(), Duration::from_micros(10));
    thread::sleep(pause);
    if let Ok(guard) = Mutex::new(()).lock() {
        drop(Condvar::new().wait_timeout(guard, pause));
    }
    ensure(started.elapsed() >= pause, "the clock stands still")?;
    let (midnight, mut date) = (0, MaybeUninit::uninit());
    // SAFETY: `date` is writable, and the result is it or null.
    let hour = unsafe { libc::localtime_r(&raw const midnight, date.as_mut_ptr()).as_ref() };
    ensure(hour.is_some_and(|date| date.tm_hour == 0), "the time zone is not UTC")
}

fn printing(_: &Confinement) -> Result<(), String> {
    // SAFETY: the strings are valid, and the format takes the one number that it gets.
    let written = unsafe {
        libc::perror(c"self-test".as_ptr());
        libc::printf(c"%.1f\n".as_ptr(), 0.5)
    };
    ensure(written == 4, "printf failed")
}

fn processors(_: &Confinement) -> Result<(), String> {
    // SAFETY: it takes only a number.
    let by_libc = unsafe { libc::sysconf(libc::_SC_NPROCESSORS_ONLN) };
    let by_std = thread::available_parallelism().map_err(|error| error.to_string())?;
    ensure(by_libc >= 1 && by_std.get() == 1, "it is not told that there is one processor")
}

/// Reserves the memory without touching it, in blocks that the kernel would not think absurd.
fn memory(confinement: &Confinement) -> Result<(), String> {
    const BLOCK: u64 = 1 << 30;
    const TAKEN_BY_OTHER_PROBES: u64 = 4 << 20;
    let mut left = confinement.memory_bytes.saturating_sub(TAKEN_BY_OTHER_PROBES);
    let mut blocks = Vec::new();
    while left > 0 {
        let size = left.min(BLOCK);
        let block: &mut Vec<u8> = blocks.push_mut(Vec::new());
        ensure(
            block.try_reserve_exact(size as usize).is_ok(),
            "the machine refuses that much; free some memory, or lower --memory-limit",
        )?;
        // The allocator adds a page to each.
        left = left.saturating_sub(size + (64 << 10));
    }
    black_box(blocks);
    Ok(())
}

/// The C library's name and version.
pub fn libc_version() -> String {
    // SAFETY: the function gives a static string.
    format!("glibc {}", unsafe { CStr::from_ptr(libc::gnu_get_libc_version()) }.to_string_lossy())
}

/// The bytes of a small library that every glibc has, to stand in for an entry.
pub fn sample_library() -> io::Result<Vec<u8>> {
    const SAMPLE: &str = "libutil.so.1";
    Library::system(SAMPLE).map_err(|why| io::Error::other(format!("{SAMPLE}: {why}")))?;
    let maps = fs::read("/proc/self/maps")?;
    let maps = String::from_utf8_lossy(&maps);
    let line = maps.lines().find(|line| line.contains("/libutil"));
    let path = line.and_then(|line| Some(&line[line.find('/')?..]));
    fs::read(path.ok_or_else(|| io::Error::other(format!("cannot find {SAMPLE}")))?)
}
