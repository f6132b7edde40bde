//! The zip that Gradescope unpacks to `/autograder/source`.

use std::io::{self, Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::Settings;
use super::staff::{GAME_FOLDER, Packed};
use crate::model::GameRef;

pub(super) const CRATES_FILE: &str = "crates.toml";
pub(super) const PACKAGES_FILE: &str = "packages.txt";

const SCRIPTS: [(&str, &str); 2] =
    [("setup.sh", include_str!("setup.sh")), ("run_autograder", include_str!("run_autograder.sh"))];

/// The zip's bytes. `lists` has the texts of the course's lists of further crates and packages.
pub fn archive(
    game: GameRef,
    settings: &Settings,
    program: &[u8],
    lists: [Option<&str>; 2],
    staff: &[Packed],
) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, mode, bytes: &[u8]| {
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .compression_level(Some(1))
            .unix_permissions(mode);
        zip.start_file(name, options)?;
        zip.write_all(bytes)
    };
    let game_word = match game.plugin() {
        Some(_) => format!("\"$source\"/{GAME_FOLDER}/*"),
        None => game.to_string(),
    };
    for (name, script) in SCRIPTS {
        let script = script
            .replace("@GAME@", &game_word)
            .replace("@RUST@", env!("CARGO_PKG_RUST_VERSION"))
            .replace("@BUDGET@", &settings.time_budget.to_string());
        add(name, 0o755, script.as_bytes())?;
    }
    add("autograder.json", 0o644, settings.to_json(game)?.as_bytes())?;
    for (name, list) in [CRATES_FILE, PACKAGES_FILE].into_iter().zip(lists) {
        list.map_or(Ok(()), |list| add(name, 0o644, list.as_bytes()))?;
    }
    for (name, bytes) in staff {
        add(name, 0o644, bytes)?;
    }
    add("joust", 0o755, program)?;
    Ok(zip.finish()?.into_inner())
}
