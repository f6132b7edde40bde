//! Keeps what only staff may see out of the folders that are handed on.

use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use super::folder::{self, INDEX};
use super::private_pages::COVER;
use crate::games::versioned::Format;
use crate::store::{RunLog, replay_file};
use crate::support::files::{self, FileError};

/// A folder that is handed on with all that is in it.
#[derive(Clone, Copy, Debug)]
pub enum Outlet<'a> {
    /// A site or a bracket, which anyone may read.
    Site(&'a Path),
    /// The students' feedback.
    Feedback(&'a Path),
}

impl Outlet<'_> {
    /// Fails if a private file or folder, which need not exist yet, would be in it.
    pub fn keep_out(self, private: &Path, holding: &str) -> Result<(), FileError> {
        let (Self::Site(folder) | Self::Feedback(folder)) = self;
        if files::is_inside(private, folder) { Err(self.leak(private, holding)) } else { Ok(()) }
    }

    /// Fails if a file that is in it already is of a private kind.
    pub fn check_contents(self) -> Result<(), FileError> {
        let (Self::Site(folder) | Self::Feedback(folder)) = self;
        // A server follows links. The history of a site that is kept in git is only more of the site.
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
        let found = walk.filter_entry(|item| item.file_name() != ".git").flatten();
        for path in found.filter(|item| item.file_type().is_file()).map(DirEntry::into_path) {
            if let Some(holding) = self.secret_in(&path) {
                return Err(self.leak(&path, holding));
            }
        }
        Ok(())
    }

    fn secret_in(self, path: &Path) -> Option<&'static str> {
        let is_stored = Format::name_at(path).is_some_and(|name| name != replay_file::FORMAT.name);
        if is_stored || RunLog::is_at(path) {
            Some("what Joust has stored of a class")
        } else if is_course_file(path) {
            Some("a course's settings")
        } else if matches!(self, Self::Feedback(_)) {
            // Staff may put a student's own marks beside their page.
            None
        } else if files::has_extension(path, &["csv", "tsv", "xlsx", "ods"]) {
            Some("a table, as a roster or a gradebook does")
        } else {
            let is_feedback = |place: String| {
                place != INDEX && place != COVER && Path::new(&place).ends_with(INDEX)
            };
            let is_own =
                folder::place_of(path).is_some_and(is_feedback) || path.ends_with("results.json");
            is_own.then_some("a student's private feedback")
        }
    }

    fn leak(self, private: &Path, holding: &str) -> FileError {
        let (fate, folder) = match self {
            Self::Site(folder) => ("published with the site", folder),
            Self::Feedback(folder) => ("handed out with the feedback", folder),
        };
        let folder = folder.display();
        FileError::new(
            private,
            format!("it holds {holding}, and would be {fate} in {folder}; keep them apart"),
        )
    }
}

/// Fails if a private file or folder would be written into a site that is there already.
pub fn keep_out_of_sites(private: &Path, holding: &str) -> Result<(), FileError> {
    folder::site_around(private)
        .map_or(Ok(()), |site| Err(Outlet::Site(&site).leak(private, holding)))
}

fn is_course_file(path: &Path) -> bool {
    let table = || files::read_text(path).ok()?.parse::<toml::Table>().ok();
    files::has_extension(path, &["toml"]) && table().is_some_and(|keys| keys.contains_key("game"))
}
