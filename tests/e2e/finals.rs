//! `joust finals`.

use std::collections::HashSet;
use std::fs;
use std::process::Stdio;

use insta::assert_snapshot;
use joust_tests::{Scratch, json_lines, root};
use serde_json::{Value, json};

use crate::processes::wait_until;

const RUN: &str =
    "run mineopoly miner blocker random in --sizes 10,12 --rounds 1 --seed 1 --out run";
const FINALS: &str = "finals run --seed 2 --out finals";

/// A run of three built-ins, a copy of a fourth, and an entry that prints and then panics.
fn played_run(flags: &str) -> (Scratch, Value) {
    let scratch = Scratch::default();
    scratch.copy_library("mineopoly_miner", "in/student1.so");
    let note = r#"-DTURN=puts("private note"); assert(!"/home/student/secret/x.c"); return 8;"#;
    scratch.c_entry("in/student2.so", &[note]);
    let run = scratch.json(&format!("{RUN} {flags}"));
    (scratch, run)
}

fn rows<'a>(value: &'a Value, list: &str) -> impl Iterator<Item = &'a Value> {
    value[list].as_array().unwrap().iter()
}

fn column<'a>(value: &'a Value, list: &str, field: &str) -> Vec<&'a Value> {
    rows(value, list).map(|row| &row[field]).collect()
}

fn games(scratch: &Scratch, played: &Value) -> Vec<Value> {
    rows(played, "games").map(|file| scratch.saved(file.as_str().unwrap())).collect()
}

fn published(scratch: &Scratch) -> String {
    scratch.shell("cd finals/bracket; find .; cat index.html replays/*").exits(0).out
}

#[test]
fn the_best_are_seeded_and_every_match_adds_up() {
    let (scratch, run) = played_run("");
    let finals = scratch.json(FINALS);
    assert_eq!(column(&finals, "finalists", "rank"), column(&run, "standings", "rank"));
    assert_eq!(column(&finals, "finalists", "bye"), [true, true, true, false, false]);
    let stages = ["quarterfinal", "semifinal", "semifinal", "final"];
    assert_eq!(column(&finals, "matches", "stage"), stages);
    let (seeds, winners) =
        (column(&finals, "finalists", "entry"), column(&finals, "matches", "winner"));
    let sides = [
        [seeds[3], seeds[4]],
        [seeds[0], winners[0]],
        [seeds[1], seeds[2]],
        [winners[1], winners[2]],
    ];
    assert_eq!(json!(column(&finals, "matches", "entries")), json!(sides));
    assert_eq!(&finals["winner"], winners[3]);

    for played in rows(&finals, "matches") {
        let (games, entries) = (games(&scratch, played), &played["entries"]);
        assert!(games.len() >= 8);
        let mut points = [0.0; 2];
        for (index, game) in games.iter().enumerate() {
            assert_eq!(game["start"], games[index ^ 1]["start"]);
            assert_eq!(game["start"]["size"], [10, 12][index / 2 % 2]);
            for (side, points) in points.iter_mut().enumerate() {
                let seat = (side + index) % 2;
                assert_eq!(game["players"][seat]["entry"], entries[side]);
                let winner = game["outcome"]["winner"].as_u64();
                *points += winner.map_or(0.5, |winner| f64::from(winner == seat as u64));
            }
        }
        assert_eq!(played["points"], json!(points));
        let loser = usize::from(played["winner"] == entries[0]);
        assert!(points[loser] <= points[1 - loser]);
    }
    assert_snapshot!("finals", scratch.joust(FINALS).exits(0).out);
    scratch.json(&format!("{FINALS} --named"));
    let site = published(&scratch);
    assert!(
        site.contains("student2") && !site.contains("private note") && !site.contains("secret")
    );
}

#[test]
fn no_board_was_played_in_the_run_or_in_another_stage() {
    let scratch = Scratch::default();
    let run = "run musketeers random greedy other.so --seed 1 --out run";
    scratch.copy_library("musketeers_random", "other.so");
    scratch.json(&format!("{run} --rounds 150"));
    scratch.json(&format!("{run} --rounds 1"));
    let log = json_lines(&scratch.read("run/games.jsonl"));
    let mut used: HashSet<_> =
        log.iter().map(|line| line["record"]["start"]["position"].clone()).collect();
    let finals = scratch.json("finals run --seed 1 --rounds 30 --out finals");
    for played in rows(&finals, "matches") {
        for game in games(&scratch, played).iter().step_by(2) {
            assert!(used.insert(game["start"]["position"].clone()), "{}", game["start"]);
        }
    }
    assert!(used.len() > 210);
}

#[test]
fn a_level_match_goes_on_and_then_goes_to_the_better_seed() {
    let scratch = Scratch::default();
    for name in ["a", "b", "c"] {
        scratch.c_entry(&format!("in/{name}.so"), &[]);
    }
    scratch.json("run mineopoly in --sizes 10 --rounds 1 --out run");
    let ran = scratch.joust("finals run --top 2 --rounds 1 --out finals --json").exits(0);
    assert!(ran.err.contains("3 entries take part, not 2, since some share rank 1"), "{}", ran.err);
    let finals = ran.json();
    assert_eq!(finals["winner"], finals["finalists"][0]["entry"]);
    assert_eq!(finals["matches"][0]["winner"], finals["finalists"][1]["entry"]);
    assert_eq!(finals["matches"][1]["points"], json!([5.0, 5.0]));
    assert_eq!(finals["matches"][1]["decided_by"], "seeding");

    scratch.json("run musketeers random greedy --rounds 1 --out duel");
    let is_broken = |finals: &Value| finals["matches"][0]["decided_by"] == "tie_break";
    let play = |seed| scratch.json(&format!("finals duel --rounds 1 --seed {seed} --out f{seed}"));
    let played = (0..30).map(play).find(is_broken).unwrap()["matches"][0].take();
    let points = [0, 1].map(|side| played["points"][side].as_f64().unwrap());
    assert!((points[0] - points[1]).abs() > 1.5 && rows(&played, "games").count() > 2, "{played}");
}

#[test]
fn staff_and_the_disqualified_take_no_place() {
    let (scratch, _) = played_run("--staff champion --disqualify miner --disqualify student2");
    let finals = scratch.json(FINALS);
    assert_eq!(column(&finals, "finalists", "entry"), ["blocker", "student1", "random"]);
    let two = scratch.json("finals run --top 2 --out two");
    assert_eq!(column(&two, "finalists", "entry"), ["blocker", "student1"]);
}

#[test]
fn finals_that_were_killed_end_as_uninterrupted_ones() {
    let (scratch, _) = played_run("");
    let whole = scratch.json("finals run --seed 2 --rounds 3 --out whole");
    let stored = || fs::read_dir(scratch.path("finals/games")).map_or(0, Iterator::count);
    for games in [1, 15] {
        let mut command = scratch.command(&format!("{FINALS} --rounds 3"));
        let mut host = command.stdout(Stdio::null()).spawn().unwrap();
        wait_until(|| (stored() >= games).then_some(()));
        host.kill().and_then(|()| host.wait()).unwrap();
    }
    let resumed = scratch.json("finals run --out finals");
    assert!(resumed["played"].as_u64() < whole["played"].as_u64());
    for field in ["entries", "points", "winner"] {
        assert_eq!(column(&resumed, "matches", field), column(&whole, "matches", field));
    }
    fs::remove_dir_all(scratch.path("in")).unwrap();
    assert_eq!(scratch.json("finals run --out finals")["played"], 0);
}

#[test]
fn only_the_revisions_that_earned_the_places_play() {
    let (scratch, _) = played_run("");
    // Release 2 kept no copies.
    scratch.shell("cp -r in kept; rm -r in/student2.so run/.joust-code").exits(0);
    scratch.copy_library("mineopoly_random", "in/student1.so");
    scratch
        .joust(FINALS)
        .refuses("student1: it has changed from revision")
        .refuses("student2: in/");
    assert!(!scratch.path("finals/finals.json").exists());
    scratch.joust(&format!("{FINALS} --entries champion")).refuses("none of the run's entries");
    scratch.json(&format!("{FINALS} --entries kept"));

    scratch.json(RUN);
    scratch.joust(FINALS).refuses("the finals stored here have").refuses("student1");
}

#[test]
fn a_run_keeps_the_code_for_its_finals_and_no_other() {
    let scratch = Scratch::default();
    let collect = |players: [&str; 2]| {
        for (id, player) in ["s1", "s2"].into_iter().zip(players) {
            scratch.copy_library(&format!("mineopoly_{player}"), &format!("in/{id}.so"));
        }
        scratch.json("collect mineopoly in --out class");
    };
    let run = |flags: &str| {
        let entries = "class project own.so:speed=2 --sizes 10 --rounds 1 --seed 1";
        scratch.json(&format!("run mineopoly {entries} {flags}"));
    };
    let matches = |run: &str, out: &str| {
        let finals = scratch.json(&format!("finals {run} --seed 2 --rounds 1 --out {out}"));
        json!(["entries", "points"].map(|field| column(&finals, "matches", field)))
    };
    scratch.joust("new mineopoly project --lang c").exits(0);
    scratch.c_entry("own.so", &[]);
    collect(["random", "blocker"]);
    run("--out run");
    collect(["miner", "blocker"]);
    run("--out run");
    assert_eq!(fs::read_dir(scratch.path("run/.joust-code")).unwrap().count(), 4);
    scratch.shell("for copy in run/.joust-code/*; do echo damage >> $copy; done").exits(0);
    run("--out run");
    run("--shard 1/2 --out first");
    run("--shard 2/2 --out second");
    scratch.json("merge second first --out merged");
    scratch.shell("cp -r run bare; rm -r bare/.joust-code").exits(0);
    let expected = matches("bare", "before");

    collect(["random", "random"]);
    scratch.shell("rm -r project own.so").exits(0);
    scratch.joust("finals bare --out lost").refuses("s1: it has changed");
    assert_eq!(matches("run", "after"), expected);
    assert_eq!(matches("merged", "after-merge"), expected);
}

#[test]
fn what_would_give_a_wrong_result_is_refused() {
    let (scratch, _) = played_run("");
    scratch.json("run mineopoly --sizes 10 --rounds 1 --seed 1 --shard 1/2 --out shard");
    scratch.joust("finals shard --out finals").refuses("not final");
    scratch.json("run mineopoly miner --out alone");
    scratch.joust("finals alone --out finals").refuses("the run ranks 1 entry");
    scratch.json(FINALS);
    for flag in ["--seed 3", "--top 2", "--rounds 1"] {
        scratch.joust(&format!("finals run --out finals {flag}")).refuses(&format!("not {flag}"));
    }
    scratch.joust(&format!("{FINALS} --cpu-limit 1")).refuses("limits of 2 s");
    scratch.json("run musketeers random greedy --rounds 1 --out duel");
    scratch.joust("finals duel --out finals").refuses("finals of mineopoly");

    let (game, draw) = ("finals/games/final-game-1.json", "finals/finals.json");
    for (damage, message) in [
        (scratch.read("finals/games/final-game-2.json"), "is not the game of"),
        (scratch.read(game).replace("\"turns\": ", "\"turns\": 1"), "delete it to play"),
        (String::new(), "delete it to play"),
    ] {
        scratch.write(game, damage);
        scratch.joust(FINALS).refuses(game).refuses(message);
    }
    fs::remove_file(scratch.path(game)).unwrap();
    assert_eq!(scratch.json(FINALS)["played"], 1);
    scratch.write(draw, scratch.read(draw).replace("\"version\": 1", "\"version\": 2"));
    scratch.joust(FINALS).refuses("update Joust");
    fs::remove_file(scratch.path(draw)).unwrap();
    scratch.joust(FINALS).refuses("it has games but no finals.json");
}

#[test]
fn a_place_that_will_not_do_is_named_before_any_game() {
    let (scratch, _) = played_run("");
    scratch.json("report run --html site --named");
    scratch.joust("finals run --out site/finals --named").refuses("would be published");
    scratch.write("other/bracket/roster.csv", "id\n");
    scratch.joust("finals run --out other").refuses("roster.csv: it holds a table");
    scratch.write("own/bracket/index.html", "mine");
    scratch.joust("finals run --out own").refuses("not a page that Joust wrote");
    assert!(!scratch.path("site/finals").exists() && !scratch.path("own/finals.json").exists());
}

#[test]
fn a_class_s_bracket_has_the_sites_aliases_and_no_ids() {
    let (scratch, _) = played_run("--title Autumn");
    scratch.json(&format!("{FINALS} --named"));
    scratch.json(FINALS);
    let site = published(&scratch);
    scratch.json(&format!("{FINALS} --anonymous"));
    assert!(published(&scratch) == site);
    for secret in ["student1", "student2", "\"Miner\"", "\"blocker\"", "private note", "x.c"] {
        assert!(!site.contains(secret), "{secret}");
    }
    let report = scratch.json("report run --html site");
    let aliases = report["aliases"].as_object().unwrap();
    assert_eq!(aliases.len(), 5);
    assert!(aliases.values().all(|alias| site.contains(alias.as_str().unwrap())));
    assert!(site.contains("Autumn · Finals"));
}

#[test]
fn frozen_finals_open_and_resume_without_playing() {
    for game in ["mineopoly", "musketeers"] {
        let (scratch, frozen) = (Scratch::default(), root().join("tests/frozen/finals").join(game));
        scratch.shell(&format!("cp -r '{}'/* .", frozen.display())).exits(0);
        let now = scratch.json("finals run --out finals");
        let then: Value = serde_json::from_str(&scratch.read("answer.json")).unwrap();
        assert_eq!([&now["played"], &now["winner"]], [&json!(0), &then["winner"]]);
        for list in ["finalists", "matches"] {
            for field in then[list][0].as_object().unwrap().keys() {
                assert_eq!(column(&now, list, field), column(&then, list, field), "{field}");
            }
        }
        assert!(scratch.path("finals/bracket/replays/final.html").exists());
    }
}
