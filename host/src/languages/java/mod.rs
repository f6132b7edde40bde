//! Entries in Java, which are built into a jar and play in a JVM.

mod built_jar;
mod header;
mod jdk;
mod jvm;
mod language;
mod layout;
mod library;
mod plain;
mod program;
mod resources;
mod runtime;
mod template;

pub use self::built_jar::BuiltJar;
pub(super) use self::language::Java;
pub use self::plain::{Obstacle, examine};
pub(super) use self::runtime::Jvm;
