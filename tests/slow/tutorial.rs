//! Follows the two tutorials: types their commands, and pastes their code.

use std::fs;

use joust_tests::{Workstation, root};

const SOURCE: &str = "digger/src/lib.rs";

/// `source` with `code` where the tutorials say to put it. Unless it is a test or starts the file,
/// it takes the place of the line or item that it starts with.
fn paste(source: &str, code: &str) -> String {
    let above = |signature| source.split_once(signature).unwrap().0.rsplit_once("\n\n").unwrap().0;
    if code.starts_with("#[test]") {
        return format!("{source}\n{code}");
    }
    if code.starts_with("use ") && code.lines().count() == 1 {
        let line = source.lines().find(|line| line.starts_with("use ")).unwrap();
        return source.replacen(line, code.trim_end(), 1);
    }
    if code.starts_with("use ") {
        return format!("{code}{}", &source[above("fn goal(").len()..]);
    }
    let is_signature = |line: &&str| line.starts_with("fn ") || line.starts_with("impl ");
    let signature = code.lines().find(is_signature).unwrap();
    let (_body, after) = source.split_once(signature).unwrap().1.split_once("\n}\n").unwrap();
    format!("{}\n\n{code}{after}", above(signature))
}

/// Gives each command with its output.
fn follow(workstation: &Workstation, page: &str, folder: &str) -> Vec<(String, String)> {
    let tutorial = fs::read_to_string(root().join("docs/students").join(page)).unwrap();
    let (mut folder, mut shown) = (folder, Vec::new());
    for block in tutorial.split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        if language == "rust" {
            workstation.home.write(SOURCE, paste(&workstation.home.read(SOURCE), text));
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
            let ran = workstation.shell(folder, &format!("{command} {quick}")).exits(fails);
            assert!(!ran.err.contains("warning: unused"), "{}", ran.err);
            assert!(!ran.err.contains("never read"), "{}", ran.err);
            shown.push((command.into(), ran.out));
        }
    }
    shown
}

#[test]
fn the_tutorials_lead_to_an_entry_that_passes_and_then_beats_miner() {
    let workstation = Workstation::default();
    let shown = follow(&workstation, "tutorial.md", ".");
    let showed = |word, text| {
        shown.iter().any(|(command, out)| command.contains(word) && out.contains(text))
    };
    assert!(showed("--output", "charge 0,") && showed("compare", "is stronger"), "{shown:#?}");
    let grades = shown.iter().filter(|(command, _)| command.contains("grade"));
    let sizes_passed: Vec<_> = grades.map(|(_, out)| out.matches("25 of 25").count()).collect();
    assert_eq!(sizes_passed, [0, 3, 4]);

    let shown = follow(&workstation, "tutorial-winning.md", "digger");
    let comparisons = shown.iter().filter(|(command, _)| command.contains("compare"));
    let verdicts: Vec<_> = comparisons.filter_map(|(_, out)| out.lines().next()).collect();
    let expected = [
        "digger is weaker than miner.",
        "digger:haste=55 is stronger than digger:haste=0.",
        "digger is stronger than miner.",
    ];
    assert_eq!(verdicts, expected);
    let page = workstation.home.read("digger/game.html");
    assert!(page.contains(r#""ink":"yellow""#) && page.contains(r#""ink":"green""#));
    assert!(shown.iter().any(|(_, out)| out.contains("reaches_the_target_on_small_boards ... ok")));
}
