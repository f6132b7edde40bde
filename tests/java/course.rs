//! A course with Java among its languages.

use std::fs;

use joust_tests::{Scratch, assert_hides, files_in, root};
use serde_json::{Value, json};

use crate::projects::{add_fixtures, add_strategy};

const COURSE: &str = "game = 'mineopoly'
[class]
sources = 'in'
[grades]
games = 1
seed = 1
[competition]
rounds = 1
sizes = 10
seed = 1
[publish]
anonymous = true
[limits]
cpu_limit = 20
[[gradebook]]
file = 'book.csv'
column = 'Test'
out = 'filled.csv'";

#[test]
fn java_and_c_share_a_course_over_three_nights() {
    let scratch = Scratch::default();
    scratch.write("course.toml", COURSE);
    scratch.write("book.csv", "ID,Test\ns01-java,\ns02-java,\ns03-c,\n");
    // Its assignment is the miner, and its entry for the competition throws.
    add_fixtures(&scratch, "in/s01-java/src", &["Miner"]);
    let throws = "{ if (size == 0) throw new Error(\"words-of-one\"); }";
    add_strategy(&scratch, "in/s01-java/src", "competition.Risky", throws);
    add_strategy(&scratch, "in/s02-java/src", "competition.Digger", "broken");
    let idle = fs::read_to_string(root().join("tests/c/entry.c")).unwrap();
    scratch.write("in/s03-c/entry.c", format!("#pragma GCC visibility push(default)\n{idle}"));
    let night = |scores: &str| -> Value {
        let ran = scratch.joust("course course.toml --json").exits(0);
        assert!(!ran.err.contains("plays the class"), "{}", ran.err);
        let night = ran.json();
        let filled = scratch.read("filled.csv");
        let cells = filled.lines().skip(1).map(|line| line.split_once(',').unwrap().1);
        assert_eq!(cells.collect::<Vec<_>>().join(","), scores);
        let secrets = ["s01-java", "s02-java", "s03-c", "Risky", "Digger", "words-of-one"];
        assert_hides(&scratch.path("course/site"), &secrets);
        let ranks = ["s01-java", "s02-java", "s03-c"].map(|id| &night["entries"][id]["rank"]);
        json!([night["played"], ranks])
    };
    let feedback = |id: &str| -> String {
        files_in(&scratch.path(format!("course/feedback/{id}"))).into_values().collect()
    };

    assert_eq!(night("100,0,0"), json!([2, [2, null, 1]]));
    assert!(feedback("s01-java").contains("words-of-one"));
    assert!(feedback("s02-java").contains("Digger.java:2"));

    fs::remove_dir_all(scratch.path("in/s02-java")).unwrap();
    add_fixtures(&scratch, "in/s02-java/src", &["Idle", "Miner"]);
    assert_eq!(night("100,100,0"), json!([4, [3, 1, 2]]));

    fs::remove_dir_all(scratch.path("in/s03-c")).unwrap();
    assert_eq!(night("100,100"), json!([0, [2, 1, null]]));
}
