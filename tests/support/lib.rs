//! What the tests and benchmarks share: the built binary and libraries, and folders to run them in.
#![expect(clippy::unwrap_used, clippy::missing_panics_doc, reason = "a panic is how a test fails")]

mod artifacts;
pub mod bouts;
mod fixtures;
mod folders;
pub mod gradescope;
pub mod manual;
pub mod repositories;
mod scratch;
pub mod tutorial;
mod workstation;

use std::path::{Path, PathBuf};

pub use artifacts::{binary, library};
pub use fixtures::assert_holds;
pub use folders::{assert_hides, files_in};
pub use scratch::{Ran, Scratch, shared_builds};
use serde_json::Value;
pub use workstation::{Workstation, sharing_dependencies};

/// The settings of a course file that make a night quick.
pub const QUICK_COURSE: &str = "
[grades]
games = 2
seed = 1
pass_rate = [0, 0, 0, 100]
points = [1, 2, 3, 4]
[competition]
rounds = 1
sizes = [10]
seed = 1
";

/// The root of the repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// A file in `tests/data`.
pub fn data(name: &str) -> PathBuf {
    root().join("tests/data").join(name)
}

/// Each line of `text` as JSON.
pub fn json_lines(text: &str) -> Vec<Value> {
    let parse = |line| serde_json::from_str(line).unwrap_or_else(|error| panic!("{error}: {line}"));
    text.lines().map(parse).collect()
}

/// One field of each of `rows`, as an array.
pub fn column(rows: &Value, field: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

/// A line of a run's log, from all that comes before its checksum.
pub fn log_line(fields: &[u8]) -> Vec<u8> {
    [fields, format!(",\"crc\":\"{:08x}\"}}\n", crc32fast::hash(fields)).as_bytes()].concat()
}

/// `text` in UTF-16, with the byte order of `unit`.
pub fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

/// The 25 cells at the end of each game of Three Musketeers that two entries play from the openings of seed 0.
pub fn final_boards(scratch: &Scratch, entries: &str, games: usize) -> Vec<String> {
    let flags = format!("--openings --seed 0 --games {games} --save end.json");
    scratch.joust(&format!("match musketeers {entries} {flags}")).exits(0);
    let cells = |game| {
        let end = scratch.json(&format!("replay end-{game}.json"));
        end["board"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect()
    };
    (0..games).map(cells).collect()
}
