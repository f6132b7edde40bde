//! The two tutorials in Python.

use joust_tests::tutorial::{Tutorials, replace_items, with_few_games};

/// A function's, a class's or a constant's name.
fn name(item: &str) -> &str {
    let first = item.lines().find(|line| !line.starts_with('#')).unwrap();
    first.split(['(', '=']).next().unwrap()
}

/// Imports go before the file's own, and two empty lines part all else.
fn paste(source: &str, code: &str) -> String {
    if code.starts_with("from ") {
        return source.replacen("\nfrom joust", &format!("\n{code}from joust"), 1);
    }
    let [old, new] = [source, code].map(|text| text.trim_end().split("\n\n\n").collect::<Vec<_>>());
    replace_items(old, &new, name).join("\n\n\n") + "\n"
}

fn adapt(command: &str) -> String {
    // It reports on standard error.
    match command.strip_prefix("python3 ") {
        Some(arguments) => format!("${{JOUST_PYTHON:-python3}} {arguments} 2>&1"),
        None => with_few_games(command),
    }
}

#[test]
fn the_tutorials_lead_to_an_entry_that_passes_and_then_beats_miner() {
    let tutorials = Tutorials { page: "tutorial-python", source: "entry.py", paste, adapt: &adapt };
    let shown = tutorials.assert_they_work();
    assert_eq!(shown.iter().filter(|(_, out)| out.ends_with("\nOK\n")).count(), 2);
}
