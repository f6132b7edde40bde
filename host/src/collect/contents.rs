//! Finds what in a submission is the entry.

use std::path::{Path, PathBuf};

use super::error::{Flaw, Trouble};
use super::item::Item;
use super::tree::{MOST_NESTED_ZIPS, Tree, is_clutter, label};
use crate::entry::{self, build};
use crate::support::files::has_extension;

/// The ready file to play, or `None` where the builder is to judge. Source comes first, since a
/// library beside it is often stale, or built for a laptop. Zips are opened until there is either.
/// `project` is the folder or file that staff have named, and the answer is then the path to build.
pub(super) fn ready_file(
    tree: &mut Tree,
    project: Option<&str>,
) -> Result<Option<PathBuf>, Trouble> {
    if let Some(project) = project {
        return Ok(Some(tree.root().join(project)));
    }
    for depth in 0.. {
        if build::holds_project(tree.root()) {
            break;
        }
        let mut ready: Vec<_> = tree
            .files()
            .filter(|path| entry::is_library_name(path) || build::is_jar(path))
            .collect();
        if ready.iter().any(|path| has_extension(path, &["so"])) {
            ready.retain(|path| has_extension(path, &["so"]));
        }
        match ready[..] {
            [] => {}
            [only] => return Ok(Some(tree.root().join(only))),
            [one, other, ..] => return Err(Flaw::SeveralEntries(label(one), label(other)).into()),
        }
        let zips: Vec<_> =
            tree.files().filter(|path| has_extension(path, &["zip"])).map(Path::to_owned).collect();
        if zips.is_empty() {
            break;
        }
        if depth == MOST_NESTED_ZIPS {
            return Err(Flaw::NestedZips.into());
        }
        for path in &zips {
            let zip = Item::untrusted_zip(tree.take(path)?, &label(path))?;
            // A zip that is all there is takes the submission's place, so that nothing lies deeper.
            let is_alone = zips.len() == 1 && tree.files().next().is_none();
            zip.copy(tree, if is_alone { Path::new("") } else { path }, is_clutter)?;
        }
    }
    Ok(None)
}
