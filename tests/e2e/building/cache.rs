//! What is built again, and what is not.

use std::fs;
use std::process::Stdio;
use std::time::{Duration, SystemTime};

use joust_tests::Scratch;
use serde_json::json;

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
fn whatever_stands_in_a_builds_place_is_replaced() {
    let scratch = starters("c", &["digger"]);
    assert!(builds(&scratch, "digger", 0));
    for part in ["entries/*", "entries", "drafts entries/*"] {
        let damage = format!("cd cache/builds-v1; for p in {part}; do rm -r $p; echo x > $p; done");
        scratch.shell(&damage).exits(0);
        assert!(builds(&scratch, "digger", 0));
    }
}

#[test]
fn a_failure_that_is_old_or_from_release_2_is_tried_again() {
    let scratch = starters("c", &["digger"]);
    assert!(builds(&scratch, "digger", 0));
    let record = scratch.shell("ls cache/builds-v1/entries/*/build.json").exits(0).out;
    let failure = json!({ "summary": "the compiler ended with exit status: 1", "errors": "" });
    let mut failure = json!({ "made": { "Err": { "DoesNotCompile": failure } }, "log": "" });
    scratch.write(record.trim(), failure.to_string());
    assert!(builds(&scratch, "digger", 0));

    for (hours, is_believed) in [(1, true), (13, false)] {
        failure["at"] = json!(SystemTime::now() - Duration::from_hours(hours));
        scratch.write(record.trim(), failure.to_string());
        assert_eq!(builds(&scratch, "digger", if is_believed { 2 } else { 0 }), !is_believed);
    }
}

#[test]
fn the_compiled_api_is_checked_and_made_again() {
    let scratch = starters("rust", &["digger"]);
    assert!(builds(&scratch, "digger", 0));
    // A newer Cargo puts a crate's metadata nowhere else.
    scratch
        .shell("cd cache/builds-v1/crates-*/; for f in *.rlib; do ls ${f%lib}meta || exit; done")
        .exits(0);
    for damage in ["rm libabi_stable-*", "echo x | dd of=$(ls libjoust*.rlib) conv=notrunc"] {
        scratch.shell(&format!("cd cache/builds-v1/crates-*/ && {damage}")).exits(0);
        append(&scratch, "digger/src/lib.rs", "// Changed.");
        let played = play_with_own_cache(&scratch, "digger", "").exits(0);
        assert!(played.err.contains("compiling the Rust API"), "{}", played.err);
    }
    assert!(!play_with_own_cache(&scratch, "digger", "").exits(0).err.contains("compiling"));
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
