//! The loader of DLLs.
#![allow(unsafe_code)]

use std::error::Error;
use std::path::Path;

use windows_sys::Win32::System::LibraryLoader::SetDllDirectoryW;

use super::places::wide;
use crate::os::loading::Role;

/// Loads a library, or gives the loader's message.
///
/// # Safety
///
/// Its constructors run.
pub unsafe fn load_library(path: &Path, role: Role) -> Result<libloading::Library, String> {
    // A JDK has the DLLs that its JVM needs one folder above that.
    if let (Role::Runtime, Some(above)) = (role, path.ancestors().nth(2)) {
        // SAFETY: the path ends in NUL.
        unsafe { SetDllDirectoryW(wide(above).as_ptr()) };
    }
    // SAFETY: the caller's promise.
    unsafe { libloading::Library::new(path) }
        .map_err(|error| error.source().map_or_else(|| error.to_string(), ToString::to_string))
}

/// What the loader says of a library that is not there.
pub fn no_such_file() -> &'static str {
    "(os error 126)"
}
