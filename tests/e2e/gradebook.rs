//! `joust gradebook`, on files shaped as Canvas and Moodle give them.

use std::fs;

use joust_tests::{Ran, Scratch, root};
use serde_json::json;

const FILL: &str = "gradebook book.csv --from marks.csv --column mine-opoly --out new.csv";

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

/// What goes back to Canvas, which has no row for a student whose cell is empty here.
fn upload(cells: [&str; 3]) -> String {
    let rows = [
        "\"One, First\",101,9001,s01",
        "\"Two, Second\",102,9002,S02",
        "\"Three, Third\",103,9003,s03",
    ];
    let rows = rows.iter().zip(cells).filter(|(_, cell)| !cell.is_empty());
    let rows: Vec<_> = rows.map(|(row, cell)| format!("{row},A,{cell}\r\n")).collect();
    "\u{feff}Student,ID,SIS User ID,SIS Login ID,Section,Mine-opoly (71)\r
,,,,,Manual Posting\r
    Points Possible,,,,,100.00\r\n"
        .to_owned()
        + &rows.concat()
}

/// Fills Canvas's export with these cells from these marks, in a folder that may have seen earlier nights.
fn night(scratch: &Scratch, cells: [&str; 3], marks: &str, flags: &str) -> Ran {
    scratch.write("book.csv", canvas(cells));
    scratch.write("marks.csv", format!("entry,score,note,status\n{marks}"));
    scratch.joust(&format!("{FILL} {flags}"))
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
    assert_eq!(scratch.path("new.csv").exists(), ran.status != Some(2), "{ran:?}");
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
    for dialect in ["", "--excel"] {
        scratch.joust(&format!("grade mineopoly in --games 2 --seed 5 --csv marks.csv {dialect}"));
        let ran = scratch.joust(&format!("{FILL} --replace")).exits(3);
        assert!(ran.out.starts_with("No row for =s09"), "{ran:?}");
        ran.says("of 3 students\nWith 0: s03\n")
            .says("9002 had 40.00, and now has 25")
            .says("No result for line 7 (Student, Test, 104, abc)");
        assert_eq!(scratch.read("new.csv"), upload(["100", "\"25\"", "0"]));
    }
    fs::remove_file(scratch.path("in/=s09.so")).unwrap();
    let run = "run mineopoly in --rounds 1 --sizes 20 --seed 1 --csv marks.csv --excel";
    scratch.joust(run).exits(0);
    assert_eq!(scratch.json(&format!("{FILL} --replace"))["value"], "extra_credit");
    assert_eq!(scratch.read("new.csv"), upload(["10", "\"6.25\"", "0"]));
    assert_eq!(scratch.json(&format!("{FILL} --value rank"))["unmatched_rows"][0]["line"], 6);
    scratch.joust(&format!("{run} --shard 1/2")).exits(0);
    scratch.joust(FILL).refuses("is not final");
}

#[test]
fn a_held_or_pending_student_never_reaches_the_gradebook() {
    let scratch = Scratch::default();
    let marks = "s01,75,,graded\ns02,,its repository could not be reached,held\ns03,,,pending";
    let ran = night(&scratch, ["", "40.00", ""], marks, "--replace").exits(3);
    let first = "s02 is held, and left out of Mine-opoly (71): its repository could not be reached\ns03 is held";
    assert!(ran.out.starts_with(first), "{ran:?}");
    assert_eq!(scratch.read("new.csv"), upload(["75", "", ""]));

    night(&scratch, [""; 3], "s01,,,held\ns02,,,held\ns03,,,held", "").exits(3);
    assert_eq!(scratch.read("new.csv"), upload([""; 3]));

    // A student may write anything into a note, and a held entry may have a rank.
    night(&scratch, [""; 3], "s01,0,not graded yet,rejected\ns02,9,,decided", "").exits(0);
    assert_eq!(scratch.read("new.csv"), upload(["0", "9", ""]));
    scratch.write(
        "marks.csv",
        "rank,entry,status,points,final\n1,s01,held,8,true\n2,s02,ranked,3,true",
    );
    scratch.joust(&format!("{FILL} --value points")).exits(3);
    assert_eq!(scratch.read("new.csv"), upload(["", "3", ""]));
}

#[test]
fn a_row_without_a_result_needs_staff_only_if_its_student_is_on_the_roster() {
    let flags = "--column Mine-opoly --roster roster.csv";
    fill_through("id\ns01\n", &canvas([""; 3]), "s01,1", flags).1.exits(0);
    fill_through("id\ns01\ns02\n", &canvas(["", "5", ""]), "s01,1", flags).1.exits(0);
    let (_, ran) = fill_through("id\ns01\ns02\n", &canvas([""; 3]), "s01,1", flags);
    ran.exits(3).says("(Two, Second, 102, 9002, S02), who is on the roster");
}

#[test]
fn joust_replaces_only_what_it_wrote() {
    let scratch = Scratch::default();
    let check = |cells, marks: [&str; 3], flags, uploaded| {
        let marks = format!("s01,{}\ns02,{}\ns03,{}", marks[0], marks[1], marks[2]);
        let ran = night(&scratch, cells, &marks, flags).exits(0);
        assert_eq!(scratch.read("new.csv"), upload(uploaded), "{cells:?}");
        ran
    };
    check(["", "40.00", ""], ["0", "50", "6.667"], "", ["0", "", "6.667"])
        .says("s02 keeps 40.00, which Joust did not write; --replace makes it 50, as does `replace = true`");
    // The first night's file is uploaded only after the second night, and Canvas rounds.
    check(["", "40.00", ""], ["25", "40", "7"], "", ["25", "", "7"]);
    check(["0.00", "40.00", "6.67"], ["75", "60", "8"], "", ["75", "", "8"]);
    check(["75.00", "40.00", "8.00"], ["100", "60", "8"], "", ["100", "", "8"]);
    // Staff type a mark that Joust once gave, and has replaced since.
    check(["0.00", "40.00", "8.00"], ["100", "60", "9"], "", ["", "", "9"]).says("s01 keeps 0.00");
    check(["0.00", "40.00", "EX"], ["100", "60", "9"], "--replace", ["100", "60", ""]);
    check(["0.00", "40.00", ""], ["100", "60", "9"], "", ["", "", "9"]);
    check(["100.00", "60.00", ""], ["90", "70", "9"], "", ["90", "70", "9"]);

    scratch.write(".joust-gradebook.json", "{\"format\":");
    scratch.joust(FILL).refuses("delete it and fill once with --replace");
    // Where nothing is remembered, as after an upgrade, Joust knows a mark that is its own result.
    fs::remove_file(scratch.path(".joust-gradebook.json")).unwrap();
    check(["90.00", "71.00", ""], ["90", "70", "9"], "", ["90", "", "9"]);
    check(["90.00", "71.00", ""], ["95", "70", "9"], "", ["95", "", "9"]);
}

#[test]
fn the_first_version_of_the_memory_still_opens() {
    let scratch = Scratch::default();
    let frozen = root().join("tests/frozen/gradebook/joust-gradebook.json");
    scratch.write(".joust-gradebook.json", fs::read(frozen).unwrap());
    night(&scratch, ["75.00", "40.00", "75.00"], "s01,80\ns02,80\ns03,80", "").exits(0);
    assert_eq!(scratch.read("new.csv"), upload(["80", "", ""]));
}

#[test]
fn an_upload_can_be_given_a_second_column() {
    let scratch = Scratch::default();
    let chain = |rows: &str, scores: &str, credits: &str| {
        scratch.write("book.csv", format!("Student,ID,Test (1),Essay (2),Prize (3)\n{rows}"));
        scratch.write("scores.csv", format!("entry,score,status\n{scores}"));
        scratch.write("credits.csv", format!("entry,extra_credit\n{credits}"));
        scratch.joust("gradebook book.csv --from scores.csv --column Test --out half.csv");
        scratch.joust("gradebook half.csv --from credits.csv --column Prize --out new.csv")
    };
    let header = "Student,ID,Test (1),Prize (3)\n";
    chain(
        "A,1,,7,\nB,2,40,7,\nC,3,,7,\nD,4,40,7,9\n",
        "1,75\n2,75\n3,,held\n4,75",
        "1,5\n2,5\n3,5\n4,5",
    )
    .exits(3)
    .says("3 is held")
    .says("One column of line 3 (B, 2) goes back as it was exported");
    assert_eq!(scratch.read("new.csv"), format!("{header}A,1,75,5\nB,2,40,5\n"));
    chain("A,1,75.00,8,5.00\nC,3,,8,\n", "1,80\n3,60", "1,6\n3,2").exits(0);
    assert_eq!(scratch.read("new.csv"), format!("{header}A,1,80,6\nC,3,60,2\n"));

    scratch.write("book.csv", "Student,ID,Test (1),Essay (2),Prize (3)\nC,3,,8,\n");
    let second = "gradebook half.csv --from credits.csv --column Prize --out new.csv";
    scratch.joust(second).refuses("fill it again from the export");
}

#[test]
fn nothing_is_written_into_a_site() {
    let scratch = Scratch::default();
    scratch.joust("run mineopoly miner random --rounds 1 --sizes 10 --out run").exits(0);
    scratch.joust("report run --html site").exits(0);
    night(&scratch, [""; 3], "s01,1", "").exits(0);
    scratch.joust(&FILL.replace("new.csv", "site/new.csv")).refuses("would be published");
    assert!(!scratch.path("site/.joust-gradebook.json").exists());
}

#[test]
fn anonymous_grading_is_an_error() {
    let book = "Student,ID,Test (1)\nPoints Possible,,5\nA,1,N/A\nB,2,N/A\n";
    fill(book, "1,5\n2,5", "--column Test").1.refuses("anonymous grading");
}

#[test]
fn a_group_in_moodles_worksheet_is_found_by_its_name_and_never_by_its_number() {
    let scratch = Scratch::default();
    scratch.write("in/Diggers_7_assignsubmission_file/notes.txt", "");
    scratch.joust("collect mineopoly in --out class").exits(0);
    scratch.write("marks.csv", "entry,score\n7,75\n");
    let header = "Identifier,Full name,Group,Grade\n";
    let rows = "Participant 5,Al Ash,Diggers,\nParticipant 6,Bo Birch,Diggers,\nParticipant 7,Cy Cedar,Moles,\n";
    scratch.write("book.csv", format!("{header}{rows}"));
    let fill = "gradebook book.csv --from marks.csv --column Grade --out new.csv";
    scratch.joust(fill).refuses("This assignment is for groups");
    scratch.joust(&format!("{fill} --roster class")).exits(0);
    let upload = "Identifier,Full name,Grade\nParticipant 5,Al Ash,75\nParticipant 6,Bo Birch,75\n";
    assert_eq!(scratch.read("new.csv"), upload);

    scratch.write("book.csv", header.replace("Group", "Ryhmä") + rows);
    scratch.joust(&format!("{fill} --roster class")).refuses("no row fits any student");
}

#[test]
fn a_roster_gives_teams_and_other_ids() {
    let roster =
        "github_username,email,canvas_id,team\nab,,101,Diggers\ncd,,102,diggers\nef,,103,\n";
    let flags = "--column Mine-opoly --roster roster.csv";
    let (scratch, ran) = fill_through(roster, &canvas(["", "", "EX"]), "Diggers,75\nef,0", flags);
    ran.exits(0).says("ef is left at EX");
    assert_eq!(scratch.read("new.csv"), upload(["75", "75", ""]));

    let roster = "username,name\nab,First One\ncd,Other Two\n";
    let (scratch, ran) = fill_through(roster, &canvas([""; 3]), "ab,500\ncd,1\ns02+s03,2", flags);
    ran.says("ab is matched by name alone").says("No row for cd").says("is out of 100");
    assert_eq!(scratch.read("new.csv"), upload(["500", "2", "2"]));
}

#[test]
fn moodles_files_are_filled_in_their_own_language() {
    let empty = "ID;Vollständiger Name;E-Mail-Adresse;Status;Bewertung;Bestwertung;Zuletzt geändert;Feedback\n\
        Teilnehmer/in31;First One;s01@example.edu;Abgegeben;;100,00;-;Gut\n\
        Teilnehmer/in32;Second Two;s02@example.edu;Abgegeben;;100,00;\"Montag, 2. März 2026, 14:05\";";
    // Moodle refuses a worksheet without the time of the last change.
    let worksheet = |[first, second]: [&str; 2]| {
        let first = (!first.is_empty())
            .then(|| format!("Teilnehmer/in31;First One;s01@example.edu;{first};-\n"));
        format!(
            "ID;Vollständiger Name;E-Mail-Adresse;Bewertung;Zuletzt geändert\n{}\
             Teilnehmer/in32;Second Two;s02@example.edu;{second};\"Montag, 2. März 2026, 14:05\"\n",
            first.unwrap_or_default()
        )
    };
    let flags = "--column Bewertung";
    let (scratch, _) = fill(empty, "31,7.5\ns02@example.edu,3", flags);
    assert_eq!(scratch.read("new.csv"), worksheet(["7,5", "3"]));
    let (scratch, _) = fill(empty, "s02,1", &format!("{flags} --match E-Mail-Adresse"));
    assert_eq!(scratch.read("new.csv"), worksheet(["", "1"]));

    // The roster's own numbers are not the participants'.
    let roster = "id,email\n31,s02@example.edu\n";
    let (scratch, _) = fill_through(roster, empty, "31,4", &format!("{flags} --roster roster.csv"));
    assert_eq!(scratch.read("new.csv"), worksheet(["", "4"]));

    // Nor are the digits of a user name.
    fill("Username,Test\nuser31,\n", "31,4", "--column Test").1.refuses("no row fits");

    let book = "First name,Last name,ID number,Assignment: Mine (Real)\nFirst,One,007,-\n";
    let (scratch, ran) = fill(book, "007,9\n7,1", "--column mine --json");
    assert_eq!(ran.json()["unmatched_students"], json!([{"student": "7", "entry": "7"}]));
    assert_eq!(scratch.read("new.csv"), book.replace('-', "9"));

    let book = "Vorname,ID-Nummer,E-Mail-Adresse,Test: Mine (Feedback),Test: Mine (Real),Test: Quiz (Real)\n\
        First,ab7,s01@example.edu,,-,3.00\n";
    let (scratch, _) = fill(book, "s01@example.edu,9", "--column Mine");
    let upload =
        "Vorname,ID-Nummer,E-Mail-Adresse,Test: Mine (Real)\nFirst,ab7,s01@example.edu,9\n";
    assert_eq!(scratch.read("new.csv"), upload);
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
