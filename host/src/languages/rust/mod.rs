//! Entries in Rust, which play as shared libraries.

mod crates;
mod language;
mod manifest;
mod template;
mod toolchain;
mod workspace;

pub use self::crates::{LOCK_FILE, read_crate_list};
pub(super) use self::language::Rust;
