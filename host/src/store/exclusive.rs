//! Keeps two commands from working in one place at once.

use std::fs::{File, TryLockError};
use std::path::Path;

use crate::os;
use crate::support::files::{FileError, InFile};

/// Locks `file` until the result is dropped or the process ends, however it ends. If another
/// command holds it, the error says `busy` about `place`.
pub fn hold(file: &Path, place: &Path, busy: &str) -> Result<File, FileError> {
    lock(
        File::options().read(true).append(true).create(true).open(file).in_file(place)?,
        place,
        busy,
    )
}

/// The same, but it waits for the other command.
pub fn await_turn(file: &Path, place: &Path) -> Result<File, FileError> {
    let file = File::options().read(true).append(true).create(true).open(file).in_file(place)?;
    // If this fails, so does the next try, which then says why.
    os::lock_file(&file).ok();
    lock(file, place, "it is locked")
}

/// As [`hold`], for a file that is open already.
pub fn lock(file: File, place: &Path, busy: &str) -> Result<File, FileError> {
    match os::try_lock_file(&file) {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => return Err(FileError::new(place, busy)),
        Err(TryLockError::Error(error)) => log::warn!(
            "{}: cannot lock it ({error}), so make sure that no other joust writes there",
            place.display()
        ),
    }
    Ok(file)
}
