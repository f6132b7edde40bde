//! Finds paths in messages, and cuts off the folders of people's machines.

use crate::support::text::Label;

const SEPARATORS: [char; 2] = ['/', '\\'];
const BEFORE_A_PLACE: &str = "panicked at ";

/// The endings by which `maps/big.txt` differs from `score/self.charge`.
const EXTENSIONS: [&str; 20] = [
    "bin", "c", "cc", "class", "cpp", "csv", "cxx", "dat", "git", "h", "hpp", "jar", "java",
    "json", "log", "rs", "so", "toml", "txt", "zip",
];

/// A message with each path cut down to its file name.
///
/// Folder names can hold spaces, so a cut runs to the last separator of its clause. That may take
/// the words between two paths with it.
pub fn without_folders(message: &str) -> Label {
    let clauses = message.split_inclusive(": ").map(|clause| {
        match (path_start(clause), clause.rfind(SEPARATORS)) {
            // The message was too long, so what looks like a file's name may be half a folder's.
            (Some(start), Some(_)) if clause.ends_with('…') => format!("{}…", &clause[..start]),
            (Some(start), Some(last)) => format!("{}…{}", &clause[..start], &clause[last..]),
            _ => clause.to_owned(),
        }
    });
    Label::new(&clauses.collect::<String>())
}

fn path_start(clause: &str) -> Option<usize> {
    if let Some(at) = clause.find(BEFORE_A_PLACE)
        && clause[at..].contains(SEPARATORS)
    {
        return Some(at + BEFORE_A_PLACE.len());
    }
    let (mut at, mut first_with_separator) = (0, None);
    for word in clause.split_inclusive([' ', '"', '\'', '`', '(', '[', '=']) {
        if is_rooted(word) {
            return Some(at);
        }
        if word.contains(SEPARATORS) {
            let start = *first_with_separator.get_or_insert(at);
            if ends_in_a_file(word) {
                return Some(start);
            }
        }
        if word.ends_with(", ") {
            first_with_separator = None;
        }
        at += word.len();
    }
    None
}

fn is_rooted(word: &str) -> bool {
    let Some((before, after)) = word.split_once(SEPARATORS) else { return false };
    let is_root =
        matches!(before, "" | "." | "..") || before.starts_with('~') || before.ends_with(':');
    is_root && after.contains(char::is_alphabetic)
}

fn ends_in_a_file(word: &str) -> bool {
    let name = word.rsplit(SEPARATORS).next().unwrap_or_default();
    name.split('.').skip(1).any(|ending| {
        let letters = ending.split(|c: char| !c.is_alphanumeric() && c != '_').next();
        letters.is_some_and(|letters| EXTENSIONS.contains(&letters))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_keep_only_their_file_names() {
        for (message, public) in [
            ("panicked at /home/a/src/lib.rs:7:1: oh", "panicked at …/lib.rs:7:1: oh"),
            ("panicked at a b/cs (2)/é.rs:7:1: oh", "panicked at …/é.rs:7:1: oh"),
            ("panicked at home/a/cours…", "panicked at …"),
            (r#"at C:\Users\a\x.rs:1: no "~/a/map""#, r#"at …\x.rs:1: no "…/map""#),
            ("it does not load (/srv/a, b/libx.so: bad)", "it does not load (…/libx.so: bad)"),
            ("it depends on ../a/libm.so, which", "it depends on …/libm.so, which"),
            ("gems/turn fell, see cs/a b/map.txt", "gems/turn fell, see …/map.txt"),
            ("HOME=/home/a/x", "HOME=…/x"),
            ("no https://example.edu/a/b", "no …/b"),
        ] {
            assert_eq!(&*without_folders(message), public);
        }
    }

    #[test]
    fn other_slashes_stay() {
        for message in [
            "only 3/4 of <b>a</b> fit: 1 / 0",
            "gems/turn fell, so score/charge is NaN",
            "panicked at lib.rs:7:1: won/drawn/lost and self.score/self.charge, n/a, 1 /2",
        ] {
            assert_eq!(&*without_folders(message), message);
        }
    }
}
