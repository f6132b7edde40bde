//! Misbehaving entries, made to order.

use std::collections::HashMap;
use std::process::Command;
use std::sync::LazyLock;

use crate::{Ran, Scratch, library, root};

const MARKER: &[u8] = b"JOUST-SCRIPT:?";

/// Each game's rogue library, and where its script goes.
static ROGUES: LazyLock<HashMap<&str, (Vec<u8>, usize)>> = LazyLock::new(|| {
    let load = |game| {
        let bytes = std::fs::read(library(&format!("rogue_{game}"))).unwrap();
        let marker = bytes.windows(MARKER.len()).position(|window| window == MARKER).unwrap();
        (game, (bytes, marker + MARKER.len() - 1))
    };
    ["mineopoly", "musketeers"].map(load).into()
});

impl Scratch {
    /// Writes an entry for `game` that follows `script`, as `tests/fixtures/mischief` describes.
    pub fn rogue_for(&self, game: &str, name: &str, script: &str) {
        let (mut bytes, at) = ROGUES[game].clone();
        bytes[at..at + script.len()].copy_from_slice(script.as_bytes());
        self.write(name, bytes);
    }

    /// The same for Mine-opoly.
    pub fn rogue(&self, name: &str, script: &str) {
        self.rogue_for("mineopoly", name, script);
    }

    /// Compiles a file of `tests/c` to `name`.
    pub fn compile(&self, source: &str, name: &str, flags: &[&str]) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        let mut compiler = Command::new("cc");
        compiler
            .arg(root().join("tests/c").join(source))
            .arg("-o")
            .arg(self.path(name))
            .args(flags);
        Ran::from(&mut compiler).exits(0);
    }

    /// Compiles `tests/c/entry.c` as a library.
    pub fn c_entry(&self, name: &str, flags: &[&str]) {
        self.compile("entry.c", name, &[&["-shared", "-fPIC", "-w"], flags].concat());
    }

    /// Plays a game of `entry` as red against `random` on size 14, and gives its line of JSON.
    #[track_caller]
    pub fn game_of(&self, entry: &str, flags: &str) -> serde_json::Value {
        self.json(&format!("match mineopoly {entry} random --size 14 --seed 1 {flags}"))
    }

    /// The record in a saved game.
    pub fn saved(&self, name: &str) -> serde_json::Value {
        serde_json::from_str::<serde_json::Value>(&self.read(name)).unwrap()["record"].take()
    }
}

/// Asserts that the text of a JSON string holds `part`.
#[track_caller]
pub fn assert_holds(text: &serde_json::Value, part: &str) {
    assert!(text.as_str().is_some_and(|text| text.contains(part)), "no {part:?} in {text}");
}
