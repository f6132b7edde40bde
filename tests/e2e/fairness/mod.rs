//! An entry loses only by its own doing, and is told truly what that was.

mod harmless;
