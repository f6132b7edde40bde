//! Copies of the students' feedback inside a site, each under a name that only its student is told.

use std::path::Path;

use super::folder::{self, INDEX};
use crate::entry::manifest;
use crate::model::EntryId;
use crate::support::files::FileError;

const FOLDER: &str = "private";

/// The place of the page that keeps a web server from listing the others.
pub(super) const COVER: &str = "private/index.html";

const COVER_PAGE: &str = "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
    <meta name=\"robots\" content=\"noindex\">\n<title>Private</title>\n\
    <p>Open your feedback by the link that the staff sent you.</p>\n</html>\n";

/// Where in the site the page with this secret name is.
pub fn private_place(token: &str) -> String {
    format!("{FOLDER}/{token}.html")
}

/// Makes these the site's only private pages. Each is a secret name, and whose feedback it shows.
pub fn write_private_pages(
    site: &Path,
    feedback: &Path,
    pages: &[(&str, &EntryId)],
) -> Result<(), FileError> {
    if pages.is_empty() && !site.join(FOLDER).is_dir() {
        return Ok(());
    }
    let mut places: Vec<_> = pages.iter().map(|(token, _)| private_place(token)).collect();
    places.extend((!pages.is_empty()).then(|| COVER.into()));
    folder::check_free(site, &places)?;
    // First, so that no page can be listed, and no replaced link outlasts a failure.
    if !pages.is_empty() {
        folder::write(site, COVER, COVER_PAGE)?;
    }
    folder::remove_stale(site, FOLDER, &places)?;
    for ((_, entry), place) in pages.iter().zip(&places) {
        let own = format!("{}/{INDEX}", manifest::folder_name(entry));
        folder::read(feedback, &own).map_or(Ok(()), |html| folder::write(site, place, &html))?;
    }
    Ok(())
}
