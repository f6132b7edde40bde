//! The entries that the manual shows work.

use std::path::Path;

use joust_tests::Workstation;
use joust_tests::manual::{blocks, pages};

/// The tutorials' code comes in pieces, which their own test puts together. The pages on a course's
/// own game show no whole entry in these languages.
#[test]
fn every_entry_in_the_manual_passes_check_and_its_own_test() {
    let (workstation, mut entries) = (Workstation::default(), 0);
    let has_pieces = |path: &Path| {
        let name = path.file_name().unwrap().to_string_lossy();
        name.starts_with("tutorial") || ["own-game.md", "games.md"].contains(&&*name)
    };
    for (path, page) in pages().iter().filter(|(path, _)| !has_pieces(path)) {
        for (language, code) in blocks(page) {
            let file = match language {
                "rust" => "src/lib.rs",
                "c" => "entry.c",
                // The workbench's commands are about its latest entry.
                "sh" if path.ends_with("workbench.md") => {
                    let ran = workstation.shell(&format!("e{entries}"), code).exits(0);
                    assert!(!ran.err.contains("never read"), "{}", ran.err);
                    continue;
                }
                _ => continue,
            };
            entries += 1;
            let game = if code.contains("mineopoly") { "mineopoly" } else { "musketeers" };
            let folder = format!("e{entries}");
            workstation
                .shell(".", &format!("joust new {game} {folder} --lang {language}"))
                .exits(0);
            workstation.home.write(format!("{folder}/{file}"), code);
            let checked = workstation.shell(&folder, &format!("joust check {game} .")).exits(0);
            assert!(!code.contains("FewCaptures") || checked.out.contains("FewCaptures"));
            if code.contains("#[test]") {
                workstation.shell(&folder, "cargo test --release").exits(0).says("1 passed");
            }
        }
    }
    assert!(entries >= 4);
}
