//! Checks the files and folders that a course file names, before a night does any work.

use std::path::Path;

use super::file::{CourseFile, Gradebook};
use crate::gradebook;
use crate::support::files::{self, FileError};

/// What a night writes in `out`, apart from the site and the feedback.
const STORED: [&str; 6] =
    ["class", "grades", "results", "grades.csv", "standings.csv", super::ledger::FILE_NAME];

impl CourseFile {
    /// Fails if a night would publish what is private, destroy what it reads or collect what it writes.
    pub(super) fn check_places(&self, site: &String, feedback: &String) -> Result<(), String> {
        let books = || self.gradebooks.iter().flat_map(|book| [&book.file, &book.out]);
        let (roster, sources) = (&self.class.roster, &self.class.sources.0);
        for private in [&self.out, feedback].into_iter().chain(roster).chain(books()) {
            if is_inside(private, site) {
                return Err(format!("{private} is private, and would be published with the site"));
            }
        }
        let stored = STORED.map(|name| self.inside(name));
        for own in books().chain(roster).chain(sources).chain(&self.limits.crates) {
            if let Some(place) = stored.iter().find(|place| is_inside(own, place)) {
                return Err(format!("{own} is in the way of {place}, which Joust writes; move it"));
            }
        }
        for source in sources {
            let mut written = stored.iter().chain([site, feedback]);
            if let Some(place) = written.find(|place| is_inside(place, source)) {
                return Err(format!(
                    "sources: {source} holds {place}, which Joust writes; give the submissions a folder of their own"
                ));
            }
        }
        self.gradebooks.iter().try_for_each(|book| self.check_out_of(book))
    }

    fn check_out_of(&self, book: &Gradebook) -> Result<(), String> {
        let is_out = |path: &Path| files::are_one_file(path, book.out.as_ref());
        if self.gradebooks.iter().filter(|other| is_out(other.out.as_ref())).count() > 1 {
            return Err(format!(
                "two gradebooks are written to {}; to fill two columns, make the first one's out the second one's file",
                book.out
            ));
        }
        let earlier = self.gradebooks.iter().take_while(|other| other.out != book.out);
        let books = earlier.chain([book]).map(|book| &book.file);
        let inputs = books.chain(&self.class.roster).chain(&self.class.sources.0);
        if inputs.map(Path::new).chain([&*self.path]).any(is_out) {
            return Err(format!("a gradebook would be written over {}, which is read", book.out));
        }
        Ok(())
    }

    /// Fails if a gradebook cannot be read, lacks its column, or cannot be written.
    pub fn check_gradebooks(&self) -> Result<(), FileError> {
        for book in &self.gradebooks {
            let is_made =
                |other: &Gradebook| files::are_one_file(other.out.as_ref(), book.file.as_ref());
            let file = Path::new(&book.file);
            // A pipe can be read only once.
            let is_pipe = file.exists() && !file.is_file() && !file.is_dir();
            if !is_pipe && !self.gradebooks.iter().any(is_made) {
                gradebook::check(file, &book.column, book.key.as_deref())?;
            }
            // The folders in `out` may not be there yet.
            if !is_inside(&book.out, &self.out) {
                files::check_writable(book.out.as_ref())?;
            }
        }
        Ok(())
    }
}

fn is_inside(path: &str, folder: &str) -> bool {
    files::is_inside(path.as_ref(), folder.as_ref())
}
