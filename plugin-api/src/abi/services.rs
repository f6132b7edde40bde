//! The table of what the host does for an entry: parameters, the time and drawing.
//!
//! An entry that wants it exports a function `joust_services_v1`, which the host calls with the
//! table once the library is loaded. Without that call, as in a unit test, each of them has a stand-in.

use std::ffi::{CStr, c_char};
use std::ptr;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Acquire, Release};

use super::guard::c_string;
use super::mineopoly::RawPoint;

/// What the host does for the entry that it is calling. Text is UTF-8 that ends in NUL.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Services {
    /// The value that the user gave this parameter, or null. It stays valid for the game.
    pub parameter: unsafe extern "C" fn(key: *const c_char) -> *const c_char,
    /// Says why a parameter's value is of no use. The command then stops with that reason.
    pub refuse_parameter: unsafe extern "C" fn(key: *const c_char, reason: *const c_char),
    /// The CPU time that is left for this game, in microseconds.
    pub micros_left: extern "C" fn() -> u64,
    /// 1 if what is drawn is kept, else 0.
    pub is_drawing: extern "C" fn() -> u32,
    /// Marks a tile.
    pub mark: extern "C" fn(tile: RawPoint, ink: u32),
    /// Draws a line through `count` tiles.
    pub path: unsafe extern "C" fn(tiles: *const RawPoint, count: u32, ink: u32),
    /// Adds a line to the turn's note.
    pub note: unsafe extern "C" fn(text: *const c_char),
    /// 1 if the entry plays inside the host, where its printing goes to the terminal, else 0.
    pub is_in_process: extern "C" fn() -> u32,
}

/// cbindgen:ignore
static SERVICES: AtomicPtr<Services> = AtomicPtr::new(ptr::null_mut());

/// Has this copy of the API use the host's table.
#[doc(hidden)]
pub fn connect(services: &'static Services) {
    SERVICES.store(ptr::from_ref(services).cast_mut(), Release);
}

/// The host's table, unless there is no host.
#[inline]
pub(crate) fn host() -> Option<&'static Services> {
    // SAFETY: only `connect` stores here, and what it stores lasts for ever.
    unsafe { SERVICES.load(Acquire).as_ref() }
}

impl Services {
    pub(crate) fn value_of(&self, key: &str) -> Option<String> {
        // SAFETY: the key ends in NUL, and so does a value, which is copied at once.
        unsafe {
            let value = (self.parameter)(c_string(key).as_ptr());
            (!value.is_null()).then(|| CStr::from_ptr(value).to_string_lossy().into_owned())
        }
    }

    pub(crate) fn refuse(&self, key: &str, reason: &str) {
        // SAFETY: both end in NUL.
        unsafe { (self.refuse_parameter)(c_string(key).as_ptr(), c_string(reason).as_ptr()) };
    }

    pub(crate) fn draw_path(&self, tiles: &[RawPoint], ink: u32) {
        let count = tiles.len().try_into().unwrap_or(u32::MAX);
        // SAFETY: there are at least that many.
        unsafe { (self.path)(tiles.as_ptr(), count, ink) };
    }

    pub(crate) fn write_note(&self, text: &str) {
        // SAFETY: it ends in NUL.
        unsafe { (self.note)(c_string(text).as_ptr()) };
    }
}
