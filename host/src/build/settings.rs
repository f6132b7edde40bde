//! What the user can choose about builds.

use std::path::PathBuf;
use std::time::Duration;

use super::cache::{Cache, ROOM_FOR_A_BUILD};
use crate::model::HostError;
use crate::os::{JailKind, JailLimits};

/// The CPU time that a build gets, unless the user says otherwise.
pub const USUAL_BUILD_TIME: Duration = Duration::from_mins(1);

/// What the user can choose about builds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuildSettings {
    /// How compilers are confined.
    pub jail: JailKind,
    /// The CPU time for one build.
    pub time: Duration,
    /// A file that lists more crates for Rust entries.
    pub crates: Option<PathBuf>,
    /// A file that lists more packages for Python entries.
    pub packages: Option<PathBuf>,
    /// Where builds are kept, in place of `JOUST_CACHE` or the user's cache folder.
    pub cache: Option<PathBuf>,
}

impl Default for BuildSettings {
    fn default() -> Self {
        Self {
            jail: JailKind::Landlock,
            time: USUAL_BUILD_TIME,
            crates: None,
            packages: None,
            cache: None,
        }
    }
}

impl BuildSettings {
    pub(super) fn limits(&self) -> JailLimits {
        JailLimits {
            cpu: self.time,
            wall: (self.time * 5).max(Duration::from_mins(1)),
            memory_bytes: 2 << 30,
            processes: 32,
            written_bytes: ROOM_FOR_A_BUILD,
        }
    }

    pub(crate) fn cache(&self) -> Result<Cache, HostError> {
        Cache::open(self.cache.as_deref())
    }
}
