//! Follows `docs/tutorial.md`: types its commands, and pastes its code.

use std::fs;

use joust_tests::root;

use crate::desk::Desk;

const SOURCE: &str = "digger/src/lib.rs";

/// `source` with `code` in place of the function that `code` starts with.
fn paste(source: &str, code: &str) -> String {
    let signature = code.lines().find(|line| line.starts_with("fn ")).unwrap();
    let (before, rest) = source.split_once(signature).unwrap();
    let (before, _comment) = before.rsplit_once("\n\n").unwrap();
    let (_body, after) = rest.split_once("\n}\n").unwrap();
    format!("{before}\n\n{code}{after}")
}

#[test]
fn the_tutorial_leads_to_an_entry_that_passes() {
    let desk = Desk::new();
    let tutorial = fs::read_to_string(root().join("docs/tutorial.md")).unwrap();
    let mut folder = ".";
    let mut shown = Vec::new();
    for block in tutorial.split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        if language == "rust" {
            desk.home.write(SOURCE, paste(&desk.home.read(SOURCE), text));
            continue;
        }
        for line in text.lines() {
            if let Some(next) = line.strip_prefix("cd ") {
                folder = next;
                continue;
            }
            let (command, fails) = line.strip_suffix("# fails").map_or((line, 0), |line| (line, 1));
            let quick = match command.split(' ').nth(1) {
                Some("grade") if fails == 1 => "--seed 1",
                Some("grade") => "--seed 1 --games 50 --in-process",
                Some("compare") => "--seed 1 --in-process",
                _ => "",
            };
            let ran = desk.shell(folder, &format!("{command} {quick}")).exits(fails);
            assert!(!ran.err.contains("warning: unused"), "{}", ran.err);
            shown.push((command, ran.out));
        }
    }
    let showed = |word, text| {
        shown.iter().any(|(command, out)| command.contains(word) && out.contains(text))
    };
    assert!(showed("--output", "charge 0,") && showed("compare", "is stronger"), "{shown:#?}");
    assert!(shown.last().unwrap().0.starts_with("joust grade mineopoly"));
}
