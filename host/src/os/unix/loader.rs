//! The dynamic loader.
#![allow(unsafe_code)]

use std::path::Path;

use libloading::os::unix::{Library, RTLD_GLOBAL, RTLD_LOCAL, RTLD_NOW};
use nix::errno::Errno;

use crate::os::loading::Role;

/// Without this, an entry's own function named `step` or `index` would lose to libc's.
#[cfg(target_env = "gnu")]
const OWN_SYMBOLS_FIRST: i32 = libc::RTLD_DEEPBIND;
#[cfg(not(target_env = "gnu"))]
const OWN_SYMBOLS_FIRST: i32 = 0;

/// Loads a library, or gives the loader's message.
///
/// # Safety
///
/// Its constructors run.
pub unsafe fn load_library(path: &Path, role: Role) -> Result<libloading::Library, String> {
    let flags = match role {
        Role::System => RTLD_LOCAL,
        Role::Runtime => RTLD_GLOBAL,
        Role::Entry => RTLD_LOCAL | OWN_SYMBOLS_FIRST,
    };
    // SAFETY: the caller's promise.
    unsafe { Library::open(Some(path), RTLD_NOW | flags) }
        .map(Into::into)
        .map_err(|error| error.to_string().replace(&format!("{}: ", path.display()), ""))
}

/// What the loader says of a library that is not there.
pub fn no_such_file() -> &'static str {
    Errno::ENOENT.desc()
}
