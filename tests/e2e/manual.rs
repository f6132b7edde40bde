//! The manual's examples work, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use joust_tests::manual::{blocks, pages};
use joust_tests::{Scratch, files_in, root};

/// A page without its blocks of code, in which a comment could pass for a heading.
fn prose(page: &str) -> String {
    page.split("```").step_by(2).collect()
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
