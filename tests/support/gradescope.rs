//! An autograder, unpacked and run as Gradescope does it.

use std::fs::File;
use std::os::unix::fs::symlink;

use serde_json::Value;

use crate::{Scratch, binary};

/// A program that passes for Joust, and is much quicker to pack.
const STAND_IN: &str = "#include <stdio.h>\nint main(void) { return puts(\"joust-autograder\"); }";

/// A folder that is laid out as Gradescope's `/autograder`, with nothing submitted.
pub fn unpacked(arguments: &str) -> Scratch {
    let scratch = Scratch::default();
    scratch.write("small.c", STAND_IN);
    scratch.shell("cc small.c -o small; mkdir submission").exits(0);
    scratch.joust(&format!("autograder {arguments} --binary small --out grader.zip")).exits(0);
    unzip(&scratch);
    std::fs::remove_file(scratch.path("source/joust")).unwrap();
    symlink(binary(), scratch.path("source/joust")).unwrap();
    scratch
}

/// Unpacks `grader.zip` into `source`.
pub fn unzip(scratch: &Scratch) {
    let zip = File::open(scratch.path("grader.zip")).unwrap();
    zip::ZipArchive::new(zip).unwrap().extract(scratch.path("source")).unwrap();
}

/// Submits the C starter, taught to sell, with `statement` at the start of each turn.
pub fn submit(scratch: &Scratch, statement: &str) {
    scratch.shell("rm -rf submission; joust new mineopoly submission/digger --lang c").exits(0);
    let (file, line) = ("submission/digger/entry.c", "uint32_t move =");
    let market = "return (JoustPoint){view->size / 4, 3 * view->size / 4};";
    let code = scratch.read(file).replace("return view->position;", market);
    let code = code.replace(line, &format!("{statement}\n{line}"));
    scratch.write(file, format!("#include <stdio.h>\n#include <unistd.h>\n{code}"));
}

/// Runs the autograder after the shell words `before`, asserts its outcome, and gives its results.
#[track_caller]
pub fn results(scratch: &Scratch, before: &str, outcome: &str) -> Value {
    scratch
        .shell(&format!("AUTOGRADER_ROOT=$PWD {before} /bin/bash source/run_autograder"))
        .exits(0);
    let results: Value = serde_json::from_str(&scratch.read("results/results.json")).unwrap();
    assert_eq!(results["extra_data"]["outcome"], outcome, "{results:#}");
    results
}
