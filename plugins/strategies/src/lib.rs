//! The players that come with Joust. Each is an ordinary entry that sees only the public API.
//!
//! The host links them as built-ins, and the crates beside this one export each as a cdylib.
#![forbid(unsafe_code)]

pub mod mineopoly;
pub mod musketeers;

/// A bundled player as the host links it.
#[derive(Clone, Copy, Debug)]
pub struct Builtin<Table> {
    /// Its name on the command line.
    pub id: &'static str,
    /// Raised whenever its play changes, so that a resumed run plays its games again.
    pub revision: u32,
    /// The same functions that its cdylib exports.
    pub table: Table,
}
