//! Puts a site into a folder that may hold an older one, and files of the user's own.
//!
//! A page starts with a mark that names its place in the site. Only a file with the mark of its own
//! place is ever replaced or deleted, so even a renamed copy of a page is safe.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::files::{self, FileError, InFile, is_draft};

const MARK_START: &str = "<!-- Joust site page: ";
const MARK_END: &str = " -->\n";
const LONGEST_MARK: usize = 256;

/// The place of a site's first page.
pub const INDEX: &str = "index.html";

/// Pages by their paths within the site.
pub type Pages = BTreeMap<String, String>;

/// Writes the pages, and deletes those of an older site from the subfolders in `parts`. It gives the
/// files that stay although they are in a part, or are copies of pages.
pub fn publish(folder: &Path, pages: &Pages, parts: &[&str]) -> Result<Vec<PathBuf>, FileError> {
    check_free(folder, pages.keys())?;
    for part in parts {
        files::make_folder(&folder.join(part))?;
    }
    for (place, html) in pages {
        write(folder, place, html)?;
    }
    let mut others = Vec::new();
    for part in parts.iter().map(|part| format!("{part}/")).chain([String::new()]) {
        for name in names_in(&folder.join(&part))? {
            let place = format!("{part}{}", name.display());
            if pages.contains_key(&place) {
                continue;
            }
            let path = folder.join(&part).join(name);
            if is_draft(&path) || (!part.is_empty() && is_page(folder, &place)) {
                fs::remove_file(&path).in_file(&path)?;
            } else if !part.is_empty() || is_site_page(&path) {
                others.push(path);
            }
        }
    }
    Ok(others)
}

/// Fails if a file of the user's is in one of these places.
pub fn check_free<'a>(
    folder: &Path,
    places: impl IntoIterator<Item = &'a String>,
) -> Result<(), FileError> {
    for place in places {
        let path = folder.join(place);
        if path.symlink_metadata().is_ok() && !is_page(folder, place) {
            let cause = "this is not a page that Joust wrote; move it, or choose another folder";
            return Err(FileError::new(&path, cause));
        }
    }
    Ok(())
}

/// Fails if the folder has a first page of the user's own, so that no site can be put there.
pub fn check_room_for_site(folder: &Path) -> Result<(), FileError> {
    check_free(folder, [&INDEX.into()])
}

/// The folder of the site that a path is in, if it is in one.
pub fn site_around(path: &Path) -> Option<PathBuf> {
    files::resolved(path).ancestors().find(|folder| is_page(folder, INDEX)).map(Into::into)
}

/// Whether Joust wrote the file as a page of a site.
pub fn is_site_page(path: &Path) -> bool {
    starts_with(path, MARK_START)
}

/// The place that a page was written for, wherever it is now.
pub fn place_of(path: &Path) -> Option<String> {
    let start = files::start_of(path, LONGEST_MARK);
    Some(start.strip_prefix(MARK_START)?.split_once(MARK_END)?.0.into())
}

/// The page that is in this place, as it was given to [`write`].
pub fn read(folder: &Path, place: &str) -> Option<String> {
    let mut page =
        is_page(folder, place).then(|| fs::read_to_string(folder.join(place)).ok())??;
    page.starts_with(&mark(place)).then(|| page.split_off(mark(place).len()))
}

/// Writes one page into a place that is [free](check_free), unless it is there already. So what
/// copies a site to its server finds only what has changed.
pub fn write(folder: &Path, place: &str, html: &str) -> Result<(), FileError> {
    if read(folder, place).is_some_and(|old| old == html) {
        return Ok(());
    }
    let path = folder.join(place);
    files::make_folder(path.parent().unwrap_or(folder))?;
    files::write(&path, mark(place) + html)
}

/// Deletes the pages in a subfolder whose places are not among `kept`, and any draft.
pub fn remove_stale(folder: &Path, part: &str, kept: &[String]) -> Result<(), FileError> {
    let kept: BTreeSet<_> = kept.iter().collect();
    // The first page goes last, since it keeps a server from listing the others.
    let mut names = names_in(&folder.join(part))?;
    names.sort_by_key(|name| name.as_os_str() == INDEX);
    for place in names.iter().map(|name| format!("{part}/{}", name.display())) {
        let path = folder.join(&place);
        if is_draft(&path) || (!kept.contains(&place) && is_page(folder, &place)) {
            fs::remove_file(&path).in_file(&path)?;
        }
    }
    Ok(())
}

/// Deletes the page called `name` from each subfolder, unless its place is among `kept`, and any draft.
pub fn remove_others(folder: &Path, name: &str, kept: &BTreeSet<&String>) -> Result<(), FileError> {
    files::make_folder(folder)?;
    for part in names_in(folder)? {
        let inside = names_in(&folder.join(&part)).unwrap_or_default();
        for path in inside.iter().map(|file| folder.join(&part).join(file)) {
            if is_draft(&path) {
                fs::remove_file(&path).in_file(&path)?;
            }
        }
        let place = format!("{}/{name}", part.display());
        if !kept.contains(&place) && is_page(folder, &place) {
            fs::remove_file(folder.join(&place)).in_file(&folder.join(&place))?;
            // It stays if the staff have put something else there.
            fs::remove_dir(folder.join(part)).ok();
        }
    }
    Ok(())
}

fn names_in(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let listing = fs::read_dir(folder).in_file(folder)?;
    listing.map(|file| Ok(file.in_file(folder)?.file_name().into())).collect()
}

fn mark(place: &str) -> String {
    format!("{MARK_START}{place}{MARK_END}")
}

fn is_page(folder: &Path, place: &str) -> bool {
    starts_with(&folder.join(place), &mark(place))
}

fn starts_with(path: &Path, text: &str) -> bool {
    !path.is_symlink() && files::start_of(path, text.len()) == text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pages(places: &[&str]) -> Pages {
        places.iter().map(|&place| (place.to_owned(), "page".to_owned())).collect()
    }

    const PARTS: &[&str] = &["entries", "replays"];

    #[test]
    fn only_stale_pages_are_deleted() {
        let folder = tempfile::tempdir().unwrap();
        let at = |place: &str| folder.path().join(place);
        publish(folder.path(), &pages(&["entries/a.html", "entries/b.html"]), PARTS).unwrap();
        fs::copy(at("entries/b.html"), at("entries/copy.html")).unwrap();
        fs::write(at("replays/notes.html"), "mine").unwrap();
        fs::write(at(".joust-draft-Ab12Cd"), "").unwrap();
        let others = publish(folder.path(), &pages(&["entries/a.html"]), PARTS).unwrap();
        assert_eq!(others, [at("entries/copy.html"), at("replays/notes.html")]);
        assert!(!at("entries/b.html").exists() && !at(".joust-draft-Ab12Cd").exists());
        for kept in ["entries/a.html", "entries/copy.html", "replays/notes.html"] {
            assert!(at(kept).exists(), "{kept}");
        }
    }

    #[test]
    fn a_file_in_the_way_stops_all_writing() {
        let folder = tempfile::tempdir().unwrap();
        let index = folder.path().join("index.html");
        fs::write(&index, "mine").unwrap();
        let error =
            publish(folder.path(), &pages(&["entries/a.html", "index.html"]), PARTS).unwrap_err();
        assert!(error.to_string().contains("index.html: this is not a page"), "{error}");
        assert_eq!(fs::read_to_string(index).unwrap(), "mine");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
