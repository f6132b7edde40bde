//! A course's files, as the first release with `joust course` wrote them, still open and say the same.
//!
//! If one of these fails, mend the host: `tests/frozen` is never updated.

use joust_tests::{Scratch, files_in, root};
use serde_json::json;

use super::{changed, graded};

fn frozen() -> Scratch {
    let scratch = Scratch::default();
    for (name, text) in files_in(&root().join("tests/frozen/course")) {
        scratch.write(name, text);
    }
    scratch
}

#[test]
fn stored_grades_give_the_same_scores_without_a_game() {
    let scratch = frozen();
    scratch.joust("run mineopoly miner random --rounds 1 --sizes 10 --out run").exits(0);
    scratch.joust("report run --feedback feedback --grades grades").exits(0);
    assert!(scratch.read("feedback/random/index.html").contains("in 90% of the games on size 14"));

    let now = scratch.joust("grade mineopoly miner random --out grades -v --json").exits(1);
    let grades = now.json_lines();
    assert_eq!(json!([grades[0]["score"], grades[1]["score"]]), json!([10.5, 4.5]));
    assert_eq!(grades[1]["sizes"][0]["failed_seeds"], json!(["7", "8"]));
    // A built-in that has changed since is rightly graded again.
    let revisions = |scratch: &Scratch| -> Vec<String> {
        let sheet = scratch.read("grades/grades.json");
        sheet.lines().filter(|line| line.contains("\"revision\"")).map(Into::into).collect()
    };
    assert_eq!(graded(&now.err).is_empty(), revisions(&scratch) == revisions(&frozen()));
}

#[test]
fn a_manifest_keeps_its_rows_and_its_students() {
    let scratch = frozen();
    scratch.write("marks.csv", "entry,score\ndiggers,7\ns03,1\n");
    scratch.write("book.csv", "ID,Test\n101,\n102,\n103,\n");
    let fill = "gradebook book.csv --from marks.csv --column Test --out new.csv";
    scratch.joust(&format!("{fill} --roster course/class")).exits(0);
    assert_eq!(scratch.read("new.csv"), "ID,Test\n101,7\n102,7\n103,1\n");
    let run = scratch.json("run mineopoly course/class/s03 random");
    assert_eq!(run["rejected"][0]["commit"], "0ea17ca7f1409e4f1a0c73427bcaaaa177b17d9c");
}

#[test]
fn a_course_goes_on_from_its_last_night() {
    let scratch = frozen();
    scratch.copy_library("mineopoly_miner", "in/s04.so");
    scratch.write("roster.csv", "username\ns04\n");
    let night = scratch.json("course course.toml");
    assert_eq!(
        [&night["title"], &night["since"]],
        ["Frozen Cup", "2026-12-25T16:59:01.084817207Z"]
    );
    assert_eq!(changed(&night), ["diggers", "s03", "s04"]);
    let [before, after] = ["before", "after"].map(|when| &night["changes"][0][when]);
    assert_eq!(
        [&before["commit"], &before["rank"]],
        [&json!("43c84013dc0ec710123b66e38a4667369e10e4e8"), &json!(1)]
    );
    assert_eq!([&after["rank"], &night["entries"]["s04"]["score"]], [&json!(null), &json!(10.0)]);
    let manifest = scratch.read("course/class/manifest.json");
    assert!(
        manifest.contains("43c84013dc0ec710123b66e38a4667369e10e4e8"),
        "what was seen in time is kept"
    );
}
