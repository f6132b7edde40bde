//! Where builds are kept. Each appears whole, by one rename, so no reader needs a lock.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::{Duration, SystemTime};
use std::{env, io};

use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::seal;
use crate::model::{HostError, Unfit};
use crate::os;
use crate::support::digest::Digest;

/// The most that a build may write.
pub const ROOM_FOR_A_BUILD: u64 = 256 << 20;

/// The name holds the version of the layout, so that two releases never read each other's.
const VERSIONED_FOLDER: &str = "builds-v1";
const ENTRIES: &str = "entries";
const DRAFTS: &str = "drafts";
const RECORD: &str = "build.json";
const DAY: Duration = Duration::from_hours(24);
const DAYS_KEPT_UNUSED: u32 = 60;
/// A compiler can be broken in a way that no sample shows, so each night tries a failure again.
const FAILURE_BELIEVED: Duration = Duration::from_hours(12);

#[derive(Debug)]
pub struct Cache {
    root: PathBuf,
}

/// The place of one build.
#[derive(Clone, Copy)]
pub struct Slot {
    pub key: Digest,
    /// The name of its file.
    pub artifact: &'static str,
    pub is_whole: fn(&[u8]) -> bool,
}

#[derive(Serialize, Deserialize)]
struct Record {
    /// The artifact's digest, or why there is none.
    made: Result<String, Unfit>,
    log: String,
    /// When it was built. Release 2 did not say, and also kept failures that were the machine's.
    at: Option<SystemTime>,
}

impl Cache {
    pub fn open(chosen: Option<&Path>) -> Result<Self, HostError> {
        let folder = chosen.map(Path::to_owned).or_else(usual_folder).ok_or_else(|| {
            HostError::Build(
                "there is no home folder; set JOUST_CACHE to a folder for builds".into(),
            )
        })?;
        let root = folder.join(VERSIONED_FOLDER);
        for part in [ENTRIES, DRAFTS] {
            let folder = root.join(part);
            if folder.is_file() {
                remove(&folder);
            }
            fs::create_dir_all(folder).map_err(unusable(&root))?;
        }
        Ok(Self { root: dunce::canonicalize(&root).map_err(unusable(&root))? })
    }

    /// The artifact and the log of an earlier build, unless they are missing, damaged or out of date.
    pub fn find(&self, slot: Slot) -> Option<(Result<PathBuf, Unfit>, String)> {
        let folder = self.entry(slot.key);
        let Record { made, log, at } =
            serde_json::from_slice(&fs::read(folder.join(RECORD)).ok()?).ok()?;
        let path = folder.join(slot.artifact);
        let is_sound = match &made {
            Ok(digest) => {
                let bytes = fs::read(&path).ok()?;
                *digest == Digest::of([&bytes]).hex(64) && (slot.is_whole)(&bytes)
            }
            Err(_) => at?.elapsed().ok()? < FAILURE_BELIEVED,
        };
        if !is_sound {
            return None;
        }
        // If this fails, it is only swept away sooner.
        File::open(&folder).and_then(|folder| folder.set_modified(SystemTime::now())).ok();
        Some((made.map(|_| path), log))
    }

    /// Stores a build, and gives what [`find`](Self::find) will.
    pub fn keep(
        &self,
        slot: Slot,
        made: Result<Vec<u8>, Unfit>,
        log: &str,
    ) -> Result<Result<PathBuf, Unfit>, HostError> {
        static SWEPT: Once = Once::new();
        SWEPT.call_once(|| self.sweep());

        let (draft, folder) = (self.draft()?, self.entry(slot.key));
        if let Ok(bytes) = &made {
            write(&draft.path().join(slot.artifact), bytes)?;
        }
        let made = made.map(|bytes| Digest::of([bytes]).hex(64));
        let record = Record { made, log: log.into(), at: Some(SystemTime::now()) };
        let json = serde_json::to_vec(&record).map_err(|error| unusable(&folder)(error.into()))?;
        write(&draft.path().join(RECORD), &json)?;
        if fs::rename(&draft, &folder).is_err() {
            // Either somebody else was quicker, or what is there is damaged.
            if let Some((theirs, _)) = self.find(slot) {
                return Ok(theirs);
            }
            remove(&folder);
            if let Err(error) = fs::rename(&draft, &folder) {
                return Ok(self.find(slot).ok_or_else(|| unusable(&folder)(error))?.0);
            }
        }
        Ok(record.made.map(|_| folder.join(slot.artifact)))
    }

    /// A folder for something that many builds share, such as an API. Each call checks it. If it is
    /// missing or damaged, `fill` makes its contents, while any other Joust that needs them waits.
    pub fn shared(
        &self,
        name: &str,
        fill: impl FnOnce(&Path) -> Result<(), HostError>,
    ) -> Result<PathBuf, HostError> {
        let folder = self.root.join(name);
        if seal::is_intact(&folder) {
            return Ok(folder);
        }
        // Without a lock, the work is only done twice.
        let lock = File::create(self.root.join(format!("{name}.lock")));
        let _lock = lock.and_then(|lock| lock.lock().map(|()| lock));
        if seal::is_intact(&folder) {
            return Ok(folder);
        }
        let draft = self.draft()?;
        fill(draft.path())?;
        seal::apply(draft.path()).map_err(unusable(&folder))?;
        if !seal::is_intact(&folder) {
            remove(&folder);
        }
        match fs::rename(&draft, &folder) {
            Err(error) if !seal::is_intact(&folder) => Err(unusable(&folder)(error)),
            _ => Ok(folder),
        }
    }

    /// Where work in progress belongs.
    pub fn drafts(&self) -> PathBuf {
        self.root.join(DRAFTS)
    }

    /// An empty folder there.
    pub fn draft(&self) -> Result<TempDir, HostError> {
        draft_in(&self.drafts())
    }

    fn entry(&self, key: Digest) -> PathBuf {
        self.root.join(ENTRIES).join(key.hex(32))
    }

    /// Removes what a killed Joust left, and builds that nobody has asked for in a long time.
    fn sweep(&self) {
        for (part, longest) in [(DRAFTS, DAY), (ENTRIES, DAY * DAYS_KEPT_UNUSED)] {
            for item in fs::read_dir(self.root.join(part)).into_iter().flatten().flatten() {
                let used = item.metadata().and_then(|metadata| metadata.modified());
                if used.is_ok_and(|used| used.elapsed().is_ok_and(|age| age > longest)) {
                    fs::remove_dir_all(item.path()).ok();
                }
            }
        }
    }
}

/// An empty folder, which is removed when it is dropped.
pub fn draft_in(place: &Path) -> Result<TempDir, HostError> {
    TempDir::with_prefix_in("joust-build", place).map_err(unusable(place))
}

/// Whatever stays in the way makes the next step fail.
fn remove(path: &Path) {
    fs::remove_dir_all(path).or_else(|_| fs::remove_file(path)).ok();
}

fn usual_folder() -> Option<PathBuf> {
    let named = env::var_os("JOUST_CACHE").filter(|value| !value.is_empty());
    named.map(PathBuf::from).or_else(|| Some(os::cache_folder()?.join("joust")))
}

/// Writes a file in a draft, and the folders above it.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), HostError> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).and_then(|()| fs::write(path, bytes)).map_err(unusable(folder))
}

/// The error for a part of the cache that cannot be read or written.
pub fn unusable(path: &Path) -> impl Fn(io::Error) -> HostError {
    move |error| {
        HostError::Build(format!(
            "cannot use {}: {error}; set JOUST_CACHE to a folder that has room and that you can write",
            path.display()
        ))
    }
}

/// The error for a build that failed for want of room in `place`.
pub fn no_room(place: &Path) -> HostError {
    HostError::Build(format!(
        "the disk of {} is too full, so no entry is to blame. A build may need {} MiB; make room, or \
         set JOUST_CACHE to a folder on another disk",
        place.display(),
        ROOM_FOR_A_BUILD >> 20
    ))
}
