//! The class's sources as plain folders, for a tool that compares text.

use std::fs::{self, File};
use std::path::Path;

use crate::collect::options::CollectOptions;
use crate::entry::manifest::{self, Manifest};
use crate::support::files::{self, FileError, InFile};

/// The empty file by which Joust knows a folder that it may replace.
const MARK: &str = ".joust-export";

/// Fails if exporting to `folder` would destroy something, or add to what is collected.
pub fn check_export(folder: &Path, options: &CollectOptions) -> Result<(), FileError> {
    let mut places = options.sources.iter().chain(&options.earlier).chain([&options.out]);
    let overlaps =
        |place: &Path| files::is_inside(folder, place) || files::is_inside(place, folder);
    if let Some(place) = places.find(|place| overlaps(place)) {
        let cause =
            format!("it overlaps {}; give the sources a folder of their own", place.display());
        return Err(FileError::new(folder, cause));
    }
    if !folder.exists() {
        return Ok(());
    }
    for item in fs::read_dir(folder).in_file(folder)? {
        let path = item.in_file(folder)?.path();
        if path.is_dir() && !path.join(MARK).exists() {
            let cause = "Joust did not write this folder; choose a new or empty --export-sources";
            return Err(FileError::new(&path, cause));
        }
    }
    Ok(())
}

/// Writes a folder for each row of the collection in `out`, with the code of every version that is
/// graded, since any of them may give the grade. Those of an earlier export are removed.
pub fn export_sources(folder: &Path, out: &Path, class: &Manifest) -> Result<(), FileError> {
    files::make_folder(folder)?;
    for item in fs::read_dir(folder).in_file(folder)? {
        let path = item.in_file(folder)?.path();
        if path.join(MARK).exists() {
            fs::remove_dir_all(&path).in_file(&path)?;
        }
    }
    let mut without_sources = Vec::new();
    for row in &class.entries {
        if row.artifacts().any(|artifact| artifact.sources.is_none()) {
            without_sources.push(&*row.entry);
        }
        let mut versions: Vec<_> = row.artifacts().filter_map(|it| it.sources.as_ref()).collect();
        versions.dedup();
        if versions.is_empty() {
            continue;
        }
        let own = folder.join(manifest::folder_name(&row.entry));
        files::make_folder(&own)?;
        files::write(&own.join(MARK), "")?;
        for (number, file) in (1..).zip(&versions) {
            let place = if versions.len() == 1 {
                own.clone()
            } else {
                own.join(format!("version-{number}"))
            };
            let archive = row.path_of(out, file);
            tar::Archive::new(File::open(&archive).in_file(&archive)?)
                .unpack(&place)
                .in_file(&archive)?;
        }
    }
    if !without_sources.is_empty() {
        log::warn!("Joust has no sources to export for {}", without_sources.join(", "));
    }
    Ok(())
}
