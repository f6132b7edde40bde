//! Whose feedback is in which folder, since a folder is named after a team, or after a digest of an id.

use std::path::Path;

use super::links::{email, students};
use crate::entry::manifest::{Manifest, folder_name};
use crate::report::csv::{self, Dialect};
use crate::support::files::FileError;

const COLUMNS: [&str; 5] = ["id", "name", "email", "entry", "folder"];

/// Writes a row for each student, team members too.
pub(super) fn save(path: &Path, class: &Manifest) -> Result<(), FileError> {
    let rows = students(class).map(|(member, entry)| {
        let folder = folder_name(entry);
        [Some(&*member.id), member.name.as_deref(), email(member), Some(&**entry), Some(&folder)]
            .map(|cell| csv::text(cell.unwrap_or_default()))
    });
    let rows = [COLUMNS.map(String::from)].into_iter().chain(rows).map(Vec::from);
    csv::save(path, rows.collect(), Dialect::Plain)
}
