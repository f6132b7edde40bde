//! Paths, and where things are kept.

use std::env;
use std::os::windows::ffi::OsStrExt;
use std::path::{Path, PathBuf};

/// The path with these bytes, or as near as they come to text.
pub fn path_of(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}

/// A path as the system's calls take it.
pub(super) fn wide(path: &Path) -> Vec<u16> {
    path.as_os_str().encode_wide().chain([0]).collect()
}

/// Where this user's programs keep what they can make again.
pub fn cache_folder() -> Option<PathBuf> {
    env::var_os("LOCALAPPDATA").map(PathBuf::from)
}

/// Where they keep their settings.
pub fn config_folder() -> Option<PathBuf> {
    env::var_os("APPDATA").map(PathBuf::from)
}

/// Where a JDK keeps its JVM.
pub fn jvm_library(jdk: &Path) -> PathBuf {
    jdk.join(r"bin\server\jvm.dll")
}
