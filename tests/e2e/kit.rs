//! What `joust new` writes, and what it leaves alone.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use joust_tests::{Ran, Scratch, Workstation, root};

#[test]
fn a_cpp_entry_has_its_runtime_in_the_sandbox() {
    let workstation = Workstation::default();
    workstation.shell(".", "joust new musketeers plus --lang c; rm plus/entry.c").exits(0);
    workstation.home.write("plus/entry.cpp", include_str!("../c/standard_library.cpp"));
    let play = "make; joust match musketeers libplus.so random --seed 1 --save game.json --json";
    workstation.shell("plus", play).exits(0).says("\"fault\":null");
    workstation.shell("plus", "joust replay game.json --output").exits(0).says("caught 2");
    assert!(workstation.home.read("plus/game.json").contains("Plus Plus"));
}

#[test]
fn the_c_entry_in_the_manual_plays() {
    let manual = fs::read_to_string(root().join("docs/students/entries.md")).unwrap();
    let code = manual.split("```").find_map(|block| block.strip_prefix("c\n")).unwrap();
    let workstation = Workstation::default();
    workstation.shell(".", "joust new musketeers first --lang c").exits(0);
    workstation.home.write("first/entry.c", code);
    let play = "make; joust match musketeers libfirst.so random --json";
    workstation.shell("first", play).exits(0).says("\"fault\":null");
}

/// The path, from `folder`, of every file and folder under it.
fn tree(folder: &Path) -> BTreeSet<PathBuf> {
    let mut paths = BTreeSet::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.file_type().unwrap().is_dir() {
            paths.extend(tree(&entry.path()).iter().map(|path| name.join(path)));
        }
        paths.insert(name);
    }
    paths
}

#[test]
fn the_copy_of_the_api_is_whole() {
    let scratch = Scratch::default();
    scratch.joust("new mineopoly digger").exits(0).says("cd digger");
    let folders = [root().join("plugin-api"), scratch.path("digger/joust-plugin-api")];
    let [original, copy] = folders.each_ref().map(|folder| tree(&folder.join("src")));
    assert_eq!(original, copy, "list every file in plugin-api/src/sources.rs");

    let [original, copy] = folders.map(|folder| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(folder).args(["metadata", "--no-deps", "--format-version=1"]);
        let metadata = Ran::from(&mut cargo).exits(0).json();
        let mut packages = metadata["packages"].as_array().unwrap().iter();
        let api = packages.find(|package| package["name"] == "joust-plugin-api").unwrap();
        ["version", "edition", "rust_version", "features", "dependencies"]
            .map(|key| api[key].clone())
    });
    assert_eq!(original, copy, "update host/src/languages/rust/template/api.toml");
}

#[test]
fn the_pinned_crates_are_the_workspaces_own() {
    let workspace = fs::read_to_string(root().join("Cargo.lock")).unwrap();
    for line in
        joust::languages::rust::LOCK_FILE.lines().filter(|line| line.starts_with("checksum"))
    {
        assert!(
            workspace.contains(line),
            "update host/src/languages/rust/template/pins.lock: {line}"
        );
    }
    let workstation = Workstation::default();
    let line = "joust new mineopoly digger; cd digger; cargo tree --locked";
    workstation.shell(".", line).exits(0).says("abi_stable");
}

#[test]
fn the_package_holds_every_template() {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(root()).args([
        "package",
        "-p",
        "joust",
        "--list",
        "--allow-dirty",
        "--offline",
    ]);
    let listed = Ran::from(&mut cargo).exits(0).out;
    let sources = root().join("host/src");
    for path in tree(&sources).iter().filter(|path| sources.join(path).is_file()) {
        assert!(listed.contains(&format!("src/{}\n", path.display())), "{}", path.display());
    }
}

#[test]
fn nothing_is_overwritten_or_left_half_written() {
    for (language, obstacle) in [
        ("rust", "Cargo.toml"),
        ("rust", "src"),
        ("rust", "joust-plugin-api/src/sources.rs"),
        ("c", "joust_abi.h"),
    ] {
        let scratch = Scratch::default();
        let path = format!("mine/{obstacle}");
        scratch.write(&path, "precious");
        let before = tree(&scratch.path("."));
        scratch.joust(&format!("new mineopoly mine --lang {language}")).refuses(&path);
        assert_eq!((tree(&scratch.path(".")), &*scratch.read(&path)), (before, "precious"));
    }
}

#[test]
fn a_file_that_cannot_be_written_takes_the_others_with_it() {
    let workstation = Workstation::default();
    workstation
        .shell(".", "ulimit -f 8; joust new mineopoly new/digger")
        .refuses("nothing was written");
    assert!(!workstation.home.path("new").exists());
}

#[test]
fn a_link_is_not_written_through() {
    let scratch = Scratch::default();
    std::os::unix::fs::symlink("elsewhere", scratch.path("Makefile")).unwrap();
    scratch.joust("new mineopoly . --lang c").refuses("Makefile");
    assert_eq!(tree(&scratch.path(".")), ["Makefile".into()].into());
}

#[test]
fn a_folder_in_use_gives_its_name_and_keeps_its_files() {
    let scratch = Scratch::default();
    scratch.write("Deep Digger/notes.txt", "mine");
    let mut new = scratch.command("new mineopoly . --json");
    let guide = Ran::from(new.current_dir(scratch.path("Deep Digger"))).exits(0).json();
    assert_eq!(guide["entry"], "deep_digger");
    assert_eq!(scratch.read("Deep Digger/notes.txt"), "mine");
}
