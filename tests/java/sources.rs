//! Joust's own Java compiles without a warning.

use joust_tests::{Ran, Scratch, root};

use crate::projects::{java_files, tool};

#[test]
fn every_source_passes_the_compilers_lints() {
    let scratch = Scratch::default();
    let folders = [
        "host/src/languages/java",
        "host/src/games/mineopoly/java",
        "host/src/games/musketeers/java",
        "tests/java/fixtures",
    ];
    let sources = folders.iter().flat_map(|folder| java_files(&root().join(folder)));
    Ran::from(tool(&scratch, "javac").args(["-Xlint:all", "-Werror", "-d", "."]).args(sources))
        .exits(0);
}
