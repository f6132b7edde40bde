//! Where builds are kept. Each appears whole, by one rename, so no reader needs a lock.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::{Duration, SystemTime};
use std::{env, io};

use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::model::{HostError, Unfit};
use crate::support::digest::Digest;

/// The name holds the version of the layout, so that two releases never read each other's.
const VERSIONED_FOLDER: &str = "builds-v1";
const ENTRIES: &str = "entries";
const DRAFTS: &str = "drafts";
const RECORD: &str = "build.json";
const DAY: Duration = Duration::from_hours(24);
const DAYS_KEPT_UNUSED: u32 = 60;

#[derive(Debug)]
pub struct Cache {
    root: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct Record {
    /// The artifact's digest, or why there is none.
    made: Result<String, Unfit>,
    log: String,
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
            fs::create_dir_all(root.join(part)).map_err(unusable(&root))?;
        }
        Ok(Self { root: root.canonicalize().map_err(unusable(&root))? })
    }

    /// The artifact and the log of an earlier build, unless they are missing or damaged.
    pub fn find(&self, key: Digest, artifact: &str) -> Option<(Result<PathBuf, Unfit>, String)> {
        let folder = self.entry(key);
        let Record { made, log } =
            serde_json::from_slice(&fs::read(folder.join(RECORD)).ok()?).ok()?;
        let path = folder.join(artifact);
        if let Ok(digest) = &made
            && *digest != Digest::of([fs::read(&path).ok()?]).hex(64)
        {
            return None;
        }
        // If this fails, it is only swept away sooner.
        File::open(&folder).and_then(|folder| folder.set_modified(SystemTime::now())).ok();
        Some((made.map(|_| path), log))
    }

    /// Stores a build, and gives what [`find`](Self::find) will.
    pub fn keep(
        &self,
        key: Digest,
        artifact: &str,
        made: Result<Vec<u8>, Unfit>,
        log: &str,
    ) -> Result<Result<PathBuf, Unfit>, HostError> {
        static SWEPT: Once = Once::new();
        SWEPT.call_once(|| self.sweep());

        let (draft, folder) = (self.draft()?, self.entry(key));
        if let Ok(bytes) = &made {
            write(&draft.path().join(artifact), bytes)?;
        }
        let record =
            Record { made: made.map(|bytes| Digest::of([bytes]).hex(64)), log: log.into() };
        let json = serde_json::to_vec(&record).map_err(|error| unusable(&folder)(error.into()))?;
        write(&draft.path().join(RECORD), &json)?;
        if fs::rename(&draft, &folder).is_err() {
            // Either somebody else was quicker, or what is there is damaged.
            if let Some((theirs, _)) = self.find(key, artifact) {
                return Ok(theirs);
            }
            fs::remove_dir_all(&folder).ok();
            if let Err(error) = fs::rename(&draft, &folder) {
                return Ok(self.find(key, artifact).ok_or_else(|| unusable(&folder)(error))?.0);
            }
        }
        Ok(record.made.map(|_| folder.join(artifact)))
    }

    /// A folder for something that many builds share, such as an API. `fill` makes its contents,
    /// once, while any other Joust that needs them waits.
    pub fn shared(
        &self,
        name: &str,
        fill: impl FnOnce(&Path) -> Result<(), HostError>,
    ) -> Result<PathBuf, HostError> {
        let folder = self.root.join(name);
        if folder.is_dir() {
            return Ok(folder);
        }
        let lock =
            File::create(self.root.join(format!("{name}.lock"))).map_err(unusable(&folder))?;
        // Where the file system has no locks, the work is only done twice.
        lock.lock().ok();
        if !folder.is_dir() {
            let draft = self.draft()?;
            fill(draft.path())?;
            // A power cut must not leave the folder with empty files.
            sync_all_in(draft.path()).map_err(unusable(&folder))?;
            if let Err(error) = fs::rename(&draft, &folder)
                && !folder.is_dir()
            {
                return Err(unusable(&folder)(error));
            }
        }
        Ok(folder)
    }

    /// An empty folder, which is removed when it is dropped.
    pub fn draft(&self) -> Result<TempDir, HostError> {
        let drafts = self.root.join(DRAFTS);
        TempDir::with_prefix_in("build", &drafts).map_err(unusable(&drafts))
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

fn sync_all_in(folder: &Path) -> io::Result<()> {
    for item in fs::read_dir(folder)? {
        let path = item?.path();
        if path.is_dir() {
            sync_all_in(&path)?;
        }
        File::open(path)?.sync_all()?;
    }
    Ok(())
}

fn usual_folder() -> Option<PathBuf> {
    let set = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let in_home = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
    let caches = set("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(in_home)));
    set("JOUST_CACHE").or_else(|| Some(caches?.join("joust")))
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
