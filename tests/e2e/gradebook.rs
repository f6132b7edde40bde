//! `joust gradebook`, on files shaped as Canvas and Moodle give them.

use std::fs;

use joust_tests::{Ran, Scratch};
use serde_json::json;

const CANVAS: &str =
    "\u{feff}Student,ID,SIS User ID,SIS Login ID,Section,Mine-opoly (71),Quiz (72),Final Score\r
,,,,,Manual Posting,,\r
    Points Possible,,,,,100.00,5.00,(read only)\r
\"One, First\",101,9001,s01,A,<1>,4.50,90\r
\"Two, Second\",102,9002,S02,A,<2>,,\"\"\r
\"Three, Third\",103,9003,s03,A,<3>,1.00,20\r
\"Student, Test\",104,,abc,A,,,\r
";

/// The gradebook with these in its three cells.
fn canvas(cells: [&str; 3]) -> String {
    CANVAS.replace("<1>", cells[0]).replace("<2>", cells[1]).replace("<3>", cells[2])
}

fn fill(book: &str, marks: &str, flags: &str) -> (Scratch, Ran) {
    fill_through("id\nnobody\n", book, marks, flags)
}

fn fill_through(roster: &str, book: &str, marks: &str, flags: &str) -> (Scratch, Ran) {
    let scratch = Scratch::default();
    scratch.write("roster.csv", roster);
    scratch.write("book.csv", book);
    scratch.write("marks.csv", format!("entry,score\n{marks}"));
    let ran = scratch.joust(&format!("gradebook book.csv --from marks.csv --out new.csv {flags}"));
    assert_eq!(scratch.read("book.csv"), book);
    assert_eq!(scratch.path("new.csv").exists(), ran.status == Some(0), "{ran:?}");
    (scratch, ran)
}

#[test]
fn grades_and_credit_go_from_joust_into_canvas() {
    let scratch = Scratch::default();
    scratch.copy_library("mineopoly_miner", "in/101.so");
    scratch.rogue("in/9002.so", "play idle_from 200");
    scratch.write("in/s03.so", "");
    scratch.write("in/=s09.so", "");
    scratch.write("book.csv", canvas(["", "\"40.00\"", ""]));
    let fill = "gradebook book.csv --from marks.csv --column mine-opoly --out new.csv";
    for dialect in ["", "--excel"] {
        scratch.joust(&format!("grade mineopoly in --games 2 --seed 5 --csv marks.csv {dialect}"));
        let ran = scratch.joust(fill).exits(0).says("of 3 students\nWith 0: s03\n");
        ran.says("9002 had 40.00, and now has 25")
            .says("No result for line 7 (Student, Test, 104, abc)")
            .says("No row for =s09");
        assert_eq!(scratch.read("new.csv"), canvas(["100", "\"25\"", "0"]));
    }
    let run = "run mineopoly in --rounds 1 --sizes 20 --seed 1 --csv marks.csv --excel";
    scratch.joust(run).exits(0);
    assert_eq!(scratch.json(fill)["value"], "extra_credit");
    assert_eq!(scratch.read("new.csv"), canvas(["10", "\"6.25\"", "0"]));
    assert_eq!(scratch.json(&format!("{fill} --value rank"))["unmatched_rows"][0]["line"], 6);
    scratch.joust(&format!("{run} --shard 1/2")).exits(0);
    scratch.joust(fill).refuses("is not final");
}

#[test]
fn a_roster_gives_teams_and_other_ids() {
    let roster =
        "github_username,email,canvas_id,team\nab,,101,Diggers\ncd,,102,diggers\nef,,103,\n";
    let flags = "--column Mine-opoly --roster roster.csv";
    let (scratch, ran) = fill_through(roster, &canvas(["", "", "EX"]), "Diggers,75\nef,0", flags);
    ran.exits(0).says("ef is left at EX");
    assert_eq!(scratch.read("new.csv"), canvas(["75", "75", "EX"]));

    let roster = "username,name\nab,First One\ncd,Other Two\n";
    let (scratch, ran) = fill_through(roster, &canvas([""; 3]), "ab,500\ncd,1\ns02+s03,2", flags);
    ran.says("ab is matched by name alone").says("No row for cd").says("is out of 100");
    assert_eq!(scratch.read("new.csv"), canvas(["500", "2", "2"]));
}

#[test]
fn moodles_files_are_filled_in_their_own_language() {
    let worksheet = |[first, second]: [&str; 2]| {
        format!(
            "ID;Vollständiger Name;E-Mail-Adresse;Bewertung;Bestwertung;Zuletzt geändert\n\
             Teilnehmer/in31;First One;s01@example.edu;{first};100,00;-\n\
             Teilnehmer/in32;Second Two;s02@example.edu;{second};100,00;\"Montag, 2. März\""
        )
    };
    let (empty, flags) = (worksheet(["", ""]), "--column Bewertung");
    let (scratch, _) = fill(&empty, "31,7.5\ns02@example.edu,3", flags);
    assert_eq!(scratch.read("new.csv"), worksheet(["7,5", "3"]));
    let (scratch, _) = fill(&empty, "s02,1", &format!("{flags} --match E-Mail-Adresse"));
    assert_eq!(scratch.read("new.csv"), worksheet(["", "1"]));

    // The roster's own numbers are not the participants'.
    let roster = "id,email\n31,s02@example.edu\n";
    let (scratch, _) =
        fill_through(roster, &empty, "31,4", &format!("{flags} --roster roster.csv"));
    assert_eq!(scratch.read("new.csv"), worksheet(["", "4"]));

    // Nor are the digits of a user name.
    fill("Username,Test\nuser31,\n", "31,4", "--column Test").1.refuses("no row fits");

    let book = "First name,Last name,ID number,Assignment: Mine (Real)\nFirst,One,007,-\n";
    let (scratch, ran) = fill(book, "007,9\n7,1", "--column mine --json");
    assert_eq!(ran.json()["unmatched_students"], json!([{"student": "7", "entry": "7"}]));
    assert_eq!(scratch.read("new.csv"), book.replace('-', "9"));
}

#[test]
fn whatever_is_in_doubt_is_refused_by_name() {
    let (book, flags) = (canvas([""; 3]), "--column Mine-opoly");
    for (marks, why) in [
        ("s01,1\n101,2", "line 4 (One, First, 101, 9001, s01) fits both s01 and 101"),
        ("s01,1\ns01,2", "line 3: s01 is repeated"),
        ("s01,1\ns01+s02,2", "is in two entries"),
        ("s01,=1+1", "no plain number"),
        ("s77,1", "no row fits any student"),
    ] {
        fill(&book, marks, flags).1.refuses(why);
    }
    fill(&book.replace("101", "101.0"), "101,1", flags).1.says("of 1 student\n");
    let clash = book.replace("9002", "101");
    fill(&clash, "101,1", flags).1.refuses("101 fits both line 4");
    fill(&clash, "101,1", &format!("{flags} --match ID")).1.says("of 1 student\n");
    let through = format!("{flags} --roster roster.csv");
    for (roster, why) in [
        ("id,name\n101,Second Two\n", "101 fits line 4 (One, First, 101, 9001, s01) by id, but"),
        ("id,name\n101,\nab,Second Two\ncd,Two Second\n", "fits both ab and cd"),
    ] {
        fill_through(roster, &book, "101,1\nab,2", &through).1.refuses(why);
    }
    for (column, why) in
        [("Mine", "its columns are"), ("ID", "who a student is"), ("final_score", "Canvas works")]
    {
        fill(&book, "s01,1", &format!("--column {column}")).1.refuses(why);
    }
    fill(&book.replace("Quiz", "Mine-opoly"), "s01,1", flags).1.refuses("could be the column");
    fill("PK\x03\x04\0\0", "s01,1", flags).1.refuses("save it as CSV");

    let (scratch, _) = fill(&book, "s01,1", flags);
    fs::hard_link(scratch.path("book.csv"), scratch.path("link.csv")).unwrap();
    let line = format!("gradebook book.csv --from marks.csv {through}");
    for input in ["./book.csv", "link.csv", "marks.csv", "roster.csv"] {
        scratch.joust(&format!("{line} --out {input}")).refuses("would destroy it");
    }
    scratch.write(
        "marks.csv",
        "entry,score,note\ns01,1,\ns02,,not graded yet: this file is not final",
    );
    scratch.joust(&format!("{line} --out new.csv")).refuses("s02 is not graded yet");
}
