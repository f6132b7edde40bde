//! Puts a site into a folder that may hold an older one, and files of the user's own.
//!
//! A page starts with a mark that names its place in the site. Only a file with the mark of its own
//! place is ever replaced or deleted, so even a renamed copy of a page is safe.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use crate::support::files::{self, FileError, InFile};

pub const ENTRIES: &str = "entries";
pub const REPLAYS: &str = "replays";

/// Pages by their paths within the site.
pub type Pages = BTreeMap<String, String>;

/// Writes the pages, and deletes those of an older site that are not among them.
pub fn publish(folder: &Path, pages: &Pages) -> Result<(), FileError> {
    for place in pages.keys() {
        let path = folder.join(place);
        if path.symlink_metadata().is_ok() && !is_page(folder, place) {
            let cause = "this is not a page that Joust wrote; move it, or choose another folder";
            return Err(FileError::new(&path, cause));
        }
    }
    for part in [ENTRIES, REPLAYS] {
        files::make_folder(&folder.join(part))?;
    }
    for (place, html) in pages {
        files::write(&folder.join(place), mark(place) + html)?;
    }
    for part in [ENTRIES, REPLAYS] {
        let path = folder.join(part);
        for file in fs::read_dir(&path).in_file(&path)? {
            let file = file.in_file(&path)?;
            let place = format!("{part}/{}", file.file_name().display());
            if !pages.contains_key(&place) && is_page(folder, &place) {
                fs::remove_file(file.path()).in_file(&file.path())?;
            }
        }
    }
    Ok(())
}

fn mark(place: &str) -> String {
    format!("<!-- Joust site page: {place} -->\n")
}

fn is_page(folder: &Path, place: &str) -> bool {
    let (path, mark) = (folder.join(place), mark(place));
    let mut start = vec![0; mark.len()];
    path.symlink_metadata().is_ok_and(|found| found.is_file())
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == mark.as_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pages(places: &[&str]) -> Pages {
        places.iter().map(|&place| (place.to_owned(), "page".to_owned())).collect()
    }

    #[test]
    fn only_stale_pages_are_deleted() {
        let folder = tempfile::tempdir().unwrap();
        let at = |place: &str| folder.path().join(place);
        publish(folder.path(), &pages(&["entries/a.html", "entries/b.html"])).unwrap();
        fs::copy(at("entries/b.html"), at("entries/copy.html")).unwrap();
        fs::write(at("replays/notes.html"), "mine").unwrap();
        publish(folder.path(), &pages(&["entries/a.html"])).unwrap();
        assert!(!at("entries/b.html").exists());
        for kept in ["entries/a.html", "entries/copy.html", "replays/notes.html"] {
            assert!(at(kept).exists(), "{kept}");
        }
    }

    #[test]
    fn a_file_in_the_way_stops_all_writing() {
        let folder = tempfile::tempdir().unwrap();
        let index = folder.path().join("index.html");
        fs::write(&index, "mine").unwrap();
        let error = publish(folder.path(), &pages(&["entries/a.html", "index.html"])).unwrap_err();
        assert!(error.to_string().contains("index.html: this is not a page"), "{error}");
        assert_eq!(fs::read_to_string(index).unwrap(), "mine");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
