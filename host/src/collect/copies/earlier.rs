//! Other terms' submissions, which are collected only to be compared with.

use std::path::{Path, PathBuf};

use jiff::{SignedDuration, Timestamp};
use walkdir::WalkDir;

use crate::arena::Arena;
use crate::collect::collection::{Access, Collector, Progress};
use crate::collect::error::CollectError;
use crate::collect::folder::Folder;
use crate::collect::options::CollectOptions;
use crate::entry::manifest::{Manifest, WORK_FOLDER};
use crate::support::digest::Digest;
use crate::support::files;

/// A past term hardly changes. A change deep inside it, or a new compiler, is noticed this much later.
const TRUSTED_FOR: SignedDuration = SignedDuration::from_hours(23);

/// The folder and the manifest of a collection of `source`, which may be one already.
pub(super) fn collected(
    arena: &Arena,
    class: &CollectOptions,
    source: &Path,
    on_progress: Progress,
) -> Result<(PathBuf, Manifest), CollectError> {
    let game = arena.game();
    if Manifest::marks(source) {
        return Ok((source.into(), Manifest::read(game, source)?));
    }
    let name = Digest::of([files::resolved(source).as_os_str().as_encoded_bytes()]).hex(16);
    let out = class.out.join(WORK_FOLDER).join("earlier").join(name);
    let is_fresh = |term: &Manifest| {
        Timestamp::now().duration_since(term.collected_at) < TRUSTED_FOR
            && last_change(source).is_some_and(|change| change < term.collected_at)
    };
    if let Some(term) = Folder::manifest_in(game, &out)?.filter(is_fresh) {
        return Ok((out, term));
    }

    let options = CollectOptions::of(source.into(), out.clone());
    let term =
        Collector::new(game, &options)?.collect(arena, Access::Queued, on_progress)?.manifest;
    let unfit = term.entries.iter().filter(|row| row.artifact.is_none()).count();
    if unfit > 0 {
        let (source, all) = (source.display(), term.entries.len());
        log::warn!("{source}: {unfit} of its {all} entries cannot play, and are not compared with");
    }
    Ok((out, term))
}

/// When a submission, or a file at the top of one, was last added or changed.
fn last_change(source: &Path) -> Option<Timestamp> {
    let items = WalkDir::new(source).max_depth(2).into_iter().flatten();
    items.filter_map(|item| item.metadata().ok()?.modified().ok()).max()?.try_into().ok()
}
