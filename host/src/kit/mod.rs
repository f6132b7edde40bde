//! The entry that `joust new` writes for an author to start from.

mod guide;
mod name;
mod new_entry;
mod new_files;

pub use self::guide::Guide;
pub use self::new_entry::write_entry;
