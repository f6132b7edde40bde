//! Entries in C and C++, which play as shared libraries.

mod language;
mod template;

pub(super) use self::language::{C, find_cc};
