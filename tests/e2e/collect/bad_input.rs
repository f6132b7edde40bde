//! A bad submission hurts its own row, and nothing else.

use std::fs::{self, File};
use std::os::unix::fs::symlink;

use joust_tests::Scratch;

use super::*;

/// A zip of one small file whose headers give it this size.
fn zip_claiming(size: u32) -> Vec<u8> {
    let mut bytes = zip(&[("entry.c", entry(1))]);
    let central = bytes.windows(4).rposition(|window| window == b"PK\x01\x02").unwrap();
    for at in [22, central + 24] {
        bytes[at..at + 4].copy_from_slice(&size.to_le_bytes());
    }
    bytes
}

#[test]
fn each_bad_submission_fails_alone_with_its_cause() {
    let scratch = Scratch::default();
    let source = entry(1);
    let deep = format!("{}entry.c", "a/".repeat(40));
    let escape = scratch.path("escaped").display().to_string();
    scratch.write("in/good/entry.c", &source);
    scratch.write("in/bomb.zip", zip_claiming(1 << 30));
    scratch.write("in/liar.zip", zip_claiming(10));
    scratch.write("in/cut.zip", &zip(&[("entry.c", &source)])[..100]);
    scratch
        .write("in/nested.zip", (0..4).fold(Vec::new(), |inner, _| zip(&[("again.zip", inner)])));
    scratch.write("in/up.zip", zip(&[("../../../../escaped", "")]));
    scratch.write("in/absolute.zip", zip(&[(&escape, "")]));
    scratch.write("in/clash.zip", zip(&[("a", ""), ("a/b", "")]));
    scratch.write(format!("in/deep/{deep}"), &source);
    commit(&scratch, "in/deep-git", (&deep, &source), LONG_AGO);
    scratch.write("in/huge/entry.c", &source);
    File::create(scratch.path("in/huge/film")).unwrap().set_len(1 << 30).unwrap();
    symlink("good", scratch.path("in/link")).unwrap();
    scratch.write("in/inner-link/README", "");
    symlink("../good/entry.c", scratch.path("in/inner-link/entry.c")).unwrap();
    scratch.write("in/twice/entry.c", &source);
    scratch.write("in/twice.zip", zip(&[("entry.c", entry(2))]));
    let doubling = (0..40).map(|n| format!("#define M{} M{n} M{n}\n", n + 1)).collect::<Vec<_>>();
    scratch.write("in/endless/entry.c", format!("{source}#define M0\n{}M40\n", doubling.concat()));

    let class = scratch.json("collect mineopoly in --out class --build-limit 1");
    assert_eq!(row(&class, "good")["status"], "built");
    for (id, cause) in [
        ("bomb", "limit of 256 MiB"),
        ("liar", "cannot be read"),
        ("cut", "cannot be read"),
        ("nested", "zips are nested"),
        ("up", "outside itself"),
        ("absolute", "outside itself"),
        ("clash", "is there twice"),
        ("deep", "limit of 32 deep"),
        ("deep-git", "limit of 32 deep"),
        ("huge", "limit of 256 MiB"),
        ("link", "a link"),
        ("inner-link", "no project"),
        ("endless", "its build needs more than"),
        ("twice", "different submissions"),
    ] {
        assert_reason(&class, id, cause);
    }
    assert!(!fs::exists(escape).unwrap());
}

#[test]
fn a_tiny_repository_of_a_billion_files_is_refused() {
    let scratch = Scratch::default();
    commit_entry(&scratch, "in/s01", 1, LONG_AGO);
    let script = "cd in/s01; tree=$(git rev-parse HEAD:); for level in 1 2 3 4 5 6 7 8 9; do
        tree=$(for name in 0 1 2 3 4 5 6 7 8 9; do printf '040000 tree %s\\t%0200d\\n' $tree $name; done | git mktree)
        done; echo $tree";
    let tree = scratch.shell(script).exits(0).out;
    let bomb = git(&scratch, "in/s01", &format!("commit-tree -m bomb {}", tree.trim()));
    git(&scratch, "in/s01", &format!("update-ref HEAD {bomb}"));
    assert_reason(&scratch.json("collect mineopoly in --out class"), "s01", "limit of 20000 files");
}

#[test]
fn a_wrong_roster_or_source_is_refused_before_anything_is_written() {
    let scratch = Scratch::default();
    scratch.write("in/s01/src/entry.c", entry(1));
    scratch.write("repeated.csv", "id\ns01\ns01\n");
    scratch.write("other.csv", "id\nx\n");
    for (words, cause) in [
        ("in --roster repeated.csv", "repeated.csv: line 3: the id s01 is repeated from line 2"),
        ("in --roster other.csv", "no submission belongs to anyone on the roster"),
        ("in --roster other.csv --id-column login", "no line is a header with the column login"),
        ("other.csv", "no whole zip"),
        ("in/s01", "this is one project"),
        ("in/s01/src", "it holds no submission"),
        ("nowhere", "nowhere: No such file"),
    ] {
        scratch.joust(&format!("collect mineopoly {words} --out class")).refuses(cause);
    }
    assert!(!scratch.path("class").exists());
}
