//! Logs that have been changed from outside, and logs of release 1.

use std::fs;
use std::process::Stdio;

use joust::games;
use joust::store::RunLog;
use joust::tournament::Results;
use joust_tests::{Scratch, log_line, root};
use serde_json::json;

use crate::processes::wait_until;

const RUN: &str = "run musketeers random greedy --out run";
const LOG: &str = "run/games.jsonl";

#[test]
fn a_log_that_is_replaced_during_its_run_is_an_error() {
    let replacements: [fn(&Scratch); 2] = [
        |scratch| fs::rename(scratch.path("copy"), scratch.path(LOG)).unwrap(),
        |scratch| scratch.write(LOG, ""),
    ];
    for replace in replacements {
        let scratch = Scratch::default();
        scratch.write("copy", "");
        let mut host = scratch.command(&format!("{RUN} --rounds 100000"));
        let host = host.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        wait_until(|| fs::metadata(scratch.path(LOG)).ok().filter(|log| log.len() > 2000));
        replace(&scratch);
        let ended = host.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), ended.stdout.len()), (Some(2), 0));
        assert!(String::from_utf8_lossy(&ended.stderr).contains("something else replaced"));
    }
}

#[test]
fn the_settings_of_a_deleted_roster_line_are_asked_for() {
    for earlier_runs in [0, 1] {
        let scratch = Scratch::default();
        for _ in 0..earlier_runs {
            scratch.json(&format!("{RUN} --rounds 1"));
        }
        scratch.json(&format!("{RUN} --rounds 2 --no-printing"));
        let log = scratch.read(LOG);
        let roster = log.lines().rfind(|line| line.contains("\"roster\"")).unwrap();
        scratch.write(LOG, log.replace(roster, &roster.replace("Greedy", "Greed")));
        scratch.joust(RUN).refuses("--rounds, --no-printing");

        scratch.write(LOG, log.replace(roster, ""));
        for line in [RUN, &format!("{RUN} --rounds 2"), "report run", "merge run --out all"] {
            scratch.joust(line).refuses("a roster line is missing");
        }
        let mended = scratch.json(&format!("{RUN} --rounds 2 --no-printing"));
        assert_eq!(json!([mended["played"], scratch.json("report run")["games"]]), json!([0, 4]));
    }
}

#[test]
fn joined_logs_and_unknown_lines_are_refused() {
    let scratch = Scratch::default();
    scratch.json(&format!("{RUN} --rounds 1"));
    scratch.json("run musketeers random greedy --rounds 1 --out other");
    let log = scratch.read(LOG);
    let unknown = String::from_utf8(log_line(br#"{"type":"bonus","points":3"#)).unwrap();
    for (more, cause) in [
        (scratch.read("other/games.jsonl"), "line 5: another log starts here"),
        (unknown, "line 5: this Joust knows no line of this type"),
    ] {
        scratch.write(LOG, log.clone() + &more);
        for line in [RUN, "report run", "games run", "merge run --out all"] {
            scratch.joust(line).refuses(cause);
        }
        assert_eq!(scratch.read(LOG), log.clone() + &more);
    }
}

#[test]
fn games_have_the_ids_that_release_1_gave_them() {
    for game in games::all() {
        let log = RunLog::open(&root().join("tests/frozen/files").join(game.name)).unwrap();
        let results = Results::open(&log).unwrap();
        assert!(results.shortfall().is_none() && results.schedule.total_games() > 0);
        for (slot, summary) in results.games.iter() {
            assert_eq!(results.schedule.game_id(slot), log.game_at(summary.offset).unwrap().id);
        }
    }
}

#[test]
fn a_log_that_needs_nothing_new_is_of_version_1() {
    let scratch = Scratch::default();
    scratch.json(&format!("{RUN} --rounds 1"));
    assert_eq!(scratch.json(&format!("{RUN} --replay-forfeits"))["played"], 0);
    assert!(scratch.read(LOG).contains(r#""version":1,"#));
}

#[test]
fn a_run_that_fails_its_self_test_stores_nothing() {
    let scratch = Scratch::default();
    scratch.compile("without_seccomp.c", "without_seccomp", &[]);
    scratch.write("mine/notes.txt", "");
    for out in ["new/run", "mine"] {
        let line = format!("./without_seccomp \"$0\" run mineopoly --out {out}");
        scratch.shell(&line).refuses("entries cannot be confined here");
    }
    assert!(!scratch.path("new").exists() && !scratch.path("mine/games.jsonl").exists());
    assert!(scratch.path("mine/notes.txt").exists());
}
