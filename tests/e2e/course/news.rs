//! What staff read after a night.

use joust_tests::repositories::entry;
use joust_tests::{QUICK_COURSE, Scratch, assert_hides, column};
use serde_json::json;

use super::edit;

/// A course whose students each hand in an entry that does nothing.
fn course(roster: &str, entries: &[&str]) -> Scratch {
    let scratch = Scratch::default();
    scratch.write("roster.csv", roster);
    let class = "[class]\nroster = 'roster.csv'\nsources = 'in'";
    scratch.write(
        "course.toml",
        format!("game = 'mineopoly'\n{QUICK_COURSE}disqualify = []\n{class}"),
    );
    for id in entries {
        scratch.rogue(&format!("in/{id}.so"), "play idle_from 0");
    }
    scratch
}

fn changes(scratch: &Scratch) -> Vec<String> {
    let text = scratch.joust("course course.toml").exits(0).out;
    text.lines().skip_while(|line| !line.starts_with("Since")).skip(1).map(Into::into).collect()
}

#[test]
fn a_new_zero_comes_first_with_its_reason_and_the_others_credit_takes_one_line() {
    let scratch = course("id\na\nb\nc\ny\nz\n", &["a", "b", "c", "y", "z"]);
    scratch.rogue("in/y.so", "turn panic");
    scratch.joust("course course.toml").exits(0);

    edit(&scratch, "course.toml", "disqualify = []", "disqualify = ['z']");
    edit(&scratch, "course.toml", "rounds = 1", "rounds = 1\nextra_credit = [1, 3]");
    let lines = changes(&scratch);
    assert!(lines[0].starts_with("  z: disqualified"), "{lines:?}");
    assert_eq!(
        lines[1..],
        ["  Ranks: y 5 to 4", "  Only the extra credit has changed for 3 entries."]
    );

    scratch.rogue("in/a.so", "play idle_from 1");
    scratch.rogue("in/c.so", "turn exit");
    let lines = changes(&scratch);
    assert!(lines[0].starts_with("  c: new code"), "{lines:?}");
    assert!(lines[0].contains("; score 6 to 0; FAILED: it called exit"), "{lines:?}");
    assert!(lines[1].starts_with("  a: new code"), "{lines:?}");
}

#[test]
fn a_held_student_reads_neither_the_staffs_remedy_nor_anothers_name() {
    let scratch = course("id\nabsent\ntwice\n", &["stranger"]);
    scratch.write("in/twice/one/entry.c", entry(1));
    scratch.write("in/twice/two/entry.c", entry(2));
    scratch.joust("course course.toml").exits(3).says("look at in/stranger").says("[[decision]]");
    assert_hides(&scratch.path("course/feedback"), &["stranger", "[[decision]]", "Staff can"]);
    for (id, cause) in [("absent", "could be theirs"), ("twice", "more than one project")] {
        assert!(scratch.read(&format!("course/feedback/{id}/index.html")).contains(cause), "{id}");
    }
}

#[test]
fn a_log_has_a_line_for_each_step_with_work_to_do() {
    let scratch = course("id\na\nb\n", &["a", "b"]);
    let [first, second] = [(); 2].map(|()| scratch.joust("course course.toml").exits(0).err);
    for step in ["Grading in 16 games\n", "Playing the competition in 2 games\n"] {
        assert!(first.contains(step) && !second.contains(step), "{first}{second}");
    }
    assert!(second.ends_with("Writing the pages for 2 entries\n"), "{second}");
}

#[test]
fn the_standings_say_what_broke_a_tie() {
    let scratch = Scratch::default();
    scratch.rogue("in/a.so", "turn panic");
    scratch.rogue("in/b.so", "play idle_from 0");
    // In a gauntlet, both lose every game.
    let line = "run mineopoly in --staff miner --gauntlet --sizes 15 --rounds 1 --seed 1 --out tie";
    assert_eq!(column(&scratch.json(line)["standings"], "tie_break"), json!(["forfeits", null]));
    let words = "is ahead of the next rank by fewer forfeits";
    scratch.joust("report tie --html site").exits(0).says(&format!("b {words}"));
    assert!(scratch.read("site/index.html").contains(words));
}

#[test]
fn a_list_says_whose_each_folder_of_feedback_is() {
    let roster = "id,name,email,team\ns01,One,1@example.edu,Red Team\ns02,Two,,Red Team\n李雷,,,\n";
    let scratch = course(roster, &["Red Team", "李雷"]);
    scratch.joust("course course.toml").exits(0);
    let list = scratch.read("course/feedback-folders.csv").replace('"', "");
    let rows: Vec<_> = list.lines().filter_map(|row| row.rsplit_once(',')).collect();
    let who: Vec<_> = rows.iter().map(|(who, _)| *who).collect();
    let expected = [
        "id,name,email,entry",
        "s01,One,1@example.edu,Red Team",
        "s02,Two,,Red Team",
        "李雷,,,李雷",
    ];
    assert_eq!(who, expected);

    let report = scratch.joust("report course/results --feedback course/feedback").exits(0).out;
    for (who, folder) in &rows[1..] {
        let entry = who.rsplit(',').next().unwrap();
        let page = scratch.read(&format!("course/feedback/{folder}/index.html"));
        assert!(page.contains(&format!("Feedback for {entry}")), "{entry}");
        assert!(
            report.lines().any(|line| line.contains(entry) && line.contains(folder)),
            "{report}"
        );
    }
}
