//! A shared library as an entry.

use std::io::{self, Write};

use tempfile::NamedTempFile;

use super::inspection::Library;
use super::program::Plugin;
use super::{guest, loading};
use crate::languages::{Artifact, ArtifactKind, Placement, Prepared, Runtime, Usage};
use crate::model::{Blame, GameRef, HostError, Unfit};
use crate::os::elf::Linkage;
use crate::support::files::InFile;
use crate::worker::Worker;

const USES_RANDOM_DEVICE: &str = "It uses std::random_device, which ignores the seed; seed your \
    engine from the generator that you are given";

pub struct Native;

impl Runtime for Native {
    fn name(&self) -> &'static str {
        guest::NAME
    }

    fn kind(&self) -> &'static ArtifactKind {
        &ArtifactKind {
            extensions: &["so", "dylib", "dll"],
            prefix: "lib",
            description: "it is a plugin library or a built-in",
            is_ready: true,
            has_classes: false,
        }
    }

    fn open(&self, game: GameRef, bytes: &[u8]) -> Result<Option<Box<dyn Artifact>>, Unfit> {
        Ok(Some(Box::new(Library::inspect(game.boundary.name, bytes.into())?)))
    }

    fn serve(&self, worker: Worker) -> io::Result<()> {
        guest::serve(worker)
    }
}

/// Whether a linker wrote all of a library.
pub fn is_whole(bytes: &[u8]) -> bool {
    Linkage::of(bytes).is_ok()
}

impl Artifact for Library {
    fn prepare(self: Box<Self>, usage: &Usage) -> Result<Prepared, Blame<Unfit>> {
        let unrepeatable = self.uses_random_device.then_some(USES_RANDOM_DEVICE);
        let placement = if usage.in_process {
            load_here(&self, usage)?
        } else {
            Placement::Worker(Box::new(Plugin::new(*self, usage.has_bouts)?))
        };
        Ok(Prepared { placement, class: None, unrepeatable, sharing: None })
    }
}

/// A library with parameters is loaded as a copy, so that two settings of it share no statics.
fn load_here(library: &Library, usage: &Usage) -> Result<Placement, Blame<Unfit>> {
    let mut copy = None;
    if usage.has_parameters {
        let file =
            NamedTempFile::new().and_then(|mut file| file.write_all(&library.bytes).map(|()| file));
        let file = file.in_file(&std::env::temp_dir()).map_err(HostError::File)?;
        copy = Some(file.into_temp_path());
    }
    let table = loading::load_trusted(usage.game, copy.as_deref().unwrap_or(usage.path));
    // No limit of the entry's applies here, so it is the host that has no room.
    if matches!(table, Err(Unfit::NoRoom)) {
        let why = format!("there is not enough memory to load {}", usage.path.display());
        return Err(HostError::Machine(why).into());
    }
    Ok(Placement::Host { table: table?, copy })
}
