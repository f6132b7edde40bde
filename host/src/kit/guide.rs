//! What an author is told about a new entry.

use std::env::consts::DLL_EXTENSION;
use std::fmt;
use std::path::Path;

use serde::Serialize;

use super::{Kit, Template};
use crate::os;
use crate::support::text;

/// Where a new entry is, and the commands to type next.
#[derive(Debug, Serialize)]
pub struct Guide {
    /// Its name, which is also the id of its library.
    entry: String,
    /// The file to edit.
    source: String,
    /// The library that its own build makes.
    library: String,
    /// Lines for a shell, in order.
    next: Vec<String>,
}

impl Guide {
    pub(super) fn of(kit: &Kit) -> Self {
        let Kit { game, language, folder, name } = kit;
        let (build, test, library) = match language {
            Template::Rust => (
                "cargo build --release",
                // In the same profile, the dependencies are built only once.
                "cargo test --release",
                format!("target/release/lib{name}.{DLL_EXTENSION}"),
            ),
            Template::C | Template::Cpp => ("make", "make test", format!("lib{name}.so")),
            Template::Java => ("mvn package", "mvn test", format!("target/{name}.jar")),
        };
        let flag = if os::WHY_UNCONFINABLE.is_some() { " --unconfined" } else { "" };
        let in_folder = |file: &str| folder.join(file).to_string_lossy().into_owned();
        // `cd` would take such a name for an option.
        let dashed = folder.as_os_str().as_encoded_bytes().starts_with(b"-");
        let place = Path::new(if dashed { "." } else { "" }).join(folder);
        Self {
            entry: name.clone(),
            source: in_folder(super::templates::source(kit)),
            library: in_folder(&library),
            next: vec![
                format!("cd {}", text::shell_word(place.as_os_str().as_encoded_bytes())),
                format!("joust check {game} .{flag}"),
                format!("joust match {game} . random --games 10{flag}"),
                build.into(),
                test.into(),
            ],
        }
    }
}

impl fmt::Display for Guide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let source = text::printable(&self.source);
        writeln!(f, "Wrote the entry {}. Its strategy is in {source}. Next:\n", self.entry)?;
        self.next.iter().try_for_each(|line| writeln!(f, "  {}", text::printable(line)))
    }
}
