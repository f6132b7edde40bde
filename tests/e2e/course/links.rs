//! The students' private links.

use std::collections::BTreeSet;

use joust_tests::repositories::entry;
use joust_tests::{QUICK_COURSE, Scratch, files_in};

use super::edit;

const URL: &str = "https://example.edu/cup/";
const ROSTER: &str = "id,name,email,team\ns01,=One,one@example.edu,moles\ns02,Two,,moles\ns03,,,\n";

fn course() -> Scratch {
    let scratch = Scratch::default();
    let publish = format!("[publish]\nprivate_links = true\nurl = '{URL}'");
    let class = "[class]\nroster = 'roster.csv'\nsources = 'in'";
    scratch.write("course.toml", format!("game = 'mineopoly'\n{QUICK_COURSE}{publish}\n{class}"));
    scratch.write("roster.csv", ROSTER);
    scratch.write("in/moles/entry.c", entry(1));
    scratch.write("in/s03/entry.c", entry(2));
    scratch.joust("course course.toml").exits(0).says("links.csv");
    scratch
}

/// The rows of `links.csv`, with each link as the page that it leads to.
pub fn rows(scratch: &Scratch) -> Vec<Vec<String>> {
    let text = scratch.read("course/links.csv").replace('"', "").replace(URL, "course/site/");
    assert!(text.starts_with("id,name,email,alias,link\n"));
    text.lines().skip(1).map(|line| line.split(',').map(String::from).collect()).collect()
}

#[test]
fn each_student_has_a_link_to_their_feedback_that_nothing_public_gives_away() {
    let scratch = course();
    let links = rows(&scratch);
    let who: Vec<_> = links.iter().map(|row| row[..3].join("|")).collect();
    assert_eq!(who, ["s01|'=One|one@example.edu", "s02|Two|", "s03||"]);
    assert_eq!(links.iter().map(|row| &row[4]).collect::<BTreeSet<_>>().len(), 3);
    let body = |path: &str| scratch.read(path).split_once('\n').unwrap().1.to_owned();
    for (row, entry) in links.iter().zip(["moles", "moles", "s03"]) {
        let page = body(&row[4]);
        assert_eq!(page, body(&format!("course/feedback/{entry}/index.html")));
        assert!(!row[3].is_empty() && page.contains(&row[3]), "the alias of {entry}");

        let place = row[4].strip_prefix("course/site/").unwrap();
        let secret = place.strip_prefix("private/").unwrap().strip_suffix(".html").unwrap();
        assert_eq!(secret.len(), 32);
        for (name, text) in files_in(&scratch.path("course/site")) {
            assert_eq!(text.contains(secret), name == place, "{name}");
            assert!(name.starts_with("private/") || !text.contains("private/"), "{name}");
        }
    }
    assert!(scratch.read("course/site/private/index.html").contains("noindex"));
}

#[test]
fn a_link_lasts_until_it_is_replaced_or_its_student_leaves() {
    let scratch = course();
    let before = rows(&scratch);
    let exists = |row: &[String]| scratch.path(&row[4]).exists();
    scratch.joust("course course.toml --new-link moles").refuses("no student has the id moles");
    let new = scratch.joust("course course.toml --new-link S02").exits(0).out;
    let after = rows(&scratch);
    assert_eq!(new.trim().replace(URL, "course/site/"), after[1][4]);
    assert_eq!([&after[0], &after[2]], [&before[0], &before[2]]);
    assert!(exists(&after[1]) && !exists(&before[1]));

    edit(&scratch, "roster.csv", "s02,Two,,moles\n", "");
    scratch.json("course course.toml");
    assert!(!exists(&after[1]) && rows(&scratch).len() == 2);
    // Back in the class, and now alone
    scratch.write("roster.csv", ROSTER.replace(",,moles", ",,"));
    scratch.json("course course.toml");
    assert_eq!(rows(&scratch)[1][4], after[1][4]);
    assert!(scratch.read(&after[1][4]).contains("Feedback for s02"));

    scratch.shell("mv course/links.json away").exits(0);
    scratch.joust("course course.toml").refuses("Restore links.json");
    edit(&scratch, "course.toml", "private_links = true", "");
    scratch.json("course course.toml");
    assert!(files_in(&scratch.path("course/site/private")).is_empty());
}
