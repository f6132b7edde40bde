//! How staff settle a case.

use joust_tests::{QUICK_COURSE, Scratch};

use super::*;

fn night(scratch: &Scratch, decisions: &str) -> Ran {
    let class = "[class]\nroster = 'roster.csv'\nurl = 'repos/{id}'\ndeadline = '2020-02-01'";
    let book = "[[gradebook]]\nfile = 'book.csv'\ncolumn = 'Test'\nout = 'filled.csv'";
    let decisions =
        decisions.replace(';', "\n").replace("id =", "[[decision]]\nreason = 'As we agreed'\nid =");
    scratch.write(
        "course.toml",
        format!("game = 'mineopoly'\n{QUICK_COURSE}{class}\n{book}\n{decisions}"),
    );
    scratch.joust("course course.toml")
}

#[test]
fn a_decision_settles_a_case_on_every_later_night() {
    let scratch = Scratch::default();
    scratch.write("roster.csv", "id\ns01\ns02\ns03\ns04\ns05\n");
    scratch.write("book.csv", "ID,Test\ns01,\ns02,\ns03,\ns04,\ns05,\n");
    commit(&scratch, "repos/s01", ("entry.c", &(entry(1) + "broken")), LONG_AGO);
    let late = commit_entry(&scratch, "repos/s01", 1, "2020-03-01T12:00:00Z");
    commit(&scratch, "repos/s02", ("old/entry.c", &(entry(1) + "broken")), LONG_AGO);
    commit(&scratch, "repos/s02", ("new/entry.c", &entry(2)), LONG_AGO);
    scratch.write("repos/s03/README", "no repository");
    commit_entry(&scratch, "repos/s04", 1, LONG_AGO);
    commit_entry(&scratch, "repos/s05", 1, LONG_AGO);

    let first = night(&scratch, "").exits(3).says("2 held");
    assert!(
        first.out.starts_with("s02 is held: ") && first.out.contains("s03 is held: "),
        "{}",
        first.out
    );
    assert_eq!(scratch.read("filled.csv"), "ID,Test\ns01,0\ns04,6\ns05,6\n");
    assert!(scratch.read("course/feedback/s02/index.html").contains("pending"));

    let decisions = format!(
        "id = 's01'; commit = '{}'; id = 'S02'; project = 'new'; id = 's03'; score = 2.5; id = 's04'; score = 0",
        &late[..7]
    );
    for _ in 0..2 {
        night(&scratch, &decisions).exits(0);
        assert_eq!(scratch.read("filled.csv"), "ID,Test\ns01,6\ns02,6\ns03,2.5\ns04,0\ns05,6\n");
    }
    for id in ["s01", "s02", "s03", "s04"] {
        assert!(scratch.read(&format!("course/feedback/{id}/index.html")).contains("As we agreed"));
    }

    // The commands that the file stands for do the same, and a stored decision stands without its flag.
    let (grades, commands) =
        (scratch.read("course/grades.csv"), scratch.joust("course course.toml --dry-run").out);
    for commands in [commands.replace("--decisions course.toml", ""), commands] {
        scratch.shell(&commands).exits(0);
        assert_eq!(scratch.read("course/grades.csv"), grades);
    }
    night(&scratch, "").exits(3).says("score 6 to 0");
}

#[test]
fn a_decision_that_cannot_be_followed_is_never_passed_over() {
    let scratch = Scratch::default();
    scratch.write("roster.csv", "id,team\ns01,\ns02,diggers\n");
    scratch.write("book.csv", "ID,Test\ns01,\ns02,\n");
    for id in ["s01", "s02"] {
        commit_entry(&scratch, &format!("repos/{id}"), 1, LONG_AGO);
    }
    for (decision, why) in [
        ("id = 's1'; score = 1", "no entry has the id s1"),
        ("id = 's02'; score = 1", "the work of s02 is collected as diggers"),
        ("id = 's01'; score = 1; id = 's01'; score = 2", "there are two"),
        ("id = 's01'; scor = 1", "did you mean score?"),
        ("id = 's01'; score = -1", "expected a number from 0"),
        ("id = 's01'; commit = 'main'", "a commit is its hash"),
    ] {
        night(&scratch, decision).refuses(why);
    }
    for (decision, why) in [
        ("commit = 'abcdef12'", "its decision names the commit abcdef12"),
        ("project = '../s02'", "../s02"),
        ("class = 'Digger'", "it is not in Java"),
    ] {
        night(&scratch, &format!("id = 's01'; {decision}")).exits(3).says("s01 is held").says(why);
    }
}

#[test]
fn a_submission_that_fits_nobody_holds_those_without_a_repository() {
    let scratch = Scratch::default();
    scratch.write("roster.csv", "id\ns01\ns02\n");
    commit_entry(&scratch, "repos/s01", 1, LONG_AGO);
    scratch.write("in/s2/entry.c", entry(1));
    let line = format!("{BY_URL} in --deadline 2020-02-01");
    assert_eq!(statuses(&held(&scratch, &line)), "s01 built, s02 held");
    std::fs::rename(scratch.path("in/s2"), scratch.path("in/s02")).unwrap();
    assert_eq!(statuses(&scratch.json(&line)), "s01 unchanged, s02 built");
}
