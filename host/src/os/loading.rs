//! What a library is loaded as.

/// It decides whose symbols a library sees, and who sees its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// One of the system's own.
    System,
    /// A part of a language's runtime, which loads more parts.
    Runtime,
    Entry,
}
