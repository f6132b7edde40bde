//! Paths, and where things are kept.

use std::env;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

const IS_MAC: bool = cfg!(target_os = "macos");

/// The path with these bytes.
pub fn path_of(bytes: &[u8]) -> PathBuf {
    OsStr::from_bytes(bytes).into()
}

/// Where this user's programs keep what they can make again.
pub fn cache_folder() -> Option<PathBuf> {
    named_or_at_home("XDG_CACHE_HOME", if IS_MAC { "Library/Caches" } else { ".cache" })
}

/// Where they keep their settings.
pub fn config_folder() -> Option<PathBuf> {
    let usual = if IS_MAC { "Library/Application Support" } else { ".config" };
    named_or_at_home("XDG_CONFIG_HOME", usual)
}

fn named_or_at_home(variable: &str, usual: &str) -> Option<PathBuf> {
    let named = env::var_os(variable).filter(|value| !value.is_empty());
    named.map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(usual)))
}

/// Where a JDK keeps its JVM.
pub fn jvm_library(jdk: &Path) -> PathBuf {
    jdk.join("lib/server").join(libloading::library_filename("jvm"))
}

/// As much of `name` as a file can be called, which is all of it.
pub fn legal_name(name: &str) -> String {
    name.into()
}
