//! What any program needs: text, files and digests.

pub mod clutter;
pub mod decimal;
pub mod digest;
pub mod encoding;
pub mod file_names;
pub mod files;
pub mod spreadsheet;
pub mod text;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Whether serde may leave a field out.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Locks a mutex. A panic on another thread ends the command anyway, so poisoning is ignored.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The target of the log's lines that are shown even without `--verbose`.
pub const NOTES: &str = "joust::notes";
