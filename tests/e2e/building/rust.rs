//! Rust projects, as students lay them out.

use std::fs;

use joust_tests::assert_holds;

use super::{append, assert_rejected, play, run, starters};

#[test]
fn what_a_manifest_says_is_honoured() {
    let scratch = starters("rust", &["starter"]);
    let workspace = "[workspace]\nmembers = ['bots/*']\npackage.edition = '2021'\n\
                     dependencies.dice = { package = 'rand', version = '0.10' }\n";
    let manifest = "\u{feff}[package]\nname = 'deep-digger'\nedition.workspace = true\n\
                    [lib]\npath = './code/bot.rs'\n\
                    [features]\ndefault = ['bold']\nbold = []\n\
                    [dependencies]\napi = { package = 'joust-plugin-api', path = '../gone' }\n\
                    dice.workspace = true\nthiserror = '2'\n\
                    [dev-dependencies]\ncriterion = '0.5'\n";
    // `gen` is a keyword from the edition 2024 on.
    let more = "#[cfg(feature = \"bold\")] mod gen;\npub use gen::*;\npub use dice::Rng;";
    let code = scratch.read("starter/src/lib.rs").replace("joust_plugin_api", "api") + more;
    let module = "#[derive(Debug, thiserror::Error)] #[error(\"x\")] pub struct Oops;\n\
                  pub const TEXT: [&str; 2] = [env!(\"CARGO_PKG_NAME\"), include_str!(\"../../book.txt\")];";
    for (path, text) in [
        ("Cargo.toml", workspace),
        ("bots/digger/Cargo.toml", manifest),
        ("bots/digger/code/bot.rs", &code),
        ("bots/digger/code/gen/mod.rs", module),
        ("bots/digger/code/._bot.rs", "\0"),
        ("bots/digger/book.txt", "openings"),
    ] {
        scratch.write(format!("s01/{path}"), text.replace('\n', "\r\n"));
    }
    assert_eq!(run(&scratch, "s01"), (vec!["s01".into()], vec![]));
}

#[test]
fn errors_and_panics_have_paths_from_the_project() {
    let scratch = starters("rust", &["typo", "panicky"]);
    scratch.write("typo/src/lib.rs", "mod search;");
    scratch.write("typo/src/search.rs", "fn f() -> u8 {\n    scoer\n}\n");
    append(&scratch, "typo/Cargo.toml", "[dependencies.rand]\nversion = '0.8'");
    let checked = scratch.joust("check mineopoly typo").exits(1);
    checked.says(" --> src/search.rs:2:5\n").says("2 |     scoer\n").says("asks for rand 0.8");

    let signature = "fn goal(view: &View) -> Point {";
    let code = scratch.read("panicky/src/lib.rs");
    scratch.write("panicky/src/lib.rs", code.replace(signature, &format!("{signature} panic!();")));
    assert_holds(&scratch.game_of("panicky", "")["fault"]["message"], " src/lib.rs:");
}

#[test]
fn a_manifest_that_cannot_be_followed_is_explained() {
    let scratch =
        starters("rust", &["class/broken", "class/local", "class/moved", "class/unlisted"]);
    append(&scratch, "class/broken/Cargo.toml", "<<<<<<< HEAD");
    append(&scratch, "class/local/Cargo.toml", "[dependencies.macros]\npath = 'macros'");
    fs::remove_file(scratch.path("class/moved/src/lib.rs")).unwrap();
    append(&scratch, "class/unlisted/Cargo.toml", "[dependencies.arrayvec]\nversion = '0.7'");
    let reasons = [
        ("broken", "line 17"),
        ("local", "a crate in a folder, macros"),
        ("moved", "src/lib.rs, which is not there"),
        ("unlisted", "depends on arrayvec, which"),
    ];
    assert_rejected(&run(&scratch, "class miner").1, &reasons);
}

#[test]
fn staff_can_add_a_crate() {
    let scratch = starters("rust", &["digger"]);
    append(&scratch, "digger/Cargo.toml", "[dependencies.arrayvec]\nversion = '0.7'");
    append(&scratch, "digger/src/lib.rs", "pub use arrayvec::ArrayVec;");
    scratch.write("crates.toml", "arrayvec = '0.7'");
    play(&scratch, "digger --crates crates.toml").refuses("crates.toml: it has no [dependencies]");
    // The workspace uses this crate, so Cargo has it without the network.
    scratch.write("crates.toml", "[dependencies]\narrayvec = '0.7'");
    play(&scratch, "digger --crates crates.toml").exits(0);
}
