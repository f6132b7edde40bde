//! A failed build is the student's only on evidence.

use joust_tests::{Ran, Scratch};

use super::{append, install_script, play_with_own_cache, real_cc, starters};

const MATCH: &str = "match mineopoly digger random --size 10 --seed 1";
const LARGE: &str = "__attribute__((used)) static char table[6 << 20] = {1};";
const FORGERY: &str = "#error No space left on device: out of memory, Killed";

/// Runs `script` where the cache is an empty disk of this size.
fn with_small_cache(scratch: &Scratch, kib: u32, script: &str) -> Ran {
    scratch.shell("rm -rf disk").exits(0);
    scratch.shell_on_small_disk("disk", kib, &format!("export JOUST_CACHE=disk; {script}"))
}

/// Puts a `cc` in `bin` that runs `fault` before the real one.
fn install_faulty_cc(scratch: &Scratch, fault: &str) {
    let (cc, here) = (real_cc(scratch), scratch.path("").display().to_string());
    let version = format!("[ $1 = --version ] && exec {cc} $1");
    install_script(scratch, "cc", &format!("{version}\nCC={cc} HERE={here}\n{fault}\n$CC \"$@\""));
}

fn play_with_faulty_cc(scratch: &Scratch) -> Ran {
    play_with_own_cache(scratch, "digger --unconfined-builds", "PATH=$PWD/bin:$PATH;")
}

fn cached(scratch: &Scratch) -> usize {
    scratch.path("cache/builds-v1/entries").read_dir().unwrap().count()
}

#[test]
fn a_full_disk_is_a_host_error_and_nothing_is_cached() {
    let no_other_disk = "export TMPDIR=$PWD/disk";
    for (kib, before, code) in [
        (300, "head -c 240k /dev/zero > disk/filler", ""),
        (300, no_other_disk, LARGE),
        (8 << 10, "", LARGE),
    ] {
        let scratch = starters("c", &["digger"]);
        append(&scratch, "digger/entry.c", code);
        let script = format!(
            "{before}
             joust grade mineopoly digger --games 1; echo status $?
             echo cached $(ls disk/builds-v1/entries | wc -l)
             mount -o remount,size=64m disk; joust {MATCH}"
        );
        let ran = with_small_cache(&scratch, kib, &script).exits(0);
        assert!(ran.err.contains("set JOUST_CACHE"), "{ran:?}");
        ran.says("status 2\ncached 0\n");
    }
}

#[test]
fn what_a_student_makes_a_compiler_print_stops_nobody_else() {
    let scratch = starters("c", &["class/digger", "class/forger"]);
    append(&scratch, "class/forger/entry.c", FORGERY);
    let run = "run mineopoly class random --rounds 1 --sizes 10 --json";
    // Only where no disk has room, or under a hard limit, can an error in the code not be told apart.
    for (before, list, reason) in [
        ("", "rejected", "it does not compile"),
        ("export TMPDIR=$PWD/disk", "held", "the disk has less room"),
        ("ulimit -n 200", "held", "under a `ulimit`"),
        ("ulimit -f 40000", "held", "under a `ulimit`"),
    ] {
        let results =
            with_small_cache(&scratch, 32 << 10, &format!("{before}\njoust {run}")).json();
        assert_eq!(results["standings"].as_array().unwrap().len(), 2);
        let given = results[list][0]["reason"].as_str().unwrap();
        assert!(given.contains(reason) && given.contains("No space left"), "{given}");
    }
}

#[test]
fn a_failure_that_passes_is_nobodys() {
    let scratch = starters("c", &["digger"]);
    install_faulty_cc(&scratch, "[ -e $HERE/failed ] || { touch $HERE/failed; exit 1; }");
    play_with_faulty_cc(&scratch).exits(0);
    assert!(scratch.path("failed").exists());
}

#[test]
fn a_truncated_library_is_never_the_result() {
    let truncate = "$CC \"$@\"; truncate -s 2000 $2; exit";
    let scratch = starters("c", &["digger"]);
    install_faulty_cc(&scratch, &format!("case $* in *-shared*) {truncate};; esac"));
    play_with_faulty_cc(&scratch).refuses("no entry is to blame");

    let is_diggers = "grep -q digger entry.c";
    install_faulty_cc(
        &scratch,
        &format!("case $* in *-shared*) {is_diggers} && {{ {truncate}; }};; esac"),
    );
    play_with_faulty_cc(&scratch).refuses("its build failed, but the compiler left a damaged file");
    assert_eq!(cached(&scratch), 0);
}

#[test]
fn a_compiler_that_crashes_on_one_project_leaves_a_doubt() {
    let scratch = starters("c", &["digger"]);
    install_faulty_cc(&scratch, "grep -q digger entry.c && exit 4");
    play_with_faulty_cc(&scratch).refuses("its build failed, but the compiler crashed");
    assert_eq!(cached(&scratch), 0);
}

#[test]
fn a_compiler_without_a_usual_header_is_not_the_students_fault() {
    let scratch = starters("c", &["digger"]);
    append(&scratch, "digger/entry.c", "#include <math.h>");
    scratch.write("broken/math.h", "#include <gone.h>");
    install_faulty_cc(&scratch, "CC=\"$CC -I$HERE/broken\"");
    play_with_faulty_cc(&scratch).refuses("no entry is to blame");
    assert_eq!(cached(&scratch), 0);
}

#[test]
fn an_error_in_cpp_is_the_students() {
    let scratch = starters("cpp", &["digger"]);
    append(&scratch, "digger/entry.cpp", FORGERY);
    play_with_own_cache(&scratch, "digger", "").refuses("digger: it does not compile");
    assert_eq!(cached(&scratch), 1);
}
