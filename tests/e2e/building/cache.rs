//! What is built again, and what is not.

use std::fs;
use std::process::Stdio;

use joust_tests::Scratch;

use super::{append, install_script, play_with_own_cache, real_cc, starters};

#[track_caller]
fn builds(scratch: &Scratch, entry: &str, status: i32) -> bool {
    play_with_own_cache(scratch, entry, "").exits(status).err.contains("info: building")
}

#[test]
fn only_a_change_to_what_is_compiled_builds_again() {
    let scratch = starters("c", &["digger"]);
    append(&scratch, "digger/entry.c", "/* See README.md. */\n#include \"tables/one.inc\"");
    scratch.write("digger/tables/one.inc", "int one = 1;");
    assert!(builds(&scratch, "digger", 0));

    scratch.write("digger/README.md", "Hello.");
    append(&scratch, "digger/Makefile", "# Changed.");
    fs::rename(scratch.path("digger"), scratch.path("moved")).unwrap();
    assert!(!builds(&scratch, "moved", 0));
    assert!(builds(&scratch, "moved --unconfined-builds", 0));

    scratch.write("moved/tables/one.inc", "int one = ;");
    assert!(builds(&scratch, "moved", 2));
    assert!(!builds(&scratch, "moved", 2));
}

#[test]
fn a_damaged_build_is_made_again() {
    let scratch = starters("c", &["digger"]);
    assert!(builds(&scratch, "digger", 0));
    for file in ["entry.so", "build.json"] {
        scratch.shell(&format!("truncate -s 9 cache/builds-v1/entries/*/{file}")).exits(0);
        assert!(builds(&scratch, "digger", 0));
    }
    assert!(!builds(&scratch, "digger", 0));
}

#[test]
fn several_jousts_can_build_one_project_at_once() {
    let scratch = starters("c", &["digger"]);
    let start = |_| {
        let mut joust = scratch.command("match mineopoly digger random --size 10");
        joust.env("JOUST_CACHE", "cache").stdout(Stdio::null()).spawn().unwrap()
    };
    for mut joust in [0, 1, 2].map(start) {
        assert!(joust.wait().unwrap().success());
    }
    let count = |part| fs::read_dir(scratch.path("cache/builds-v1").join(part)).unwrap().count();
    assert_eq!((count("entries"), count("drafts")), (1, 0));
}

#[test]
fn a_failure_of_the_machine_is_never_kept_as_the_students() {
    let scratch = starters("c", &["digger"]);
    let cc = real_cc(&scratch);
    play_with_own_cache(&scratch, "digger", "PATH=/nowhere;").refuses("install a C compiler");
    for (breakage, message) in [
        ("echo 'fatal error: stdlib.h: No such file' >&2; exit 1", "no entry is to blame"),
        ("kill -KILL $$", "ended from outside"),
    ] {
        install_script(&scratch, "cc", &format!("[ $1 = --version ] && exec {cc} $1\n{breakage}"));
        play_with_own_cache(&scratch, "digger --unconfined-builds", "PATH=$PWD/bin:$PATH;")
            .refuses(message);
    }
    assert!(builds(&scratch, "digger --unconfined-builds", 0));
}

#[test]
fn a_joust_that_is_killed_leaves_nothing_that_counts() {
    let scratch = starters("c", &["digger"]);
    let cc = real_cc(&scratch);
    // The compiler's parent is the Joust that this test starts.
    let script = format!(
        "case $* in *-shared*) echo half > $2; kill -KILL $PPID;; *) exec {cc} \"$@\";; esac"
    );
    install_script(&scratch, "cc", &script);
    let killed =
        play_with_own_cache(&scratch, "digger --unconfined-builds", "PATH=$PWD/bin:$PATH;");
    assert!(matches!(killed.status, None | Some(137)), "{killed:?}");
    assert!(builds(&scratch, "digger --unconfined-builds", 0));
}
