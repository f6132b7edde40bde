//! The files of a new entry, from `templates` and the game's own `starter`.
//!
//! No template is called `Cargo.toml`, since Cargo would leave its folder out of the package.

use joust_plugin_api::sources;

use super::{Kit, Template, java};
use crate::entry::build::{API_MANIFEST, HEADERS, LOCK_FILE};

/// The entry's own part of its lock file.
const LOCKED_ENTRY: &str = r#"
[[package]]
name = "{{name}}"
version = "0.1.0"
dependencies = [
 "joust-plugin-api",
]
"#;

/// The file that holds the strategy.
pub fn source(kit: &Kit) -> &'static str {
    match kit.language {
        Template::Rust => "src/lib.rs",
        Template::C => "entry.c",
        Template::Cpp => "entry.cpp",
        Template::Java => java::source(kit),
    }
}

/// Each file's path in the entry's folder, with its text.
pub fn files(kit: &Kit) -> Vec<(String, String)> {
    let lock_file = format!("{LOCK_FILE}{LOCKED_ENTRY}");
    let (templates, api): (&[_], &[_]) = match (kit.language, &kit.game.starter) {
        (Template::Rust, Some(starter)) => (
            &[
                (source(kit), starter.rust),
                ("Cargo.toml", include_str!("templates/rust/entry.toml")),
                ("Cargo.lock", &lock_file),
                (".gitignore", "/target\n"),
                ("joust-plugin-api/Cargo.toml", API_MANIFEST),
                ("joust-plugin-api/rustfmt.toml", "disable_all_formatting = true\n"),
            ],
            sources::FILES,
        ),
        (Template::C | Template::Cpp, Some(starter)) => (
            &[
                (source(kit), starter.c),
                ("test.c", starter.c_test),
                ("Makefile", include_str!("templates/c/Makefile")),
                (".gitignore", "/build\n*.so\n"),
                HEADERS[0],
                HEADERS[1],
            ],
            &[],
        ),
        (Template::Java, _) | (_, None) => return java::files(kit),
    };
    let filled = templates.iter().map(|&(path, text)| {
        let text = text.replace("{{name}}", &kit.name).replace("{{version}}", sources::VERSION);
        (path.into(), text)
    });
    let copied =
        api.iter().map(|&(path, text)| (format!("joust-plugin-api/src/{path}"), text.into()));
    filled.chain(copied).collect()
}
