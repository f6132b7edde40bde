//! A bad submission hurts its own row, and nothing else.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::os::unix::process::CommandExt;

use joust_tests::Scratch;
use zip::CompressionMethod;

use super::*;

const NOBODY: u32 = 65534;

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

    let class =
        scratch.joust("collect mineopoly in --out class --build-limit 1 --json").exits(3).json();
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
fn damage_is_a_students_only_if_their_submission_arrived_whole() {
    let scratch = Scratch::default();
    let whole = zip(&[("entry.c", entry(1))]);
    let stored = |files: &[(&str, &[u8])]| {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, contents) in files {
            let options =
                SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
            zip.start_file(*name, options).unwrap();
            zip.write_all(contents).unwrap();
        }
        zip.finish().unwrap().into_inner()
    };
    let mut download =
        stored(&[("own.zip", &whole[..100]), ("flipped/entry.c", b"FLIP"), ("good.zip", &whole)]);
    let flip = download.windows(4).position(|window| window == b"FLIP").unwrap();
    download[flip] ^= 1;
    scratch.write("download.zip", &download);
    scratch.write("in/cut.zip", &whole[..100]);
    scratch.write("work/entry.c", entry(1));
    scratch.shell("tar czf - work | head -c 200 > in/cut-tar.tar.gz").exits(0);
    symlink("../work", scratch.path("in/link")).unwrap();
    let class =
        scratch.joust("collect mineopoly download.zip in --out class --json").exits(3).json();
    assert_eq!(
        statuses(&class),
        "cut held, cut-tar held, flipped held, good built, link held, own failed"
    );
    assert_reason(&class, "cut", "Staff can download it again");

    // What is left ends in a student's own zip, which is whole.
    let end_of_good = download.windows(4).position(|window| window == b"PK\x05\x06").unwrap() + 22;
    scratch.write("download.zip", &download[..end_of_good]);
    scratch.joust("collect mineopoly download.zip --out other").refuses("no whole zip");
}

#[test]
fn what_staff_may_not_read_is_nobodys_zero() {
    let scratch = Scratch::default();
    for id in ["file", "folder", "good"] {
        scratch.write(format!("in/{id}/README"), "");
    }
    scratch.shell("chmod 0 in/file/README in/folder").exits(0);
    // The build folder may be closed to the user whom root, who reads anything, turns into.
    scratch.shell("cp \"$0\" joust").exits(0);
    let collect = || {
        let mut command = Command::new(scratch.path("joust"));
        command.args("collect mineopoly in --out class --json".split(' '));
        command.current_dir(scratch.path("")).env("JOUST_CACHE", scratch.path("cache"));
        if nix::unistd::geteuid().is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        Ran::from(&mut command)
    };
    assert_eq!(statuses(&collect().exits(3).json()), "file held, folder held, good failed");
    scratch.shell("chmod 444 in").exits(0);
    collect().refuses("Permission denied");
    scratch.shell("chmod -R u+rwx in").exits(0);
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
    scratch.write("excel.csv", b"id,name\ns01,Ren\xe9\n");
    for (words, cause) in [
        ("in --roster excel.csv", "save it as CSV UTF-8"),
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
