//! The copy of a library that its workers load.

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, Weak};

use nix::fcntl::{FcntlArg, SealFlag, fcntl};
use nix::sys::memfd::{MFdFlags, memfd_create};
use nix::sys::resource::{Resource, getrlimit};

use crate::support::lock;

/// The descriptor that the spawner hands a worker, as a path.
pub(super) const PATH: &str = "/proc/self/fd/5";

/// Snapshots keep at most this fraction of the descriptors that the host may have.
const SHARE_OF_DESCRIPTORS: u64 = 4;

/// The one file of all snapshots that have none of their own. It lasts as long as any of them.
static ARCHIVE: Mutex<Weak<File>> = Mutex::new(Weak::new());

/// A library's bytes, in memory. Replacing its file changes nothing, and no game can leave anything
/// in it for the next.
#[derive(Debug)]
pub struct Snapshot(Kept);

#[derive(Debug)]
enum Kept {
    /// In a sealed file, which all its workers share.
    Sealed(File),
    /// In a part of the archive. No worker may see the rest, so each gets a copy.
    Archived { archive: Arc<File>, start: u64, length: usize },
}

impl Snapshot {
    /// Keeps `bytes`.
    pub fn new(bytes: &[u8]) -> io::Result<Self> {
        let (file, (allowed, _)) = (file_in_memory()?, getrlimit(Resource::RLIMIT_NOFILE)?);
        // A new descriptor has the lowest free number, so that says how many are taken.
        if (file.as_raw_fd() as u64) < allowed / SHARE_OF_DESCRIPTORS {
            return Ok(Self(Kept::Sealed(seal(file, bytes)?)));
        }
        let mut current = lock(&ARCHIVE);
        let archive = current.upgrade().unwrap_or_else(|| file.into());
        *current = Arc::downgrade(&archive);
        let start = archive.metadata()?.len();
        archive.write_all_at(bytes, start)?;
        Ok(Self(Kept::Archived { archive, start, length: bytes.len() }))
    }

    /// Where a worker finds it.
    pub fn path(&self) -> PathBuf {
        PATH.into()
    }

    /// The sealed file to hand a worker.
    pub(in crate::os) fn open(&self) -> io::Result<File> {
        match &self.0 {
            Kept::Sealed(file) => file.try_clone(),
            Kept::Archived { archive, start, length } => {
                let mut bytes = vec![0; *length];
                archive.read_exact_at(&mut bytes, *start)?;
                seal(file_in_memory()?, &bytes)
            }
        }
    }
}

fn file_in_memory() -> io::Result<File> {
    Ok(memfd_create(c"joust-entry", MFdFlags::MFD_CLOEXEC | MFdFlags::MFD_ALLOW_SEALING)?.into())
}

fn seal(mut file: File, bytes: &[u8]) -> io::Result<File> {
    file.write_all(bytes)?;
    let seals = SealFlag::F_SEAL_WRITE
        | SealFlag::F_SEAL_GROW
        | SealFlag::F_SEAL_SHRINK
        | SealFlag::F_SEAL_SEAL;
    fcntl(&file, FcntlArg::F_ADD_SEALS(seals))?;
    Ok(file)
}
