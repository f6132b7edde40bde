//! The files that an entry reads through its class loader.

use joust_tests::{Ran, Scratch};

use crate::layouts::{player, refused};
use crate::projects::{add_strategy, jar, tool};

/// Writes `s01`, whose name is what these streams hold, with a dash for one that is null.
fn add_reader(scratch: &Scratch, streams: &str) {
    let members = format!(
        "public String getName() {{
            try {{
                String name = \"\";
                for (java.io.InputStream in : new java.io.InputStream[] {{ {streams} }})
                    name += in == null ? \"-\" : new String(in.readAllBytes());
                return name;
            }} catch (java.io.IOException failed) {{ throw new Error(failed); }}
        }}"
    );
    add_strategy(scratch, "s01/src/main/java", "competition.Reader", &members);
}

#[test]
fn resources_are_served_from_a_project_and_from_a_jar() {
    let scratch = Scratch::default();
    add_reader(
        &scratch,
        r#"getClass().getResourceAsStream("/weights.txt"),
        getClass().getResourceAsStream("beside.txt"),
        getClass().getClassLoader().getResource("books/" + 14 + ".txt").openStream(),
        getClass().getResourceAsStream("../../weights.txt"),
        getClass().getResourceAsStream("weights.txt"),
        getClass().getResourceAsStream("/README.md")"#,
    );
    scratch.write("s01/src/main/resources/weights.txt", "a");
    scratch.write("s01/src/main/java/mineopoly_three/competition/beside.txt", "b");
    scratch.write("s01/src/main/resources/books/14.txt", "c");
    scratch.write("s01/README.md", "d");
    assert_eq!(player(&scratch, "s01"), "abca--");
    scratch.write("s01/src/main/resources/weights.txt", "A");
    assert_eq!(player(&scratch, "s01"), "AbcA--");

    jar(&scratch, "s01", "reader.jar");
    Ran::from(tool(&scratch, "jar").args([
        "uf",
        "reader.jar",
        "-C",
        "s01/src/main/resources",
        ".",
    ]))
    .exits(0);
    assert_eq!(player(&scratch, "reader.jar"), "A-cA--");

    add_reader(&scratch, r#"ClassLoader.getSystemResourceAsStream("weights.txt")"#);
    refused(&scratch, "s01", "use getClass().getResourceAsStream");
}

#[test]
fn a_resource_is_part_of_the_revision_only_if_the_code_may_read_it() {
    let scratch = Scratch::default();
    let is_changed_by_an_edit = || {
        let [before, after] = ["1", "2"].map(|text| {
            scratch.write("s01/src/main/resources/weights.txt", text);
            scratch.json("run mineopoly s01 random --rounds 1 --sizes 10 --seed 1 --out run")
        });
        assert_eq!(before["played"], 2);
        after["played"] == 2
    };
    add_strategy(&scratch, "s01/src/main/java", "competition.Reader", "");
    assert!(!is_changed_by_an_edit());
    add_reader(&scratch, r#"getClass().getResourceAsStream("/weights.txt")"#);
    assert!(is_changed_by_an_edit());
}
