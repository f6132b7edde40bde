//! The two tutorials in Rust.

use joust_tests::tutorial::Tutorials;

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

fn quickly(command: &str) -> String {
    let more = match command.split(' ').nth(1) {
        Some("grade") if command.contains("--games") => "--seed 1",
        Some("grade") => "--seed 1 --games 50 --in-process",
        Some("compare") => "--seed 1 --in-process",
        _ => "",
    };
    format!("{command} {more}")
}

#[test]
fn the_tutorials_lead_to_an_entry_that_passes_and_then_beats_miner() {
    let tutorials = Tutorials { page: "tutorial", source: "src/lib.rs", paste, adapt: &quickly };
    let shown = tutorials.assert_they_work();
    assert!(shown.iter().any(|(_, out)| out.contains("reaches_the_target_on_small_boards ... ok")));
}
