//! The host's modules use only those before them in the table of `docs/architecture.md`.
#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

use std::fs;
use std::path::{Path, PathBuf};

/// The table's modules, in order.
fn layers() -> Vec<String> {
    let manual = fs::read_to_string("../docs/architecture.md").unwrap();
    let table = manual.split("## The host's layers").nth(1).unwrap().split("\n## ").next().unwrap();
    let first_cells = table.lines().filter_map(|line| line.strip_prefix("| `")?.split('|').next());
    first_cells.flat_map(|cell| cell.split(',')).map(|name| name.replace(['`', ' '], "")).collect()
}

fn sources(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .flat_map(|item| sources(&item.unwrap().path()))
            .collect();
    }
    if path.extension().is_some_and(|extension| extension == "rs") {
        vec![path.into()]
    } else {
        vec![]
    }
}

#[test]
fn every_import_runs_up_the_table() {
    let layers = layers();
    let place_of = |module: &str| layers.iter().position(|name| name == module);
    for path in sources("src".as_ref()) {
        let module = path.iter().nth(1).unwrap().to_str().unwrap();
        if matches!(module, "lib.rs" | "main.rs") {
            continue;
        }
        let own_place = place_of(module).unwrap_or_else(|| panic!("{module} is in no layer"));
        let text = fs::read_to_string(&path).unwrap();
        for rest in text.split("crate::").skip(1) {
            let used = rest.split(|c: char| !c.is_ascii_lowercase()).next().unwrap();
            let is_allowed = place_of(used).is_some_and(|place| place <= own_place);
            assert!(is_allowed, "{} uses crate::{}", path.display(), rest.lines().next().unwrap());
        }
    }
}

#[test]
fn only_os_makes_system_calls() {
    // Paths are bytes on every Unix, and saying so makes no call.
    for path in sources("src".as_ref()).iter().filter(|path| !path.starts_with("src/os")) {
        let text = fs::read_to_string(path).unwrap().replace("std::os::unix::ffi", "");
        for name in ["libc::", " nix::", "rustix::", "libloading::", "std::os::"] {
            assert!(!text.contains(name), "{} uses {name}", path.display());
        }
    }
}
