//! What a folder stands for.

use std::fs;
use std::os::unix::fs::symlink;

use joust_tests::{Ran, Scratch, assert_holds};

use super::{append, assert_rejected, play, run, starters};

#[track_caller]
fn assert_held(scratch: &Scratch, entries: &str, reason: &str) {
    let run = scratch.json(&format!("run mineopoly {entries} random miner --rounds 1 --sizes 10"));
    assert_eq!(run["held"].as_array().map(Vec::len), Some(1), "{run}");
    assert_holds(&run["held"][0]["reason"], reason);
}

#[test]
fn every_folder_of_a_class_plays_or_is_rejected() {
    let scratch =
        starters("c", &["class/s01", "class/s02/hw/digger", "class/s03/a", "class/s03/b"]);
    scratch.joust("new mineopoly class/s04 --lang cpp").exits(0);
    scratch.copy_library("mineopoly_miner", "class/s05/libs05.so");
    scratch.write("class/s06/README.md", "Nothing yet.");
    symlink("s01", scratch.path("class/s07")).unwrap();
    scratch.write("class/__MACOSX/s01/._entry.c", "\0joust");
    scratch.write("class/s01/._entry.c", "\0");
    scratch.write("class/notes.c", "int stray;");
    scratch.write("class/s08/bot.scala", "pass");
    let (played, rejected) = run(&scratch, "class");
    assert_eq!(played, ["s01", "s02", "s04", "s05"]);
    assert_rejected(
        &rejected,
        &[("s06", "no project"), ("s07", "symbolic link"), ("s08", "bot.scala is in Scala")],
    );
    assert_held(&scratch, "class", "more than one project, a and b");
    assert_eq!(run(&scratch, "class/s01 class/s02").0, ["s01", "s02"]);
    assert_eq!(run(&scratch, "class/s01:x=1 class/s02:x=1").0, ["s01:x=1", "s02:x=1"]);
}

#[test]
fn ids_come_from_the_folders() {
    let scratch = starters("c", &["a/digger", "b/digger"]);
    assert_eq!(run(&scratch, "a/digger b/digger/ ./a/digger").0, ["a/digger", "b/digger"]);
    scratch.write("a/digger/notes/todo.txt", "");
    for (folder, entry) in [("a/digger", "."), ("a/digger/notes", "..")] {
        let line = format!("grade mineopoly {entry} --games 1 --json");
        let ran = Ran::from(scratch.command(&line).current_dir(scratch.path(folder)));
        assert_eq!(ran.json()["entry"], "digger");
    }
}

#[test]
fn a_projects_folder_means_its_sources_in_every_command() {
    let scratch = starters("c", &["class/digger"]);
    scratch.copy_library("mineopoly_miner", "class/digger/libold.so");
    for entry in ["class/digger", "class/digger --from-source", "class"] {
        let built = scratch.joust(&format!("grade mineopoly {entry} --games 1 --json"));
        assert_eq!(built.json()["entry"], "digger");
        assert!(built.err.contains("libold.so may be out of date"), "{}", built.err);
    }
    assert_eq!(run(&scratch, "class/digger").0, ["digger"]);
    assert!(play(&scratch, "class/digger").exits(0).err.contains("built from its sources"));
}

#[test]
fn libraries_and_projects_in_one_folder_all_play() {
    let scratch = starters("c", &["class/s01"]);
    scratch.copy_library("mineopoly_miner", "class/libs02.so");
    assert_eq!(run(&scratch, "class").0, ["s01", "s02"]);
}

#[test]
fn a_second_entry_below_a_project_is_held_with_both_named() {
    for (top, below) in [("c", "c"), ("rust", "rust"), ("c", "java"), ("java", "rust")] {
        let scratch = starters(top, &["class/s01"]);
        scratch.joust(&format!("new mineopoly class/s01/mineopoly-main --lang {below}")).exits(0);
        for entries in ["class", "class/s01"] {
            assert_held(&scratch, entries, "more than one project, . and mineopoly-main");
        }
        play(&scratch, "class/s01").refuses("`project` in a [[decision]]");
    }
}

#[test]
fn entries_in_two_languages_in_one_folder_are_held() {
    let scratch = starters("java", &["s01"]);
    scratch.joust("new mineopoly other --lang c").exits(0);
    scratch.write("s01/entry.c", scratch.read("other/entry.c"));
    assert_held(&scratch, "s01", "entries in two languages");
}

#[test]
fn a_student_whose_work_is_still_packed_is_held() {
    let scratch = starters("c", &["class/s01"]);
    scratch.write("class/s02/work.tar.gz", "");
    assert_held(&scratch, "class", "the archive work.tar.gz; unpack it");
}

#[test]
fn tests_outputs_helpers_and_duplicates_are_no_second_project() {
    let scratch = starters("c", &["s01", "s01/build/copy", "s01/out", "s01/tests"]);
    let entry = scratch.read("s01/entry.c");
    scratch.write("s01/backup/entry.c", entry.replace('\n', "\r\n"));
    scratch.write("s01/lib/unused.c", "#include \"joust.h\"");
    scratch.write("s01/checks/all.c", scratch.read("s01/test.c"));
    scratch.write("s02/a/b/c/d/e/f/entry.c", &entry);
    scratch.write("s02/a/b/c/d/e/f (1)/entry.c", &entry);
    assert_eq!(run(&scratch, "s01 s02").0, ["s01", "s02"]);
}

#[test]
fn c_with_test_in_its_name_is_left_out_only_if_it_is_a_test() {
    let scratch = starters("c", &["starter"]);
    let entry = scratch.read("starter/entry.c");
    scratch.write("s01/fastest.c", format!("/* no main() here */\n{entry}"));
    scratch.write("s01/test_helpers.c", "/* For main() in test.c. */ CHECKS");
    scratch.write("s02/fastest.c", format!("{entry}\n#ifdef TRY\nint main(void) {{}}\n#endif"));
    scratch.write("s03/entry.c", format!("{entry}\nint f(void); int g(void) {{ return f(); }}"));
    scratch.write("s03/shortest.c", "int f(void) { return 1; } // Not main().");
    scratch.write("s03/unittest.c", "int f(void) { return 2; } int main(void) {}");
    assert_eq!(run(&scratch, "s01 s02 s03").0, ["s01", "s02", "s03"]);
}

#[test]
fn an_included_source_is_compiled_once_and_a_linkers_error_lists_the_files() {
    let scratch = starters("c", &["digger"]);
    scratch.write("digger/route.c", "int route(void) { return 1; }");
    scratch.write("digger/src/plan.c", "int plan(void) { return 1; }");
    let uses = "int plan(void); int route(void); int both(void) { return plan() + route(); }";
    let others = "// #include \"plan.c\"\n#ifdef ONE_FILE\n#include \"plan.c\"\n#endif";
    let entry = format!("{}\n{others}\n{uses}\n", scratch.read("digger/entry.c"));
    scratch.write("digger/entry.c", format!("#include \"./route.c\"\n{entry}"));
    play(&scratch, "digger").exits(0);

    scratch.write("digger/entry.c", entry);
    scratch.shell("mkdir digger/lib; mv digger/route.c digger/lib").exits(0);
    let listed = "Joust compiled entry.c, src/plan.c, and not lib/route.c";
    assert_rejected(&run(&scratch, "digger miner").1, &[("digger", listed)]);
}

#[test]
fn c_may_lie_under_src_without_the_headers() {
    let scratch = starters("c", &["starter"]);
    let entry = format!("#include \"depth.h\"\n{}", scratch.read("starter/entry.c"));
    scratch.write("own/src/entry.c", format!("\u{feff}{}", entry.replace('\n', "\r\n")));
    scratch.write("own/include/depth.h", "int depth(void);");
    scratch.write("own/src/search/depth.c", "int depth(void) { return 1; }");
    scratch.write("own/src/depth_test.c", "#include \"search/depth.c\"\nint main(void) {}");
    play(&scratch, "own").exits(0);
}

#[test]
fn a_reproduce_line_plays_that_revision_of_a_folder() {
    let scratch = starters("c", &["class/s01"]);
    let faulty =
        scratch.read("class/s01/entry.c").replace("uint32_t move =", "abort(); uint32_t move =");
    scratch.write("class/s01/entry.c", faulty);
    scratch.joust("run mineopoly class random --rounds 1 --sizes 10 --out results").exits(0);
    let game = scratch.joust("games results --fault --json").exits(0).json_lines().remove(0);
    let line = game["fault"]["reproduce"].as_str().unwrap();
    assert!(line.contains("class/s01") && line.contains("--revisions"), "{line}");

    scratch.write("class/s01/README.md", "It crashes.");
    fs::remove_file(scratch.path("class/s01/test.c")).unwrap();
    scratch.shell(line).exits(0).says("crash");
    append(&scratch, "class/s01/joust.h", "/* Changed. */");
    scratch.shell(line).refuses("it has changed");
}

#[test]
fn sources_at_the_top_of_a_class_stop_the_command() {
    let scratch = starters("c", &["class", "class/s01", "class/s02"]);
    scratch.joust("run mineopoly class").refuses("also holds the projects class/s01, class/s02");
}

#[test]
fn no_command_writes_over_a_projects_source() {
    let scratch = starters("c", &["digger"]);
    play(&scratch, "digger --save digger/entry.c").refuses("would destroy it");
    play(&scratch, "digger --save digger/game.json").exits(0);
    play(&scratch, "digger --save digger/game.json").exits(0);
}

#[test]
fn c_has_what_posix_declares_and_joust_supplies_headers_that_are_out_of_reach() {
    let scratch = starters("c", &["digger"]);
    fs::create_dir(scratch.path("digger/old")).unwrap();
    for header in ["joust.h", "joust_abi.h"] {
        let [from, to] = ["digger", "digger/old"].map(|folder| scratch.path(folder).join(header));
        fs::rename(from, to).unwrap();
    }
    let posix =
        "#include <math.h>\n#include <string.h>\nint f(void) { return *strdup(\"\") + M_PI; }";
    append(&scratch, "digger/entry.c", posix);
    play(&scratch, "digger").exits(0);
    append(&scratch, "digger/entry.c", "int g(void) { return *getenv(\"\") + isalpha(1); }");
    play(&scratch, "digger").refuses("implicit declaration");
}
