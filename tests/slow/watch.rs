//! `joust course --watch` follows a class through a term. A sound entry earns 6, and a shaky one 4.

use std::cell::RefCell;
use std::fs::{self, File};
use std::process::Child;
use std::thread;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use joust_tests::repositories::{LONG_AGO, commit, disguised, entry, shaky_entry, wanderer};
use joust_tests::{QUICK_COURSE, Scratch};

/// Only a test that has failed waits so long.
const PATIENCE: Duration = Duration::from_mins(3);

/// The server, which counts its visits, and refuses them while the file `down` is there.
const SSH: &str = r#"echo "$2" >> visits
    if [ -e down ]; then echo 'Connection reset' >&2; exit 255; fi
    exec sh -c "git ${2#git-}""#;

const COURSE: &str = "
[late]
days = 2
percent_per_day = 10
[publish]
private_links = true
url = 'https://example.edu/cup'
[watch]
interval = 1
[[gradebook]]
file = 'book.csv'
column = 'Test'
out = 'filled.csv'
[class]
roster = 'roster.csv'
url = 'server.invalid:repos/{id}'
";

struct Term {
    scratch: Scratch,
    watcher: RefCell<Option<Child>>,
}

impl Drop for Term {
    fn drop(&mut self) {
        self.kill();
    }
}

impl Term {
    fn new() -> Self {
        let term = Self { scratch: Scratch::default(), watcher: RefCell::default() };
        term.scratch.write("ssh.sh", SSH);
        term.scratch.write("roster.csv", "id\ns01\ns02\ns03\n");
        term.scratch.write("book.csv", "ID,Test\ns01,\ns02,\ns03,\n");
        term.scratch.write("course.toml", format!("game = 'mineopoly'\n{QUICK_COURSE}{COURSE}"));
        term.push("s01", &entry(1));
        term.push("s02", &shaky_entry(1));
        term.push("s03", "broken");
        term
    }

    fn start(&mut self) {
        let log = File::options().append(true).create(true).open(self.scratch.path("log")).unwrap();
        let mut command = self.scratch.command("course course.toml --watch -v");
        command.envs([("GIT_SSH_COMMAND", "sh ssh.sh"), ("GIT_SSH_VARIANT", "simple")]);
        *self.watcher.get_mut() =
            Some(command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap());
    }

    fn kill(&mut self) {
        if let Some(mut watcher) = self.watcher.take() {
            watcher.kill().and_then(|()| watcher.wait()).unwrap();
        }
    }

    fn push(&self, id: &str, text: &str) -> String {
        // The server must never show a repository half made.
        let hash = commit(&self.scratch, &format!("work/{id}"), ("entry.c", text), LONG_AGO);
        let bare = format!("git init -q --bare --initial-branch=trunk repos/{id}");
        let push = format!("git -C work/{id} push -q ../../repos/{id} trunk");
        self.scratch.shell(&format!("[ -d repos/{id} ] || {bare}; {push}")).exits(0);
        hash
    }

    fn edit(&self, old: &str, new: &str) {
        assert!(self.read("course.toml").contains(old), "{old}");
        self.scratch.write("course.toml", self.read("course.toml").replacen(old, new, 1));
    }

    /// A file's text, which is empty while it is not there.
    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.scratch.path(name)).unwrap_or_default()
    }

    /// The page that a student's link leads to.
    fn page(&self, id: &str) -> String {
        let links = self.read("course/links.csv");
        let row =
            links.lines().find(|row| row.starts_with(&format!("\"{id}\""))).unwrap_or_default();
        let place = row.split("https://example.edu/cup/").nth(1).unwrap_or("none");
        self.read(&format!("course/site/{}", place.trim_end_matches('"')))
    }

    #[track_caller]
    fn wait_for(&self, is_so: impl Fn() -> bool) {
        let began = Instant::now();
        while !is_so() {
            let ended = self.watcher.borrow_mut().as_mut().and_then(|it| it.try_wait().unwrap());
            assert_eq!(ended, None, "{}", self.read("log"));
            assert!(
                began.elapsed() < PATIENCE,
                "{}\n{}",
                self.read("log"),
                self.read("filled.csv")
            );
            thread::sleep(Duration::from_millis(100));
        }
    }

    #[track_caller]
    fn wait_for_marks(&self, marks: &str) {
        self.wait_for(|| {
            self.read("filled.csv") == format!("ID,Test\n{}\n", marks.replace(' ', "\n"))
        });
    }

    /// Waits until the log has these words so many more times.
    #[track_caller]
    fn wait_for_log(&self, words: &str, times: usize) {
        let count = || self.read("log").matches(words).count();
        let before = count();
        self.wait_for(|| count() >= before + times);
    }

    /// The processes that work in this test's folder, but for those that have ended.
    fn processes(&self) -> usize {
        let folders = fs::read_dir("/proc").unwrap().flatten().map(|item| item.path().join("cwd"));
        let own = self.scratch.path("").canonicalize().unwrap();
        folders.filter(|cwd| fs::read_link(cwd).is_ok_and(|cwd| cwd.starts_with(&own))).count()
    }
}

#[test]
fn a_watcher_goes_through_a_push_a_deadline_a_late_push_an_outage_and_a_kill() {
    let mut term = Term::new();
    term.start();
    term.wait_for_marks("s01,6 s02,4 s03,0");
    term.wait_for(|| term.page("s01").contains("Extra credit"));
    assert!(term.read("course/site/index.html").contains("Standings"));
    let links = term.read("course/links.csv");
    term.scratch.joust("course course.toml --watch").refuses("another `joust course` is at work");

    // While nothing changes, a round asks once for each repository, and does no more.
    term.wait_for_log("a look for new work", 1);
    let (log, visits) = (term.read("log").len(), term.read("visits").lines().count());
    term.wait_for_log("a look for new work", 2);
    let (visits, quiet) =
        (term.read("visits").lines().count() - visits, term.read("log").split_off(log));
    let rounds = quiet.matches("starting ").count() + 1;
    assert!(
        !quiet.contains("joust grade") && (3..=3 * rounds).contains(&visits),
        "{visits}: {quiet}"
    );

    let fix = term.push("s02", &entry(2));
    term.wait_for_marks("s01,6 s02,6 s03,0");
    assert!(term.page("s02").contains(&fix) && term.page("s02").contains("an earlier version"));

    // Only the deadline can start a round now, and a mistake in the file does not stop that one.
    let deadline = Timestamp::now() + Duration::from_secs(20);
    term.edit("interval = 1", "interval = 3600");
    term.edit("[class]", &format!("[class]\ndeadline = {deadline}"));
    let has_looked_since = |moment: Timestamp| {
        let night = term.read("course/last-night.json").parse::<serde_json::Value>().unwrap();
        night["collected_at"].as_str().unwrap().parse::<Timestamp>().unwrap() > moment
    };
    term.wait_for(|| term.read("course/class/manifest.json").contains(&deadline.to_string()));
    term.edit("deadline", "dedline");
    term.wait_for(|| {
        term.read("log").contains("did you mean deadline?") && has_looked_since(deadline)
    });
    term.edit("dedline", "deadline");
    term.edit("interval = 3600", "interval = 1");

    term.push("s03", &shaky_entry(3));
    term.wait_for_marks("s01,6 s02,6 s03,3.6");
    assert!(term.page("s03").contains("1 day late, which costs 10%"));

    term.scratch.write("down", "");
    term.wait_for(|| term.page("s03").contains("grade is pending"));
    term.push("s03", &entry(3));
    term.kill();
    term.wait_for(|| term.processes() == 0);
    term.start();
    term.wait_for_log("a look for new work", 1);
    fs::remove_file(term.scratch.path("down")).unwrap();
    term.wait_for_marks("s01,6 s02,6 s03,5.4");
    assert_eq!(term.read("course/links.csv"), links);
    assert!(
        term.page("s01").contains("Feedback for s01")
            && !term.page("s03").contains("grade is pending")
    );
}

#[test]
fn extra_credit_is_uploaded_only_while_the_competition_stands() {
    let mut term = Term::new();
    let book =
        "[[gradebook]]\nfile = 'book.csv'\ncolumn = 'Test'\nfrom = 'standings'\nout = 'credit.csv'";
    term.edit("[class]", &format!("{book}\n[class]"));
    term.edit("[10]\nseed = 1", "[10]");
    term.start();
    let has_credit = |term: &Term| term.read("credit.csv").contains("s02,");
    term.wait_for(|| has_credit(&term));

    term.scratch.shell("mv repos/s02 away").exits(0);
    term.wait_for(|| term.read("log").contains("s02 is held") && !has_credit(&term));
    term.scratch.shell("mv away repos/s02").exits(0);
    term.wait_for(|| has_credit(&term));

    // The deadline starts the competition, which has new boards and the last push.
    term.push("s03", &entry(3));
    term.wait_for_marks("s01,6 s02,4 s03,6");
    assert!(term.read("credit.csv").contains("s03,0\n"));
    let (logged, deadline) = (term.read("log").len(), Timestamp::now() + Duration::from_secs(5));
    term.edit("[class]", &format!("[class]\ndeadline = {deadline}"));
    let since = |words: &str| term.read("log")[logged..].contains(words);
    term.wait_for(|| since("on new boards") && has_credit(&term));
    assert!(since("credit.csv waits for the next competition") && since("Going on with the new"));
    let standings = term.scratch.json("report course/results")["standings"].clone();
    let row = standings.as_array().unwrap().iter().find(|row| row["entry"] == "s03").unwrap();
    let credit = row["extra_credit"].as_f64().unwrap();
    assert!(credit > 0.0 && term.read("credit.csv").contains(&format!("s03,{credit}\n")));
}

#[test]
fn a_watcher_finds_copies_among_downloads_and_publishes_a_new_title_at_once() {
    let mut term = Term::new();
    term.edit("url = 'server.invalid:repos/{id}'", "sources = 'in'");
    term.scratch.write("in/s01/entry.c", wanderer(5));
    term.start();
    term.wait_for(|| term.page("s01").contains("Feedback for s01"));
    term.wait_for(|| term.read("log").contains("The competition is up to date"));

    term.scratch.write("upload/entry.c", disguised(5));
    fs::rename(term.scratch.path("upload"), term.scratch.path("in/s02")).unwrap();
    term.wait_for_marks("s01,6 s02,6 s03,0");
    term.edit("game =", "title = 'Autumn Cup'\ngame =");
    term.wait_for(|| term.read("log").contains("same moves as s01"));
    assert!(term.read("course/site/index.html").contains("Autumn Cup"));
    assert!(term.page("s02").contains("Autumn Cup") && !term.page("s02").contains("same moves"));
}

#[test]
fn a_long_competition_delays_no_grade_and_a_signal_ends_it_all() {
    let mut term = Term::new();
    term.edit("rounds = 1", "rounds = 50000");
    term.start();
    term.wait_for(|| term.read("course/results/games.jsonl").contains(r#""type":"game""#));
    let fix = term.push("s03", &entry(3));
    term.wait_for_marks("s01,6 s02,4 s03,6");
    assert!(term.page("s03").contains(&fix) && term.page("s03").contains("the next competition"));
    assert!(!term.read("log").contains("The competition is up to date"));

    // Before a deadline, an outage fails each round, and the watcher goes on.
    term.scratch.write("down", "");
    term.wait_for_log("no repository could be reached", 1);
    fs::remove_file(term.scratch.path("down")).unwrap();
    term.push("s02", &entry(2));
    term.wait_for_marks("s01,6 s02,6 s03,6");

    let mut watcher = term.watcher.take().unwrap();
    term.scratch.shell(&format!("kill -TERM {}", watcher.id())).exits(0);
    assert_eq!(watcher.wait().unwrap().code(), Some(0));
    term.wait_for(|| term.processes() == 0);

    // Cron can take over.
    term.edit("rounds = 50000", "rounds = 1");
    let ssh = "export GIT_SSH_COMMAND='sh ssh.sh' GIT_SSH_VARIANT=simple";
    term.scratch.shell(&format!("{ssh}; joust course course.toml")).exits(0).says("3 ranked");
}
