//! The copy of a library that its workers load.

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::path::PathBuf;

use nix::fcntl::{FcntlArg, SealFlag, fcntl};
use nix::sys::memfd::{MFdFlags, memfd_create};

/// The descriptor that the spawner hands a worker, as a path.
pub(super) const PATH: &str = "/proc/self/fd/5";

/// A library's bytes, sealed in memory. Replacing its file changes nothing, and no game can leave
/// anything in it for the next.
#[derive(Debug)]
pub struct Snapshot(File);

impl Snapshot {
    /// Keeps `bytes`.
    pub fn new(bytes: &[u8]) -> io::Result<Self> {
        let mut file = File::from(memfd_create(
            c"joust-entry",
            MFdFlags::MFD_CLOEXEC | MFdFlags::MFD_ALLOW_SEALING,
        )?);
        file.write_all(bytes)?;
        let seals = SealFlag::F_SEAL_WRITE
            | SealFlag::F_SEAL_GROW
            | SealFlag::F_SEAL_SHRINK
            | SealFlag::F_SEAL_SEAL;
        fcntl(&file, FcntlArg::F_ADD_SEALS(seals))?;
        Ok(Self(file))
    }

    /// Where a worker finds it.
    pub fn path(&self) -> PathBuf {
        PATH.into()
    }
}

impl AsFd for Snapshot {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
