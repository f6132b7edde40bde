//! The course file: what `--init` writes, mistakes in it, and changes to it.

use insta::assert_snapshot;
use jiff::Timestamp;
use joust_tests::{QUICK_COURSE, Scratch};
use serde_json::{Value, json};

use super::{changed, edit, graded};

const FILE: &str = "course.toml";

fn commands(scratch: &Scratch) -> Value {
    scratch.json("course course.toml --dry-run")["commands"].take()
}

#[test]
fn a_new_file_holds_the_defaults_and_every_comment_works() {
    for game in ["mineopoly", "musketeers"] {
        let scratch = Scratch::default();
        let init = format!("course {FILE} --init {game}");
        scratch.joust(&init).exits(0);
        let written = scratch.read(FILE);
        scratch.joust(&init).refuses("is left as it is");
        scratch.joust("course course.toml").refuses("url or sources");
        edit(&scratch, FILE, "# sources", "sources");
        let spelt_out = commands(&scratch);
        let shown = scratch.joust("course course.toml --dry-run").out;
        assert_snapshot!(format!("{game}"), shown.split_once('\n').unwrap().1);

        let class = "[class]\nroster = 'roster.csv'\nsources = 'submissions.zip'";
        scratch.write(FILE, format!("\u{feff}game = '{game}'\r\n{class}"));
        assert_eq!(commands(&scratch), spelt_out);

        let lines = written.lines().map(|line| match line.strip_prefix("# ") {
            Some(setting) if setting.contains(" = ") || setting.starts_with('[') => setting,
            _ => line,
        });
        scratch.write(FILE, lines.collect::<Vec<_>>().join("\n"));
        scratch.joust("course course.toml --dry-run").refuses("each [[part]] has its own terms");
        let rate = if game == "mineopoly" { "pass_rate = 99" } else { "win_rate = 0" };
        edit(&scratch, FILE, rate, "");
        edit(&scratch, FILE, "points = 25", "");
        assert_eq!(commands(&scratch)[4][1], "gradebook");

        edit(&scratch, FILE, "git@example.edu:", "https://staff:secret@example.edu/");
        let shown = scratch.joust("course course.toml --dry-run").says("https://example.edu/");
        assert!(
            !shown.out.contains("secret") && !commands(&scratch).to_string().contains("secret")
        );
    }
}

#[test]
fn a_mistake_is_named_before_anything_is_done() {
    let scratch = Scratch::default();
    scratch.write("book.csv", "Student,ID,SIS Login ID,Joust\ns01,1,s01,\n");
    scratch.write("own/index.html", "mine");
    for (text, why) in [
        ("dedline = 1", "line 4: there is no key dedline; did you mean deadline?"),
        ("[grades]\npass-rate = 1", "did you mean pass_rate?"),
        ("[grades]\ndeadline = 1", "deadline belongs under [class], not under [grades]"),
        ("[competiton]", "did you mean competition?"),
        ("annonymous = true", "did you mean anonymous, under [publish]?"),
        (
            "[publish]\nzzz = 1",
            "those under [publish] are anonymous, feedback, private_links, site, url",
        ),
        ("[[gradebook]]\ncolum = 1", "did you mean column?"),
        ("[publish]\nanonymous = 'yes'", "line 5: invalid type"),
        ("url = 'https://a:secret@example.edu", "line 4: "),
        ("url = 'x'", "need a roster"),
        ("deadline = '03/04/2026'", "deadline: either number could be the month"),
        ("[grades]\npass_rate = 0.99", "pass_rate: this is in percent"),
        ("[grades]\nwin_rate = 50", "win_rate: the test of Mine-opoly"),
        ("[competition]\nrounds = 0", "rounds: 0 is not in"),
        ("[competition]\nsizes = [3]", "sizes: "),
        ("[competition]\ngauntlet = true", "a gauntlet needs staff"),
        ("[competition]\nstaff = 'minr'", "staff: minr: "),
        ("[competition]\nextra_credit = [5, 1]", "extra_credit: "),
        ("[limits]\ncpu_limit = -1", "cpu_limit: expected"),
        ("[[gradebook]]\nfile = 'a'\ncolumn = 'b'\nout = './course.toml'", "written over"),
        ("roster = 'www/class.csv'\n[publish]\nsite = 'www'", "www/class.csv is private"),
        ("[[gradebook]]\nfile = 'course/site/a'\ncolumn = 'b'\nout = 'c'", "site/a is private"),
        ("[publish]\nsite = '.'", "course is private"),
        ("[publish]\nsite = 'www'\nfeedback = 'www/own'", "www/own is private"),
        ("[[gradebook]]\nfile = 'a'\ncolumn = 'b'\nout = 'course/class/../site/c'", "is private"),
        ("roster = 'course/grades.csv'", "in the way of course/grades.csv"),
        ("[[gradebook]]\nfile = 'a'\ncolumn = 'b'\nout = 'course/class/c'", "in the way of"),
        ("[[gradebook]]\nfile = 'a'\ncolumn = 'b'\nout = 'in'", "written over"),
        ("[publish]\nsite = 'in/www'", "sources: in holds in/www"),
        ("[[gradebook]]\nfile = 'a'\ncolumn = 'b'\nout = 'c'", "a: No such file"),
        ("[[gradebook]]\nfile = 'book.csv'\ncolumn = 'Quiz'\nout = 'c'", "Quiz"),
        ("[[gradebook]]\nfile = 'book.csv'\ncolumn = 'Joust'\nout = 'no/c'", "does not exist"),
        ("[late]\ndays = 3", "say what a day costs"),
        ("[late]\npercent_per_day = 10", "say how many days"),
        ("[late]\ndays = 3\npercent_per_day = 0.1", "write 10 for 0.1"),
        ("[late]\ndays = 3\npercent_per_day = 101", "over 100 percent"),
        ("[publish]\nprivate_links = true", "needs the address"),
        ("[publish]\nprivate_links = true\nurl = 'example.edu'", "needs the address"),
        ("[watch]\ninterval = 0", "interval: 0 is not in"),
        ("[watch]\ncompetition_at = 3", "competition_at: write a time"),
        ("[grades]\ngames = 0", "games: 0 is not in"),
        ("[limits]\njobs = 0", "jobs: 0 is not in"),
        ("[publish]\nsite = 'own'", "not a page that Joust wrote"),
    ] {
        scratch.write(FILE, format!("game = 'mineopoly'\n[class]\nsources = 'in'\n{text}"));
        let refusal = scratch.joust("course course.toml").refuses(why);
        assert!(!refusal.err.contains("secret") && !scratch.path("course").exists());
    }
    scratch.write(FILE, "version = 2\nunheard_of = 1");
    scratch.joust("course course.toml").refuses("update Joust");
    scratch.joust("course other.toml").refuses("--init");
}

#[test]
fn each_night_follows_the_file_as_it_is_now() {
    let scratch = Scratch::default();
    scratch.copy_library("mineopoly_miner", "in/s01.so");
    scratch.copy_library("mineopoly_random", "in/s02.so");
    scratch.copy_library("mineopoly_blocker", "in/s03.so");
    let terms = "staff = 'random'\ngauntlet = true\ndisqualify = 's03'\n";
    let rest = "[publish]\nanonymous = true\n[class]\nsources = 'in'";
    scratch.write(FILE, format!("game = 'mineopoly'\n{QUICK_COURSE}{terms}{rest}"));
    let night = |old: &str, new: &str| {
        edit(&scratch, FILE, old, new);
        let ran = scratch.joust("course course.toml -v --json").exits(0);
        (graded(&ran.err).len(), ran.json())
    };
    let (_, first) = night("", "");
    assert_eq!(first["entries"]["s03"]["rank"], Value::Null);
    let aliases = scratch.read("course/results/aliases.json");

    let (graded, open) = night(terms, "");
    assert_eq!(json!([graded, open["played"], open["entries"]["s01"]["rank"]]), json!([0, 6, 2]));
    assert!(open["entries"]["s03"]["rank"].is_u64());
    let (graded, marked) = night("[1, 2, 3, 4]", "[1, 2, 3, 40]");
    assert_eq!((graded, changed(&marked), &marked["played"]), (0, vec!["s01"], &json!(0)));

    let (graded, anew) = night("[10]\nseed = 1", "[10]\nseed = -2");
    assert_eq!((graded, &anew["played"]), (0, &json!(6)));
    assert_eq!(scratch.json("report course/results/earlier-1")["seed"], "1");
    assert_eq!(scratch.read("course/results/aliases.json"), aliases);
    let (_, ungraded) = night("games = 2", "enabled = false");
    assert_eq!(ungraded["entries"]["s01"]["score"], Value::Null);
}

#[test]
fn a_disqualified_id_that_is_not_in_the_class_is_named() {
    let scratch = Scratch::default();
    for id in ["s01", "s02", "s03"] {
        scratch.copy_library("mineopoly_random", &format!("in/{id}.so"));
    }
    scratch.write(
        FILE,
        format!("game = 'mineopoly'\n{QUICK_COURSE}disqualify = 's3'\n[class]\nsources = 'in'"),
    );
    scratch.joust("course course.toml").refuses("disqualify: no entry has the id s3");
    assert!(!scratch.path("course/grades").exists());
    edit(&scratch, FILE, "'s3'", "'s03'");
    assert_eq!(scratch.json("course course.toml")["lapsed_disqualifications"], json!([]));
    std::fs::remove_file(scratch.path("in/s03.so")).unwrap();
    scratch.joust("course course.toml").exits(0).says("no longer in the class: s03");
    scratch.joust("collect mineopoly . --out course/class").refuses("taken for a submission");
}

#[test]
fn the_prizes_are_won_on_new_boards_once_the_last_deadline_has_passed() {
    let scratch = Scratch::default();
    scratch.copy_library("mineopoly_miner", "in/s01.so");
    scratch.copy_library("mineopoly_random", "in/s02.so");
    let night = |deadline: &str, extension: &str| {
        scratch.write("roster.csv", format!("id,deadline\ns01,\ns02,{extension}\n"));
        let class =
            format!("[class]\nroster = 'roster.csv'\nsources = 'in'\ndeadline = '{deadline}'");
        scratch.write(
            FILE,
            format!(
                "game = 'mineopoly'\n{}{class}",
                QUICK_COURSE.replace("[10]\nseed = 1", "[10]")
            ),
        );
        let played = scratch.json("course course.toml")["played"].take();
        (played, scratch.json("report course/results")["seed"].take())
    };
    let (_, seed) = night("2999-01-01", "");
    let deadline = Timestamp::now().to_string();
    assert_eq!(night(&deadline, "2999-01-01"), (json!(0), seed.clone()));
    let extension = Timestamp::now().to_string();
    let (played, new_seed) = night(&deadline, &extension);
    assert!(played == 2 && new_seed != seed);
    assert_eq!(night(&deadline, &extension), (json!(0), new_seed));
    assert_eq!(scratch.json("report course/results/earlier-1")["seed"], seed);
}

#[test]
fn a_class_that_is_too_large_is_refused_before_anything_is_done() {
    let scratch = Scratch::default();
    let ids: Vec<_> = (0..2000).map(|number| format!("s{number}")).collect();
    scratch.write("roster.csv", format!("id\n{}", ids.join("\n")));
    scratch.write(FILE, "game = 'mineopoly'\n[class]\nroster = 'roster.csv'\nurl = 'repos/{id}'\n[competition]\nstaff = 'miner'");
    scratch.joust("course course.toml").refuses("2000");
    assert!(!scratch.path("course").exists());
}
