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

/// `name`, or something like it if no file can be called so.
pub fn legal_name(name: &str) -> String {
    let legal = name.replace(|c: char| c.is_control() || r#"<>:"\|?*"#.contains(c), "_");
    let stem = legal.split('.').next().unwrap_or_default().trim_end().to_uppercase();
    let kind = stem.trim_end_matches(char::is_numeric);
    let is_device = ["AUX", "COM", "CON", "LPT", "NUL", "PRN"].contains(&kind);
    let legal = legal.trim_end_matches(['.', ' ']);
    if is_device { format!("_{legal}") } else { legal.into() }
}
