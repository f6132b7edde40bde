//! Files and standard output, beyond what the standard library offers.
#![allow(unsafe_code)]

use std::fs::{self, File, TryLockError};
use std::io;
use std::os::fd::{AsFd, RawFd};
use std::os::unix::fs::{FileExt, OpenOptionsExt};
use std::path::Path;

use nix::sys::signal::{SigSet, Signal};

/// Reads up to `length` bytes from `start`, and leaves the file's position alone.
pub fn read_at(file: &File, start: u64, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length];
    let read = file.read_at(&mut bytes, start)?;
    bytes.truncate(read);
    Ok(bytes)
}

/// Gives a file this length, and lets go of whatever lay beyond it.
pub fn shrink(file: &File, length: u64) -> io::Result<()> {
    file.set_len(length)
}

/// Waits for a lock that keeps out only those who ask for it too.
pub fn lock_file(file: &File) -> io::Result<()> {
    file.lock()
}

/// The same, unless that means waiting.
pub fn try_lock_file(file: &File) -> Result<(), TryLockError> {
    file.try_lock()
}

/// Opens a file that somebody may have swapped for a pipe or a link since it was looked at.
pub fn open_without_waiting(path: &Path, follow_link: bool) -> io::Result<File> {
    let flags = libc::O_NONBLOCK | if follow_link { 0 } else { libc::O_NOFOLLOW };
    File::options().read(true).custom_flags(flags).open(path)
}

/// Whether a file could not be read for a reason other than what or where it is, such as a lack
/// of memory or descriptors, or a failing disk.
pub fn is_machines_doing(error: &io::Error) -> bool {
    use libc::{EACCES, EISDIR, ELOOP, ENAMETOOLONG, ENOENT, ENOTDIR, ENXIO, EPERM};
    !matches!(
        error.raw_os_error(),
        Some(ENOENT | EACCES | EPERM | ELOOP | ENOTDIR | EISDIR | ENXIO | ENAMETOOLONG)
    )
}

/// Takes over standard output. Whatever else prints there goes to standard error from now on.
pub fn take_stdout() -> io::Result<File> {
    let out = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    nix::unistd::dup2_stdout(io::stderr())?;
    // A file that outgrows the user's limit then gives an error, as a full disk does.
    SigSet::from(Signal::SIGXFSZ).thread_block()?;
    Ok(out)
}

/// Closes whatever a worker inherited by accident: what the host was started with and, where a
/// pipe is marked close-on-exec in a second step, another worker's pipes.
///
/// # Safety
///
/// Nothing in this process may own a descriptor from `first` on.
pub(in crate::os) unsafe fn close_from(first: RawFd) -> io::Result<()> {
    // SAFETY: the caller's promise. Kernels before 5.9 lack the call.
    #[cfg(target_os = "linux")]
    if unsafe { libc::syscall(libc::SYS_close_range, first, u32::MAX, 0) } == 0 {
        return Ok(());
    }
    let folder = if cfg!(target_os = "linux") { "/proc/self/fd" } else { "/dev/fd" };
    let names = fs::read_dir(folder)?.flatten().map(|entry| entry.file_name());
    let open: Vec<RawFd> = names.filter_map(|name| name.to_str()?.parse().ok()).collect();
    for descriptor in open.into_iter().filter(|&descriptor| descriptor >= first) {
        // SAFETY: the caller's promise. The listing's own is closed already, which is harmless.
        unsafe { libc::close(descriptor) };
    }
    Ok(())
}
