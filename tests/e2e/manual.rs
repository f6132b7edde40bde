//! The manual's examples work, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use joust_tests::{Scratch, root};

use crate::desk::Desk;

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|item| item.unwrap().path());
    let others =
        ["README.md", "CONTRIBUTING.md", "plugin-api/README.md"].map(|name| root().join(name));
    let paths = docs.chain(others).filter(|path| path.extension().is_some_and(|end| end == "md"));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// Each block of code with its language.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

/// The tutorials' code comes in pieces, which their own test puts together.
#[test]
fn every_entry_in_the_manual_passes_check_and_its_own_test() {
    let (desk, mut entries) = (Desk::new(), 0);
    let is_tutorial =
        |path: &Path| path.file_name().unwrap().to_string_lossy().starts_with("tutorial");
    for (path, page) in pages().iter().filter(|(path, _)| !is_tutorial(path)) {
        for (language, code) in blocks(page) {
            let file = match language {
                "rust" => "src/lib.rs",
                "c" => "entry.c",
                // The workbench's commands are about its latest entry.
                "sh" if path.ends_with("workbench.md") => {
                    let ran = desk.shell(&format!("e{entries}"), code).exits(0);
                    assert!(!ran.err.contains("never read"), "{}", ran.err);
                    continue;
                }
                _ => continue,
            };
            entries += 1;
            let game = if code.contains("mineopoly") { "mineopoly" } else { "musketeers" };
            let folder = format!("e{entries}");
            desk.shell(".", &format!("joust new {game} {folder} --lang {language}")).exits(0);
            desk.home.write(format!("{folder}/{file}"), code);
            let checked = desk.shell(&folder, &format!("joust check {game} .")).exits(0);
            assert!(!code.contains("FewCaptures") || checked.out.contains("FewCaptures"));
            if code.contains("#[test]") {
                desk.shell(&folder, "cargo test --release").exits(0).says("1 passed");
            }
        }
    }
    assert!(entries >= 4);
}

/// Most need a class or a network, so they are only parsed: `--help` comes too late to hide a wrong flag.
#[test]
fn every_command_in_the_manual_is_one_that_joust_takes() {
    let (scratch, mut commands) = (Scratch::default(), 0);
    scratch.joust("match mineopoly a b --no-such-flag --help").exits(2);
    for (_, page) in pages() {
        for (_, code) in blocks(&page).filter(|(language, _)| *language == "sh") {
            for line in code.replace("\\\n", "").lines().filter(|line| line.starts_with("joust ")) {
                let command = line.split(['#', '>', '|', '&']).next().unwrap();
                scratch.shell(&format!("{command} --help")).exits(0).says("Usage: joust");
                commands += 1;
            }
        }
    }
    assert!(commands > 50, "{commands}");
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let anchor = |heading: &str| -> String {
        let kept = heading
            .trim_start_matches('#')
            .trim()
            .chars()
            .filter(|&c| c.is_alphanumeric() || " -_".contains(c));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    let mut broken = Vec::new();
    for (path, page) in pages() {
        let links = page.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_section = || {
                let text = fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == section)
            };
            if !target.exists() || (!section.is_empty() && !has_section()) {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}
