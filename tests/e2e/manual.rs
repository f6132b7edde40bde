//! The manual's examples work, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use joust_tests::{Scratch, files_in, root};

use crate::desk::Desk;

/// Each page with its text.
fn pages() -> Vec<(PathBuf, String)> {
    let docs = files_in(&root().join("docs"))
        .into_keys()
        .filter(|name| Path::new(name).extension().is_some_and(|end| end == "md"));
    let others = ["README.md", "CHANGELOG.md", "CONTRIBUTING.md", "plugin-api/README.md"];
    let names = docs.map(|name| format!("docs/{name}")).chain(others.map(String::from));
    let paths = names.map(|name| root().join(name));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// A page without its blocks of code, in which a comment could pass for a heading.
fn prose(page: &str) -> String {
    page.split("```").step_by(2).collect()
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

/// The file that each link of a page leads to, and the anchor in it, which may be empty.
fn links(path: &Path, page: &str) -> Vec<(PathBuf, String)> {
    let prose = prose(page);
    let links = prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
    let local = links.filter(|link| !link.starts_with("http"));
    local
        .map(|link| {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            (if file.is_empty() { path.into() } else { path.with_file_name(file) }, anchor.into())
        })
        .collect()
}

/// Whether a page has a heading to which GitHub gives this anchor.
fn has_anchor(page: &str, anchor: &str) -> bool {
    prose(page).lines().filter(|line| line.starts_with('#')).any(|heading| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&c| c.is_alphanumeric() || "-_".contains(c)).eq(anchor.chars())
    })
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let mut broken = Vec::new();
    for (path, page) in pages() {
        for (target, anchor) in links(&path, &page) {
            let is_there = if anchor.is_empty() {
                target.exists()
            } else {
                fs::read_to_string(&target).is_ok_and(|text| has_anchor(&text, &anchor))
            };
            if !is_there {
                broken.push(format!("{}: {}#{anchor}", path.display(), target.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn each_readers_first_page_links_to_all_the_others() {
    for reader in ["students", "staff", "reference", "internals"] {
        let first = root().join("docs").join(reader).join("README.md");
        let links = links(&first, &fs::read_to_string(&first).unwrap());
        for name in files_in(first.parent().unwrap()).into_keys() {
            let page = first.with_file_name(name);
            let is_linked = links.iter().any(|(target, _)| *target == page);
            assert!(is_linked || page == first, "{}", page.display());
        }
    }
}
