//! Writes out what an entry has printed but its runtime still holds.
//!
//! A signal handler does this too, so what there is to flush is kept in atomics.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::ptr;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::Relaxed;

use super::Library;

const FLUSH_NARROW: &str = "_ZNSo5flushEv";
const FLUSH_WIDE: &str = "_ZNSt13basic_ostreamIwSt11char_traitsIwEE5flushEv";

/// The C++ streams that have buffers of their own after `sync_with_stdio(false)`, each with its `flush`.
const STREAM_SYMBOLS: [[&str; 2]; 4] = [
    ["_ZSt4cout", FLUSH_NARROW],
    ["_ZSt4clog", FLUSH_NARROW],
    ["_ZSt5wcout", FLUSH_WIDE],
    ["_ZSt5wclog", FLUSH_WIDE],
];

static STREAMS: [[AtomicPtr<c_void>; 2]; 4] =
    [const { [const { AtomicPtr::new(ptr::null_mut()) }; 2] }; 4];

static OWN_FLUSH: AtomicPtr<c_void> = AtomicPtr::new(ptr::null_mut());

/// Has [`flush_printing`] flush the C++ streams that a library uses. Only a worker does this.
pub fn watch_streams(library: Library) {
    for ([stream, flush], names) in STREAMS.iter().zip(STREAM_SYMBOLS) {
        let Some(found) = library.symbol(names[0]) else { return };
        if let Some(function) = library.symbol(names[1]) {
            flush.store(function.as_ptr(), Relaxed);
            stream.store(found.as_ptr(), Relaxed);
        }
    }
}

/// Has [`flush_printing`] call an entry's own function as well.
///
/// # Safety
///
/// `flush` must be safe to call for the rest of the process.
pub unsafe fn flush_with(flush: unsafe extern "C" fn()) {
    OWN_FLUSH.store(flush as *mut c_void, Relaxed);
}

/// Flushes all that a worker's entry may have printed to.
pub fn flush_printing() {
    flush_own_and_cpp();
    flush_c_printing();
}

fn flush_own_and_cpp() {
    let own = OWN_FLUSH.load(Relaxed);
    if !own.is_null() {
        // SAFETY: `flush_with` stored such a function.
        unsafe { std::mem::transmute::<*mut c_void, unsafe extern "C" fn()>(own)() };
    }
    for [stream, flush] in &STREAMS {
        let stream = stream.load(Relaxed);
        // SAFETY: these are a stream of the C++ runtime and its method. Its first word is zero
        // until it is constructed, which it never is if nothing includes <iostream>.
        unsafe {
            if !stream.is_null() && stream.cast::<usize>().read() != 0 {
                type Flush = unsafe extern "C" fn(*mut c_void) -> *mut c_void;
                std::mem::transmute::<*mut c_void, Flush>(flush.load(Relaxed))(stream);
            }
        }
    }
}

/// Flushes C's streams.
pub fn flush_c_printing() {
    // SAFETY: a null stream means every open stream.
    unsafe { libc::fflush(ptr::null_mut()) };
}
