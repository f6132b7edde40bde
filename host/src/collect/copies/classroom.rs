//! The starter that GitHub Classroom has put into the class's repositories, as their first commit.

use std::collections::BTreeMap;
use std::path::Path;

use crate::collect::error::{CollectError, if_possible};
use crate::collect::folder::Folder;
use crate::collect::git::Git;
use crate::collect::options::CollectOptions;
use crate::collect::repository::Repository;
use crate::collect::tree::Tree;
use crate::entry::manifest::Row;

const COMMITTER: &str = "github-classroom[bot]";

/// The files of each different such commit, which are written into `scratch`.
///
/// A student can forge one, and so hide a copy. Changing one move does that more easily.
pub(super) fn starters(
    rows: &[Row],
    options: &CollectOptions,
    scratch: &Path,
) -> Result<Vec<Tree>, CollectError> {
    let mut trees = BTreeMap::new();
    for row in rows {
        let Some(tip) = &row.commit else { continue };
        let folder = Folder::repository_in(&options.out, &row.entry);
        let git = Git { folder, scratch, time_limit: options.fetch_limit };
        let repository = Repository::open(git, tip)?;
        let roots = if_possible(repository.roots_by(COMMITTER, tip))?.unwrap_or_default();
        // One for each student is enough, and bounds the work that one can cause.
        if let Some((root, files)) = roots.last().filter(|(_, files)| !trees.contains_key(files)) {
            trees.extend(if_possible(repository.export(root))?.map(|tree| (files.clone(), tree)));
        }
    }
    Ok(trees.into_values().collect())
}
