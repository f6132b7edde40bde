//! Ids as file names. An id may be any text, and links and scripts rely on these names, so they
//! never change.

use std::path::PathBuf;

use super::digest::Digest;

const LONGEST_PAGE_STEM: usize = 40;
const LONGEST_FOLDER_NAME: usize = 200;

/// The name of the web page for `id`, which differs from any other id's even where case is ignored.
pub fn page(id: &str) -> String {
    let is_safe = |c: &char| matches!(c, 'a'..='z' | '0'..='9' | '_' | '-');
    let stem: String = id.to_lowercase().chars().filter(is_safe).take(LONGEST_PAGE_STEM).collect();
    // A server would show a page named `index` in place of its folder.
    if stem == id && !matches!(id, "" | "index") {
        return format!("{stem}.html");
    }
    format!("{stem}~{}.html", Digest::of([id]).hex(16))
}

/// `id` as a path that can be made, and that stays inside its folder: `...so` has the id `..`.
/// `legal` makes a name one that the system allows.
pub fn folder(id: &str, legal: impl Fn(&str) -> String) -> PathBuf {
    let safe = |part: &str| {
        let start = legal(&part[..part.floor_char_boundary(LONGEST_FOLDER_NAME)]);
        if start == part && !matches!(part, "" | "." | "..") {
            return start;
        }
        format!("{start}-{:08x}", crc32fast::hash(part.as_bytes()))
    };
    id.split('/').map(safe).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::path::Path;

    use super::*;

    #[test]
    fn any_id_gets_a_safe_page_of_its_own() {
        assert_eq!(page("s01_2"), "s01_2.html");
        let long = "x".repeat(400);
        let ids = ["a", "A", "a/", "../a", ".", "", "é", "è", "a?#%", "index", &long, &long[1..]];
        let names: HashSet<_> = ids.map(page).into();
        assert_eq!(names.len(), ids.len());
        for name in names {
            let stem = name.strip_suffix(".html").unwrap();
            assert!((1..60).contains(&stem.len()), "{name}");
            assert!(stem.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '~')), "{name}");
        }
    }

    #[test]
    fn a_folder_is_its_id_unless_that_would_lead_outside() {
        assert_eq!(folder("s01/Digger", str::to_owned), Path::new("s01/Digger"));
        assert_eq!(folder("../a", str::to_owned), Path::new("..-9608161c/a"));
    }
}
