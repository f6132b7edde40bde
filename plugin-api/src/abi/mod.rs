//! Version 1 of the binary boundary between the host and an entry.
//!
//! Rust entries never name anything here: the export macros fill in a function table from the
//! safe traits. C entries fill in the same table by hand.
//!
//! **Every `#[repr(C)]` type here is frozen**, its field names included. Anything new goes into a
//! new table under a new symbol. Hidden items serve the host and the export macros, and may change.
#![allow(unsafe_code)]

mod adapter;
mod guard;
#[doc(hidden)]
pub mod json;
pub mod mineopoly;
pub mod musketeers;
pub mod player;
#[doc(hidden)]
pub mod root;
pub mod rules;
pub mod services;

use std::ffi::c_char;
use std::fmt::Debug;
use std::time::Duration;

use abi_stable::StableAbi;
use abi_stable::library::RootModule;

use crate::Budget;

/// The version of the function tables.
pub const ABI_VERSION: u32 = 1;

/// The answer of a call that failed instead of choosing. It is no action in any game.
pub const NO_ANSWER: u32 = 0xFFFF_FFFF;

/// An entry's own state. The host only passes the pointer back.
#[repr(C)]
#[derive(Debug, StableAbi)]
pub struct Instance {
    _opaque: [u8; 0],
}

/// Why a call failed. The strings end in NUL and stay valid until the next call.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Failure {
    /// What went wrong, or null if the call did not fail.
    pub message: *const c_char,
    /// Where it went wrong, as `file:line:column`, or null.
    pub location: *const c_char,
}

/// What an entry may use in one game.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct RawBudget {
    /// CPU time for all calls together, in microseconds.
    pub cpu_micros: u64,
    /// Memory, in bytes.
    pub memory_bytes: u64,
}

/// The part that every game's table starts with. Any of its functions may be null.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Lifecycle {
    /// The ABI version that the entry was built for.
    pub version: u32,
    /// The size of the whole table in bytes.
    pub size: u32,
    /// Makes the state that every other call receives.
    pub create: Option<unsafe extern "C" fn() -> *mut Instance>,
    /// Frees what `create` made.
    pub destroy: Option<unsafe extern "C" fn(instance: *mut Instance)>,
    /// The display name: UTF-8 that ends in NUL and stays valid until the next call.
    pub name: Option<unsafe extern "C" fn(instance: *mut Instance) -> *const c_char>,
    /// Reports, once, that the last call on this thread failed. This is how Rust hands over a panic.
    /// A call that chooses an action must also answer with `NO_ANSWER`, the largest code.
    pub take_failure: Option<unsafe extern "C" fn() -> Failure>,
    /// Writes out buffered printing. Where this is null, the host flushes C's streams instead.
    pub flush: Option<unsafe extern "C" fn()>,
}

/// A game's function table.
///
/// # Safety
///
/// The type must be `#[repr(C)]` and start with its [`Lifecycle`], and `Root` must be
/// [`RootRef<Self>`](root::RootRef).
#[doc(hidden)]
pub unsafe trait Table: StableAbi + Debug + Copy + Send + Sync + 'static {
    /// The game's name on the command line. C entries export the table as `joust_<GAME>_v1`.
    const GAME: &'static str;

    /// The root module in which Rust entries export the table.
    type Root: RootModule + Into<Self>;

    /// The calls that all games share.
    fn lifecycle(&self) -> &Lifecycle;
}

impl From<Budget> for RawBudget {
    fn from(budget: Budget) -> Self {
        let cpu_micros = budget.cpu_time.as_micros().try_into().unwrap_or(u64::MAX);
        Self { cpu_micros, memory_bytes: budget.memory_bytes }
    }
}

impl From<RawBudget> for Budget {
    fn from(raw: RawBudget) -> Self {
        Self::new(Duration::from_micros(raw.cpu_micros), raw.memory_bytes)
    }
}
