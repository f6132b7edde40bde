//! A name that Cargo, Make and a shell all take as it is.

use std::path::{self, Path};

use crate::support::files::{FileError, InFile};

const LONGEST: usize = 48;

/// Crates that an entry is built with, and words that cannot name one.
const TAKEN: [&str; 10] = [
    "alloc",
    "core",
    "crate",
    "joust_plugin_api",
    "proc_macro",
    "rand",
    "self",
    "std",
    "super",
    "test",
];

/// The name of the entry in `folder`.
pub fn of_folder(folder: &Path) -> Result<String, FileError> {
    // Only the file system knows what `.` and `..` are called.
    let named = match folder.file_name() {
        Some(_) => path::absolute(folder),
        None => dunce::canonicalize(folder),
    };
    Ok(identifier(&named.in_file(folder)?.file_name().unwrap_or_default().to_string_lossy()))
}

fn identifier(text: &str) -> String {
    let words: Vec<_> =
        text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let mut name = words.join("_").to_ascii_lowercase();
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) || TAKEN.contains(&name.as_str()) {
        name.insert_str(0, "entry_");
    }
    name.truncate(LONGEST);
    name.trim_end_matches('_').into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_folder_gives_a_crate_name() {
        let long = "x".repeat(200);
        for (folder, name) in [
            ("digger", "digger"),
            ("work/My  Entry (2)/", "my_entry_2"),
            ("deep-digger.v2", "deep_digger_v2"),
            ("$(rm \"x\")", "rm_x"),
            ("2048", "entry_2048"),
            ("std", "entry_std"),
            ("joust-plugin-api", "entry_joust_plugin_api"),
            ("鉱夫", "entry"),
            ("/", "entry"),
            (&long, &long[..LONGEST]),
        ] {
            assert_eq!(of_folder(Path::new(folder)).unwrap(), name);
        }
    }
}
