//! The manual's examples work, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use joust_tests::manual::{blocks, pages};
use joust_tests::{files_in, root};

/// A page without its blocks of code, in which a comment could pass for a heading.
fn prose(page: &str) -> String {
    page.split("```").step_by(2).collect()
}

/// Parses the call of Joust in a line of a shell, if it has one.
fn parse(line: &str) -> Option<Result<(), String>> {
    let words = shlex::split(&line.replace("cargo run --release --", "joust")).unwrap();
    let call = words.iter().skip_while(|word| *word != "joust");
    let call: Vec<_> = call.take_while(|word| !word.starts_with(['>', '|', '&'])).collect();
    (call.len() > 1).then(|| {
        let parsed = joust::cli::command().try_get_matches_from(call);
        parsed.map(drop).map_err(|error| format!("{line}\n{error}"))
    })
}

/// The lines of a page that a reader might type.
fn typed_lines(page: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for (language, code) in blocks(page) {
        match language {
            "sh" | "crontab" => lines.extend(code.replace("\\\n", "").lines().map(String::from)),
            // In the help, an example is indented, and a wider gap comes before its remark.
            "text" => {
                let examples = code.lines().filter(|line| line.starts_with("  joust "));
                lines.extend(examples.map(|line| line.trim().split("  ").next().unwrap().into()));
            }
            _ => {}
        }
    }
    // A sentence may name a command in two words. With any more, it must be whole.
    let prose = prose(page);
    let spans = prose.split('`').skip(1).step_by(2).filter(|span| span.starts_with("joust "));
    for span in spans {
        match span.split(' ').collect::<Vec<_>>()[..] {
            [_, name] if joust::cli::command().find_subcommand(name).is_some() => {}
            _ => lines.push(span.into()),
        }
    }
    lines
}

/// Most need a class or a network, so they are parsed and not run.
#[test]
fn every_command_in_the_manual_is_one_that_joust_takes() {
    for wrong in ["match mineopoly miner", "merge shards", "doctor --no-such-flag"] {
        assert!(parse(&format!("joust {wrong}")).unwrap().is_err(), "{wrong}");
    }
    let lines = pages().into_iter().flat_map(|(_, page)| typed_lines(&page));
    let parsed: Vec<_> = lines.filter_map(|line| parse(&line)).collect();
    assert!(parsed.len() > 100, "{}", parsed.len());
    let errors: Vec<_> = parsed.into_iter().filter_map(Result::err).collect();
    assert!(errors.is_empty(), "{}", errors.join("\n"));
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
