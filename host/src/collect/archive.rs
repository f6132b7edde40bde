//! Unpacks an archive that is in a submission.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use flate2::read::MultiGzDecoder;
use tar::EntryType;

use super::error::{Attempt, SubmissionError};
use super::item::Item;
use super::limits::LARGEST_SUBMISSION;
use super::tree::{Tree, label};
use crate::support::clutter::is_clutter;

/// How an archive is packed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Packing {
    Zip,
    Tar,
    TarGz,
    /// In a way that Joust does not unpack.
    Other,
}

const ENDINGS: [(&str, Packing); 9] = [
    (".zip", Packing::Zip),
    (".tar", Packing::Tar),
    (".tar.gz", Packing::TarGz),
    (".tgz", Packing::TarGz),
    (".7z", Packing::Other),
    (".rar", Packing::Other),
    (".tar.bz2", Packing::Other),
    (".tar.xz", Packing::Other),
    (".tar.zst", Packing::Other),
];

/// An archive's name without its ending, and how it is packed.
pub(super) fn split_name(name: &str) -> Option<(&str, Packing)> {
    ENDINGS.iter().find_map(|&(ending, packing)| {
        let (stem, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        end.eq_ignore_ascii_case(ending).then_some((stem, packing))
    })
}

pub(super) fn packing(path: &Path) -> Option<Packing> {
    split_name(&path.to_string_lossy()).map(|(_, packing)| packing)
}

/// Unpacks `file`, which was at `path` in a submission, to the path `to` in `tree`.
pub(super) fn unpack(file: File, path: &Path, tree: &mut Tree, to: &Path) -> Attempt<()> {
    match packing(path) {
        Some(Packing::Zip) => {
            Item::untrusted_zip(file, &label(path))?.extract(tree, to, is_clutter)
        }
        Some(Packing::Tar) => untar(BufReader::new(file), path, tree, to),
        Some(Packing::TarGz) => untar(MultiGzDecoder::new(file), path, tree, to),
        Some(Packing::Other) | None => Err(SubmissionError::OtherArchive(label(path)).into()),
    }
}

fn untar(stream: impl Read, path: &Path, tree: &mut Tree, to: &Path) -> Attempt<()> {
    // Unlike a zip's, the members that are left out must be inflated too.
    let mut archive = tar::Archive::new(stream.take(LARGEST_SUBMISSION));
    let copied = copy_members(&mut archive, path, tree, to);
    let mut rest = archive.into_inner();
    // The checksum comes last.
    let checked = copied.and_then(|()| {
        Ok(io::copy(&mut rest, &mut io::sink())
            .map_err(|why| SubmissionError::reading(&label(path), &why))?)
    });
    if rest.limit() == 0 { Err(SubmissionError::TooLarge.into()) } else { checked.map(drop) }
}

fn copy_members(
    archive: &mut tar::Archive<impl Read>,
    path: &Path,
    tree: &mut Tree,
    to: &Path,
) -> Attempt<()> {
    let damaged = |why| SubmissionError::reading(&label(path), &why);
    for member in archive.entries().map_err(damaged)? {
        let member = member.map_err(damaged)?;
        let name = to.join(member.path().map_err(damaged)?);
        let name: PathBuf = name.components().filter(|part| *part != Component::CurDir).collect();
        match member.header().entry_type() {
            EntryType::Directory | EntryType::XGlobalHeader => {}
            _ if is_clutter(&name) => {}
            kind if kind.is_file() => tree.add(&name, member.size(), member)?,
            _ => tree.pass_over(&name)?,
        }
    }
    Ok(())
}
