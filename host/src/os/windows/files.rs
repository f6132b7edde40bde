//! Files and disks, beyond what the standard library offers.
#![allow(unsafe_code)]

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::os::windows::fs::{FileExt, OpenOptionsExt};
use std::os::windows::io::{AsRawHandle, HandleOrInvalid, OwnedHandle};
use std::path::Path;
use std::ptr;

use windows_sys::Win32::Foundation::{
    ERROR_LOCK_VIOLATION, ERROR_USER_MAPPED_FILE, GENERIC_READ, GENERIC_WRITE,
};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_ATTRIBUTE_TEMPORARY, FILE_FLAG_DELETE_ON_CLOSE, FILE_FLAG_OPEN_REPARSE_POINT,
    FILE_SHARE_DELETE, FILE_SHARE_READ, FILE_SHARE_WRITE, GetDiskFreeSpaceExW,
    LOCKFILE_EXCLUSIVE_LOCK, LOCKFILE_FAIL_IMMEDIATELY, LockFileEx, ReOpenFile,
};
use windows_sys::Win32::System::IO::OVERLAPPED;

use super::facts::checked;
use super::places::wide;

/// With less than this to spare, a write may have just failed.
const CRUMBS_BYTES: u64 = 1 << 20;

/// A file that goes away when it is closed. Unlike `tempfile`'s, it can be opened again.
pub fn scratch_file() -> io::Result<File> {
    let mut options = File::options();
    options.read(true).write(true).create_new(true);
    options.custom_flags(FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
    let file = tempfile::Builder::new().disable_cleanup(true).make(|path| options.open(path));
    Ok(file?.into_file())
}

/// The same file, with a position of its own.
fn reopen(file: &File, access: u32) -> io::Result<File> {
    let sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    // SAFETY: the old handle is open, and the new one is ours alone.
    let handle = unsafe {
        HandleOrInvalid::from_raw_handle(ReOpenFile(file.as_raw_handle(), access, sharing, 0))
    };
    OwnedHandle::try_from(handle).map(File::from).map_err(|_| io::Error::last_os_error())
}

/// Reads up to `length` bytes from `start`, and leaves the file's position alone.
pub fn read_at(file: &File, start: u64, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length];
    let read = reopen(file, GENERIC_READ)?.seek_read(&mut bytes, start)?;
    bytes.truncate(read);
    Ok(bytes)
}

/// Gives a file this length, even if it was opened to append. One that a worker has mapped stays longer.
pub fn shrink(file: &File, length: u64) -> io::Result<()> {
    match reopen(file, GENERIC_WRITE)?.set_len(length) {
        Err(error) if is(&error, ERROR_USER_MAPPED_FILE) => Ok(()),
        result => result,
    }
}

/// Waits for a lock that keeps out only those who ask for it too.
pub fn lock_file(file: &File) -> io::Result<()> {
    lock(file, 0)
}

/// The same, unless that means waiting.
pub fn try_lock_file(file: &File) -> Result<(), TryLockError> {
    lock(file, LOCKFILE_FAIL_IMMEDIATELY).map_err(|error| {
        if is(&error, ERROR_LOCK_VIOLATION) {
            TryLockError::WouldBlock
        } else {
            TryLockError::Error(error)
        }
    })
}

/// Nobody else can read what is locked, so this locks one byte far beyond the end.
fn lock(file: &File, flags: u32) -> io::Result<()> {
    let mut place = OVERLAPPED::default();
    place.Anonymous.Anonymous.OffsetHigh = 1 << 30;
    let flags = flags | LOCKFILE_EXCLUSIVE_LOCK;
    // SAFETY: the handle is open, and the call is done with `place` when it returns.
    checked(unsafe { LockFileEx(file.as_raw_handle(), flags, 0, 1, 0, &raw mut place) })
}

fn is(error: &io::Error, code: u32) -> bool {
    error.raw_os_error() == Some(code as i32)
}

/// Opens a file that somebody may have swapped for a link since it was looked at.
pub fn open_without_waiting(path: &Path, follow_link: bool) -> io::Result<File> {
    // A file in OneDrive is a reparse point too, and must be followed to be downloaded.
    let is_barred = !follow_link && path.is_symlink();
    let flags = if is_barred { FILE_FLAG_OPEN_REPARSE_POINT } else { 0 };
    File::options().read(true).custom_flags(flags).open(path)
}

/// Whether a file could not be read for a reason other than what or where it is.
pub fn is_machines_doing(error: &io::Error) -> bool {
    use ErrorKind::{InvalidFilename, IsADirectory, NotADirectory, NotFound, PermissionDenied};
    !matches!(
        error.kind(),
        NotFound | PermissionDenied | NotADirectory | IsADirectory | InvalidFilename
    )
}

/// Whether the disk of `folder` has next to nothing left.
pub fn is_full(folder: &Path) -> bool {
    !has_room(folder, CRUMBS_BYTES)
}

/// Whether this user can write `bytes` more in `folder`.
pub fn has_room(folder: &Path, bytes: u64) -> bool {
    let (mut free, unasked) = (0, ptr::null_mut());
    // SAFETY: the path ends in NUL, and `free` is writable.
    let is_known =
        unsafe { GetDiskFreeSpaceExW(wide(folder).as_ptr(), &raw mut free, unasked, unasked) != 0 };
    !is_known || free >= bytes
}

/// A folder that may be on another disk than the cache.
pub fn spare_folder() -> Option<tempfile::TempDir> {
    tempfile::tempdir().ok()
}
