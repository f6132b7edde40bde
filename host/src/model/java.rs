//! How a game reaches an entry in Java: through a function table, as it does any other.
#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::ffi::{CString, c_char};
use std::ptr;

use include_dir::Dir;
use joust_plugin_api::abi::{self, ABI_VERSION, Failure, Lifecycle, NO_ANSWER};

use super::{Call, CallNames, Fault, FaultKind, TableRef, Trace};
use crate::os::{self, Thrown};

/// A game's Java.
pub struct JavaKit {
    /// The root package of the course's classes.
    pub package: &'static str,
    /// Those of the course's earlier games, which have other rules.
    pub earlier_packages: &'static [&'static str],
    /// The classes that entries are written against.
    pub library: &'static Dir<'static>,
    /// The course's other classes, which entries name but do not use. Each becomes an empty class.
    pub stand_ins: &'static [&'static str],
    /// The simple names of the classes that an entry extends or implements.
    pub bases: &'static [&'static str],
    /// Those of the players that the course hands out, which are nobody's entry.
    pub players: &'static [&'static str],
    /// What those call the game's calls.
    pub calls: CallNames,
    /// The classes that reach no other game, though their bytecode cannot show it. Each has the
    /// names of the members that a plain entry may use.
    pub stateless: &'static [(&'static str, &'static str)],
    /// The game's part of the harness and of the finder.
    pub support: &'static Dir<'static>,
    /// Its implementation of `joust.Driver`.
    pub driver: &'static str,
    /// Its implementation of `joust.build.Course`.
    pub course: &'static str,
    /// The entry that `joust new` writes, and then its test: each one's path in the project, and its text.
    pub starter: [(&'static str, &'static str); 2],
    /// The functions that pass each call on to its driver, by [`call_driver`].
    pub table: TableRef,
}

// The operations of `Harness.java` that all games share.
const SEED: i32 = -1;
const CREATE: i32 = -2;
const NAME: i32 = -3;
const DESTROY: i32 = -4;
const FORGET_GAMES: i32 = -5;

thread_local! {
    static FAILED: Cell<bool> = const { Cell::new(false) };
    static THROWN: RefCell<Option<Thrown>> = const { RefCell::new(None) };
    static LAST_NAME: RefCell<CString> = RefCell::default();
}

/// Calls the entry in this thread's JVM. What it throws is kept for `take_failure`.
pub fn call_driver(operation: i32, parts: &[&[u8]]) -> u32 {
    os::call_java(operation, parts).unwrap_or_else(|thrown| {
        THROWN.set(Some(thrown));
        FAILED.set(true);
        NO_ANSWER
    })
}

/// The fault of the exception that this thread's entry threw last, in Java's words.
pub fn thrown_fault(call: Call) -> Option<Fault> {
    let Thrown { place, message, trace } = THROWN.take()?;
    let [place, message, trace] = [&place, &message, &trace].map(|text| text.to_string_lossy());
    let (class, detail) = message.split_at(message.find(": ").unwrap_or(message.len()));
    // The place comes before the detail, so that cutting a long one spares it.
    let place = if place.is_empty() { String::new() } else { format!(" at {place}") };
    let fault = Fault::new(FaultKind::Panic, call, &format!("threw {class}{place}{detail}"));
    Some(Fault { trace: Trace::of(&trace), ..fault })
}

/// Seeds every generator of the JDK that would start from the clock.
pub fn seed_java(seed: [u8; 32]) {
    let (words, _) = seed.as_chunks::<8>();
    call_driver(SEED, &[&words[0]]);
    // This comes last, since the harness may make generators of its own.
    os::seed_new_generators(i64::from_le_bytes(words[1]));
}

/// Has a warm JVM let go of all its games.
pub fn forget_java_games() {
    call_driver(FORGET_GAMES, &[]);
}

/// The bytes of values, which Java reads in the machine's order.
///
/// # Safety
///
/// There must be `count` values at `start` for as long as the bytes are used, and no padding in them.
pub unsafe fn bytes_of<'a, T>(start: *const T, count: usize) -> &'a [u8] {
    // SAFETY: the caller's promise.
    unsafe { std::slice::from_raw_parts(start.cast(), count * size_of::<T>()) }
}

/// The start of every game's table. The harness holds the entry's one value, so there is no handle.
pub const fn java_lifecycle(table_bytes: usize) -> Lifecycle {
    Lifecycle {
        version: ABI_VERSION,
        size: table_bytes as u32,
        create: Some(create),
        destroy: Some(destroy),
        name: Some(name),
        take_failure: Some(take_failure),
        flush: None,
    }
}

extern "C" fn create() -> *mut abi::Instance {
    call_driver(CREATE, &[]);
    ptr::null_mut()
}

extern "C" fn destroy(_: *mut abi::Instance) {
    call_driver(DESTROY, &[]);
}

extern "C" fn name(_: *mut abi::Instance) -> *const c_char {
    if call_driver(NAME, &[]) == NO_ANSWER {
        return ptr::null();
    }
    LAST_NAME.set(os::java_text());
    LAST_NAME.with_borrow(|name| name.as_ptr())
}

extern "C" fn take_failure() -> Failure {
    THROWN.with_borrow(|thrown| match thrown {
        Some(Thrown { place, message, .. }) if FAILED.take() => {
            Failure { message: message.as_ptr(), location: place.as_ptr() }
        }
        _ => Failure { message: ptr::null(), location: ptr::null() },
    })
}
