//! What in a folder plays, and what keeps it from playing.

use joust_tests::{Ran, Scratch, column, utf16};
use serde_json::json;

use crate::projects::{agent, ask_python};

/// Each file's path and text.
type Files<'a> = &'a [(&'a str, &'a str)];

fn check(files: Files, entry: &str) -> Ran {
    let scratch = Scratch::default();
    for (path, text) in files {
        scratch.write(format!("s01/{path}"), text);
    }
    let ran = scratch.joust(&format!("match musketeers s01{entry} random --seed 1 --json"));
    if ran.status == Some(0) {
        assert_eq!(ran.json()["fault"], json!(null), "{files:?}");
    }
    ran
}

#[track_caller]
fn assert_plays(files: Files, entry: &str, class: &str) {
    let ran = check(files, entry).exits(0);
    assert!(ran.err.contains(&format!("plays the class {class}")), "{files:?}: {}", ran.err);
}

#[test]
fn the_class_that_is_meant_plays() {
    let [one, other] = ["One", "Other"].map(|class| agent(class, ""));
    let importing = |line: &str| format!("{line}\n{one}");
    let heir = format!("{one}class Heir(One): pass\n");
    assert_plays(&[("my bot (1).py", &one)], "", "One of my bot (1).py");
    assert_plays(&[("bot.py", &heir)], "", "Heir");
    assert_plays(&[("entry.py", &one), ("old.py", &other)], "", "One");
    assert_plays(&[("entry.py", &one), ("old.py", &other)], ":class=Other", "Other");
    assert_plays(&[("a.py", &one), ("b.py", &one)], ":class=b.One", "One of b.py");
    assert_plays(
        &[("bot.py", &one), ("test_bot.py", &other), ("plot.py", "import torch\n1 +")],
        "",
        "One",
    );
    assert_plays(
        &[("bot.py", &one), ("venv/pyvenv.cfg", ""), ("venv/lib/agent.py", &other)],
        "",
        "One",
    );
    let nested = importing("from . import near\nimport bot.near, far");
    assert_plays(&[("bot/brain.py", &nested), ("bot/near.py", ""), ("far.py", "")], "", "One");
    assert_plays(&[("src/entry.py", &importing("import near")), ("src/near.py", "")], "", "One");
    assert_plays(
        &[("bot.py", &importing("from queue import OWN")), ("queue.py", "OWN = 1")],
        "",
        "One",
    );
    assert_plays(
        &[("bot.py", &importing("from heapq import OWN")), ("heapq.py", "OWN = 1")],
        "",
        "One",
    );
    assert_plays(
        &[("bot.py", &importing("import random; random.random")), ("random/notes.py", "")],
        "",
        "One",
    );
    assert_plays(
        &[("bot.py", &importing("try: import numba\nexcept ImportError: pass"))],
        "",
        "One",
    );
    assert_plays(&[("bot.py", &format!("{one}if __name__ == '__main__': 1 / 0\n"))], "", "One");
}

#[test]
fn what_cannot_play_is_refused_with_its_line() {
    let [one, other] = ["One", "Other"].map(|class| agent(class, ""));
    let cases: [(Files, &str); _] = [
        (&[("entry.py", &format!("{one}x = (1 +)"))], "entry.py:6: SyntaxError: invalid syntax"),
        (&[("entry.py", &format!("{one}return 1"))], "entry.py:6: SyntaxError: 'return' outside"),
        (
            &[("entry.py", &agent("One", "def f(self):\n    import util")), ("util.py", "\n x")],
            "util.py:2: IndentationError",
        ),
        (&[("new.py", &format!("{one}(")), ("old.py", &other)], "new.py:6: SyntaxError"),
        (
            &[("entry.py", &format!("import torch\n{one}"))],
            "entry.py:1: ModuleNotFoundError: there is no module torch",
        ),
        (&[("entry.py", &format!("x = {}", "-".repeat(100_000)))], "entry.py"),
        (&[("entry.py", "\0")], "SyntaxError"),
        (&[("entry.py", "")], "no subclass of Agent or BoardEvaluator"),
        (&[("plot.py", ""), ("util.py", "")], "no subclass of Agent or BoardEvaluator"),
        (&[("a.py", &one), ("b.py", &other)], "more than one player, a.One and b.Other"),
    ];
    for (files, reason) in cases {
        check(files, "").refuses(reason);
    }
    check(&[("entry.py", &one)], ":class=Nobody").refuses("no class, function or module Nobody");
}

#[test]
fn a_file_plays_however_it_was_saved() {
    let scratch = Scratch::default();
    let text = agent("Bot", "def name(self): return 'né'");
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let declared = format!("# coding: latin-1\n{text}").chars().map(|c| c as u8).collect();
    for bytes in [marked.clone().into(), utf16(&marked, u16::to_le_bytes), declared] {
        scratch.write("bot.PY", bytes);
        let record = crate::projects::game(&scratch, "musketeers bot.PY random");
        assert_eq!(record["players"][0]["name"], "né");
    }
    scratch.write("bot.py", text.chars().map(|c| c as u8).collect::<Vec<_>>());
    scratch.joust("match musketeers bot.py random").refuses("bot.py:5: SyntaxError");
}

#[test]
fn a_folder_of_files_is_a_class_in_which_none_sees_another() {
    let scratch = Scratch::default();
    scratch.write("class/ada.py", agent("Bot", ""));
    scratch.write("class/bo.py", format!("import ada\n{}", agent("Bot", "")));
    scratch.write("class/cy/entry.py", agent("Bot", ""));
    scratch.write("class/make_roster.py", "print('id')");
    scratch.write("zipped/bot.py", agent("Bot", ""));
    ask_python(
        &scratch,
        "import zipapp; zipapp.create_archive('zipped', 'class/di.pyz', main='bot:Bot')",
    );
    let ran = scratch.joust("run musketeers class --rounds 1 --json").exits(0);
    assert!(ran.err.contains("passing over the file class/make_roster.py"), "{}", ran.err);
    let run = ran.json();
    assert_eq!(column(&run["standings"], "entry"), json!(["ada", "cy", "di"]));
    assert_eq!(column(&run["rejected"], "entry"), json!(["bo"]));
}
