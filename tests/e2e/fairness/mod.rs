//! An entry loses only by its own doing, and is told truly what that was.

mod advice;
mod harmless;
mod last_words;
mod machine;
mod opponents;
mod shortages;

use joust_tests::Scratch;
use serde_json::Value;

/// Compiles `c.so` from the body of its `turn_action`.
fn c_turn(scratch: &Scratch, body: &str, flags: &[&str]) {
    scratch.c_entry("c.so", &[&[format!("-DTURN={body}").as_str()], flags].concat());
}

/// The same in C++, with some headers.
fn cpp_turn(scratch: &Scratch, headers: &[&str], body: &str) {
    let headers: Vec<_> = headers.iter().map(|header| format!("#include <{header}>\n")).collect();
    let source = format!("{}extern \"C\" int elsewhere() {{ {body} }}", headers.concat());
    scratch.write("body.cpp", source);
    c_turn(
        scratch,
        "return elsewhere();",
        &[scratch.path("body.cpp").to_str().unwrap(), "-lstdc++"],
    );
}

/// Plays `entry`, and gives its fault and all that was kept of its printing.
#[track_caller]
fn played(scratch: &Scratch, entry: &str, flags: &str) -> (Value, String) {
    let fault = scratch.game_of(entry, &format!("--save game.json {flags}"))["fault"].take();
    let output = scratch.saved("game.json")["players"][0]["output"].take();
    let printouts = output.as_array().into_iter().flatten();
    (fault, printouts.map(|printout| printout["text"].as_str().unwrap()).collect())
}
