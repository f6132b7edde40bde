//! How much a disk can still take.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::Mutex;

use nix::sys::statvfs::statvfs;

/// With less than this, or with fewer files to spare, a write may have just failed.
const CRUMBS_BYTES: u64 = 1 << 20;
const CRUMBS_FILES: u64 = 16;

/// Whether the disk of `folder` has next to nothing left.
pub fn is_full(folder: &Path) -> bool {
    is_short_of(folder, CRUMBS_BYTES)
}

/// Whether this user can write `bytes` more in `folder`.
pub fn has_room(folder: &Path, bytes: u64) -> bool {
    // One trial must not take the room that another is looking for.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock();
    !is_short_of(folder, bytes)
        && tempfile::tempfile_in(folder).is_ok_and(|file| can_reserve(&file, bytes))
}

/// A file system that keeps no count says that it has no blocks, or no files, at all.
fn is_short_of(folder: &Path, bytes: u64) -> bool {
    statvfs(folder).is_ok_and(|disk| {
        let free = u128::from(disk.blocks_available()) * u128::from(disk.fragment_size());
        (disk.blocks() > 0 && free < bytes.into())
            || (disk.files() > 0 && u128::from(disk.files_available()) < CRUMBS_FILES.into())
    })
}

/// A quota does not show in the disk's own count.
#[cfg(target_os = "linux")]
fn can_reserve(file: &std::fs::File, bytes: u64) -> bool {
    use nix::errno::Errno;
    use nix::fcntl::{FallocateFlags, fallocate};

    let reserved = fallocate(file, FallocateFlags::empty(), 0, bytes as libc::off_t);
    !matches!(reserved, Err(Errno::ENOSPC | Errno::EDQUOT | Errno::EIO))
}

#[cfg(not(target_os = "linux"))]
fn can_reserve(_: &std::fs::File, _: u64) -> bool {
    true
}

/// A folder that may be on another disk than the cache. A compiler that runs as `nobody` can pass
/// through it, but no other user can list it to find the sources.
pub fn spare_folder() -> Option<tempfile::TempDir> {
    let folder = dunce::canonicalize(std::env::temp_dir()).ok()?;
    tempfile::Builder::new().permissions(Permissions::from_mode(0o711)).tempdir_in(folder).ok()
}
