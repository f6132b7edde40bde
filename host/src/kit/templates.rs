//! The files of a new entry, from `host/templates`.
//!
//! No template is called `Cargo.toml`, since Cargo would leave its folder out of the package.

use joust_plugin_api::sources;

use super::{Kit, Language};
use crate::games::GameName;

macro_rules! template {
    ($($part:literal),*) => { include_str!(concat!("../../templates/", $($part),*)) };
}

/// The templates that differ from game to game.
struct Starter {
    rust: &'static str,
    c: &'static str,
    c_test: &'static str,
}

macro_rules! starter {
    ($game:literal) => {
        Starter {
            rust: template!("rust/", $game, ".rs"),
            c: template!("c/", $game, ".c"),
            c_test: template!("c/", $game, "_test.c"),
        }
    };
}

/// The file that holds the strategy.
pub fn source(language: Language) -> &'static str {
    match language {
        Language::Rust => "src/lib.rs",
        Language::C => "entry.c",
    }
}

/// Each file's path in the entry's folder, with its text.
pub fn files(kit: &Kit) -> Vec<(String, String)> {
    let starter = match kit.game {
        GameName::Mineopoly => starter!("mineopoly"),
        GameName::Musketeers => starter!("musketeers"),
    };
    let (templates, api): (&[_], &[_]) = match kit.language {
        Language::Rust => (
            &[
                (source(kit.language), starter.rust),
                ("Cargo.toml", template!("rust/entry.toml")),
                (".gitignore", "/target\n"),
                ("joust-plugin-api/Cargo.toml", template!("rust/api.toml")),
                ("joust-plugin-api/rustfmt.toml", "disable_all_formatting = true\n"),
            ],
            sources::FILES,
        ),
        Language::C => (
            &[
                (source(kit.language), starter.c),
                ("test.c", starter.c_test),
                ("Makefile", template!("c/Makefile")),
                (".gitignore", "/build\n*.so\n"),
                ("joust.h", template!("c/joust.h")),
                ("joust_abi.h", template!("c/joust_abi.h")),
            ],
            &[],
        ),
    };
    let filled = templates.iter().map(|&(path, text)| {
        let text = text.replace("{{name}}", &kit.name).replace("{{version}}", sources::VERSION);
        (path.into(), text)
    });
    let copied =
        api.iter().map(|&(path, text)| (format!("joust-plugin-api/src/{path}"), text.into()));
    filled.chain(copied).collect()
}
