//! Follows `docs/staff/course.md`: writes its files, makes its edits, and types its commands.

use std::fs;

use joust_tests::{Workstation, assert_hides, root};

const FILE: &str = "practice/course.toml";

/// Puts each setting of `block` in place of the first line under its heading that has its key.
fn apply(file: &str, block: &str) -> String {
    let mut lines: Vec<&str> = file.lines().collect();
    let mut heading = 0;
    for setting in block.lines().filter(|line| !line.is_empty()) {
        let key = setting.split_inclusive('=').next().unwrap();
        let has_key = |line: &&str| line.trim_start_matches("# ").starts_with(key);
        let place = heading + lines[heading..].iter().position(has_key).unwrap();
        lines[place] = setting;
        if setting.starts_with('[') {
            heading = place;
        }
    }
    lines.join("\n")
}

#[test]
fn the_guide_leads_from_a_roster_to_a_site_and_a_gradebook() {
    let workstation = Workstation::default();
    let guide = fs::read_to_string(root().join("docs/staff/course.md")).unwrap();
    let parts: Vec<_> = guide.split("```").collect();
    let (mut folder, mut shown) = (".", String::new());
    for pair in parts.chunks_exact(2) {
        let (language, text) = pair[1].split_once('\n').unwrap();
        let named = pair[0].rsplit('`').nth(1).unwrap_or_default();
        match language {
            "sh" if let Some(next) = text.strip_prefix("mkdir practice\ncd ") => {
                workstation.shell(folder, text).exits(0);
                folder = next.trim();
            }
            "sh" => shown = workstation.shell(folder, text).exits(0).out,
            "toml" => workstation.home.write(FILE, apply(&workstation.home.read(FILE), text)),
            "csv" if named == "filled.csv" => {
                assert_eq!(workstation.home.read("practice/filled.csv"), text);
            }
            "csv" => workstation.home.write(format!("practice/{named}"), text),
            // An ellipsis stands for what differs from one reader to the next.
            "text" => {
                for piece in text.lines().flat_map(|line| line.split('…')) {
                    assert!(shown.contains(piece), "no {piece:?} in:\n{shown}");
                }
            }
            _ => assert_eq!(language, "crontab"),
        }
    }
    assert!(workstation.home.path("practice/course/feedback/s01/index.html").exists());
    assert_hides(
        &workstation.home.path("practice/course/site"),
        &["s01", "s02", "s03", "example.edu"],
    );
}
