//! What a folder stands for.

use std::fs;
use std::os::unix::fs::symlink;

use joust_tests::Ran;

use super::{append, assert_rejected, play, run, starters};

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
    let (played, rejected) = run(&scratch, "class");
    assert_eq!(played, ["s01", "s02", "s04", "s05"]);
    assert_rejected(
        &rejected,
        &[
            ("s03", "more than one project, a and b"),
            ("s06", "no project"),
            ("s07", "symbolic link"),
        ],
    );
    assert_eq!(run(&scratch, "class/s01 class/s02").0, ["s01", "s02"]);
    assert_eq!(run(&scratch, "class/s01:x=1 class/s02:x=1").0, ["s01:x=1", "s02:x=1"]);
}

#[test]
fn ids_come_from_the_folders() {
    let scratch = starters("c", &["a/digger", "b/digger"]);
    assert_eq!(run(&scratch, "a/digger b/digger/ ./a/digger").0, ["a/digger", "b/digger"]);
    scratch.write("a/digger/notes/todo.txt", "");
    for (folder, entry) in [("a/digger", "."), ("a/digger/notes", "..")] {
        let mut check = scratch.command(&format!("match mineopoly {entry} random --size 10"));
        Ran::from(check.current_dir(scratch.path(folder))).exits(0).says("digger (red)");
    }
}

#[test]
fn a_library_beside_its_sources_is_never_chosen_in_silence() {
    let scratch = starters("c", &["class/digger"]);
    scratch.copy_library("mineopoly_miner", "class/digger/libold.so");
    let grade = |entry: &str| scratch.joust(&format!("grade mineopoly {entry} --games 1 --json"));

    let as_ever = grade("class/digger");
    assert_eq!(as_ever.json()["entry"], "old");
    assert!(as_ever.err.contains("libold.so, and not the sources"), "{}", as_ever.err);
    for entry in ["class/digger --from-source", "class"] {
        let built = grade(entry);
        assert_eq!(built.json()["entry"], "digger");
        assert!(built.err.contains("libold.so may be out of date"), "{}", built.err);
    }
    assert!(play(&scratch, "class/digger").exits(0).err.contains("built from its sources"));
}

#[test]
fn a_project_beside_libraries_is_named() {
    let scratch = starters("c", &["class/s01"]);
    scratch.copy_library("mineopoly_miner", "class/libs02.so");
    let ran = scratch.joust("run mineopoly class random --rounds 1 --sizes 10").exits(0);
    assert!(ran.err.contains("passing over the folder class/s01"), "{}", ran.err);
    assert_eq!(run(&scratch, "class --from-source").0, ["s01", "s02"]);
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
