//! A new entry or game in Rust, with its own copy of the API.
//!
//! No file in `template` is called `Cargo.toml`, since Cargo would leave that folder out of the package.

use std::env::consts::{DLL_EXTENSION, DLL_PREFIX};
use std::path::Path;

use joust_plugin_api::sources;

use super::crates::{API_MANIFEST, LOCK_FILE};
use super::workspace;
use crate::build::template::{NAME, file};
use crate::build::{NewProject, Template};
use crate::games::loaded::NEW_GAME_IN_RUST;
use crate::model::GameRef;
use crate::support::NOTES;

pub const TEMPLATE: Template = Template {
    names: &["rust"],
    title: "Rust",
    help: "Rust, with a Cargo.toml",
    project,
    game: Some(|| cargo_project(NEW_GAME_IN_RUST, JSON_CRATES)),
    settle_in: stay_out_of_workspaces,
    allows_entry_beside: false,
    has_simulator: false,
};

/// The entry's own part of its lock file.
const LOCKED_ENTRY: &str = r#"
[[package]]
name = "{{name}}"
version = "0.1.0"
dependencies = [
 "joust-plugin-api",
{{crates}}]
"#;

/// What a course's own game and its entries also depend on, as a manifest and a lock file say it.
const JSON_CRATES: [&str; 2] = [
    "serde = { version = \"1\", features = [\"derive\"] }\nserde_json = \"1\"\n",
    " \"serde\",\n \"serde_json\",\n",
];

fn project(game: GameRef) -> Option<NewProject> {
    let crates = if game.plugin().is_some() { JSON_CRATES } else { [""; 2] };
    Some(cargo_project(game.starter.as_ref()?.rust, crates))
}

fn cargo_project(source: &str, [listed, locked]: [&str; 2]) -> NewProject {
    let own = [
        ("Cargo.toml", &*include_str!("template/entry.toml").replace("{{crates}}\n", listed)),
        ("Cargo.lock", &format!("{LOCK_FILE}{LOCKED_ENTRY}").replace("{{crates}}", locked)),
        (".gitignore", "/target\n"),
        ("joust-plugin-api/Cargo.toml", API_MANIFEST),
        ("joust-plugin-api/rustfmt.toml", "disable_all_formatting = true\n"),
    ];
    let own = own.map(|(path, text)| file(path, text.replace("{{version}}", sources::VERSION)));
    let api = sources::FILES.iter();
    let api = api.map(|&(path, text)| file(format!("joust-plugin-api/src/{path}"), text));
    NewProject {
        strategy: file("src/lib.rs", source),
        others: own.into_iter().chain(api).collect(),
        artifact: format!("target/release/{DLL_PREFIX}{NAME}.{DLL_EXTENSION}"),
        // In the same profile, the dependencies are built only once.
        commands: &["cargo build --release", "cargo test --release"],
    }
}

fn stay_out_of_workspaces(folder: &Path) {
    match workspace::stay_out(folder) {
        Ok(manifests) => {
            for manifest in manifests {
                log::info!(
                    target: NOTES,
                    "added the entry to `exclude` in {}, since an entry is a workspace of its own",
                    manifest.display()
                );
            }
        }
        Err(error) => {
            log::warn!("{error}; add the entry's folder to its `exclude` list yourself");
        }
    }
}
