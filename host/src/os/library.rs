//! Loading shared libraries.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::path::Path;
use std::ptr::NonNull;

use super::family;
use super::loading::Role;

/// The only libraries that an entry may depend on. A worker loads them before it is confined.
pub const SYSTEM_LIBRARIES: [&str; 9] = [
    "libc.so.6",
    "libm.so.6",
    "libgcc_s.so.1",
    "libstdc++.so.6",
    // The vector maths that `-Ofast` calls.
    "libmvec.so.1",
    // Parts of glibc that older versions keep in files of their own.
    "libpthread.so.0",
    "libdl.so.2",
    "librt.so.1",
    "libutil.so.1",
];

/// Those of them that a machine can lack only by not having installed them.
pub const VITAL_LIBRARIES: [&str; 2] = ["libgcc_s.so.1", "libstdc++.so.6"];

/// Whether the loader's message on one of the [`SYSTEM_LIBRARIES`] says that there is no such file,
/// and not that it lacked memory or a descriptor. It leaves no error code to go by.
pub fn is_missing_library(message: &str) -> bool {
    message.contains(family::no_such_file())
}

/// A library that is never unloaded, so that its functions stay valid.
#[derive(Clone, Copy, Debug)]
pub struct Library(&'static libloading::Library);

impl Library {
    /// Loads one of the [`SYSTEM_LIBRARIES`], or gives the loader's message.
    pub fn system(name: &str) -> Result<Self, String> {
        if !SYSTEM_LIBRARIES.contains(&name) {
            return Err(format!("{name} is no system library"));
        }
        // SAFETY: these are the machine's own runtimes.
        unsafe { Self::load(name.as_ref(), Role::System) }
    }

    /// Loads a part of a language's runtime, or gives the loader's message.
    ///
    /// # Safety
    ///
    /// Its constructors run, so it must be the machine's own.
    pub(super) unsafe fn runtime(path: &Path) -> Result<Self, String> {
        // SAFETY: the caller's promise.
        unsafe { Self::load(path, Role::Runtime) }
    }

    /// Loads an entry, or gives the loader's message.
    ///
    /// # Safety
    ///
    /// Its constructors run, and can do whatever this process can.
    pub unsafe fn open(path: &Path) -> Result<Self, String> {
        // SAFETY: the caller's promise.
        unsafe { Self::load(path, Role::Entry) }
    }

    /// The address of a symbol of it, or of a library that it depends on.
    pub fn symbol(self, name: &str) -> Option<NonNull<c_void>> {
        // SAFETY: the address is taken as a pointer, and nothing is read.
        NonNull::new(*unsafe { self.0.get::<*mut c_void>(name.as_bytes()) }.ok()?)
    }

    unsafe fn load(path: &Path, role: Role) -> Result<Self, String> {
        // SAFETY: the caller answers for the library's constructors.
        unsafe { family::load_library(path, role) }
            .map(|library| Self(Box::leak(Box::new(library))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(target_os = "linux")]
    fn only_a_library_that_is_not_there_is_missing() {
        let unloadable = tempfile::NamedTempFile::new().unwrap();
        for (path, is_missing) in [("libnone.so.1".as_ref(), true), (unloadable.path(), false)] {
            // SAFETY: neither is a library, so nothing runs.
            let message = unsafe { Library::runtime(path) }.unwrap_err();
            assert_eq!(is_missing_library(&message), is_missing, "{message}");
        }
    }
}
