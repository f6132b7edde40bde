//! Giving up root.
//!
//! Root's toolchain and cache lie under a home folder that nobody else may enter. So the ordinary
//! user keeps one capability, to pass by the modes of files, and Landlock decides which it opens.

use std::io;
use std::os::unix::fs::chown;
use std::path::Path;

use nix::errno::Errno;
use nix::unistd::{Gid, Uid, setgroups, setresgid, setresuid};

const NOBODY: u32 = 65534;
const CAP_DAC_OVERRIDE: u32 = 1;
const CAP_DAC_READ_SEARCH: u32 = 2;

/// The version of the capability calls, and 0 for this process.
const HEADER: [u32; 2] = [0x2008_0522, 0];

#[repr(C)]
#[derive(Clone, Copy, Default)]
struct Capabilities {
    effective: u32,
    permitted: u32,
    inheritable: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Demotion {
    becomes_nobody: bool,
    passes_by_modes: bool,
}

impl Demotion {
    /// Hands `scratch` over, if this is root. In a namespace with no other user that fails, and
    /// root only loses its capabilities.
    pub fn prepare(scratch: &Path) -> Self {
        let is_root = Uid::effective().is_root();
        let becomes_nobody = is_root && chown(scratch, Some(NOBODY), Some(NOBODY)).is_ok();
        Self { becomes_nobody, passes_by_modes: true }
    }

    /// The same with no capability kept, for where only the modes of files guard them. It is `None`
    /// unless the user can change.
    pub fn complete(scratch: &Path) -> Option<Self> {
        let demotion = Self { passes_by_modes: false, ..Self::prepare(scratch) };
        demotion.becomes_nobody.then_some(demotion)
    }

    /// It allocates nothing. `no_new_privs` must follow, or root gets everything back.
    pub fn apply(self) -> io::Result<()> {
        if !self.becomes_nobody {
            return keep_only(0);
        }
        if self.passes_by_modes {
            // Without this, the change of user would drop the capability, and `access` would ignore it.
            prctl(libc::PR_SET_SECUREBITS, libc::SECBIT_NO_SETUID_FIXUP, 0)?;
        }
        let (user, group) = (Uid::from_raw(NOBODY), Gid::from_raw(NOBODY));
        setgroups(&[])?;
        setresgid(group, group, group)?;
        setresuid(user, user, user)?;
        // Docker grants only the second.
        for capability in [CAP_DAC_READ_SEARCH, CAP_DAC_OVERRIDE] {
            if self.passes_by_modes && keep_only(1 << capability).is_ok() {
                return prctl(libc::PR_CAP_AMBIENT, libc::PR_CAP_AMBIENT_RAISE, capability);
            }
        }
        keep_only(0)
    }
}

fn keep_only(kept: u32) -> io::Result<()> {
    let low = Capabilities { effective: kept, permitted: kept, inheritable: kept };
    let (mut header, sets) = (HEADER, [low, Capabilities::default()]);
    // SAFETY: both pointers are to memory with the layout that this version of the call takes.
    Errno::result(unsafe { libc::syscall(libc::SYS_capset, header.as_mut_ptr(), sets.as_ptr()) })?;
    Ok(())
}

fn prctl(option: i32, first: i32, second: u32) -> io::Result<()> {
    // SAFETY: the options that are used here take only numbers.
    Errno::result(unsafe { libc::prctl(option, first as u64, u64::from(second), 0_u64, 0_u64) })?;
    Ok(())
}
