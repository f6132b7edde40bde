//! `run --replay-forfeits`.

use joust_tests::{Scratch, json_lines, log_line};
use serde_json::json;

use crate::runs::standings;

const RUN: &str = "run mineopoly miner blocker random --sizes 10 --rounds 3 --seed 1";

/// Makes a stored run look as if the machine had made each of `entries` run out of time, or concede,
/// in every game against `random`.
fn blame(scratch: &Scratch, folder: &str, entries: &[&str]) {
    let path = format!("{folder}/games.jsonl");
    let mut log = Vec::new();
    for line in scratch.read(&path).lines() {
        let mut game = json_lines(line).remove(0);
        let is_last_round = game["round"] == 2;
        let record = &mut game["record"];
        let seat_of = |id: &str| (0..2).find(|&seat| record["players"][seat]["entry"] == id);
        let (Some(seat), Some(other)) =
            (entries.iter().find_map(|id| seat_of(id)), seat_of("random"))
        else {
            log.extend(line.bytes().chain([b'\n']));
            continue;
        };
        let fault = json!({"seat": seat, "kind": "timeout", "message": "", "call": "load", "turn": 0, "conceded": is_last_round});
        let scores = if seat == 0 { [-1, 0] } else { [0, -1] };
        record["outcome"] = json!({"turns": 0, "scores": scores, "winner": other, "fault": fault});
        record["actions"] = json!("");
        let (heading, _) = line.split_once(",\"record\":").unwrap();
        log.extend(log_line(format!("{heading},\"record\":{record}").as_bytes()));
    }
    scratch.write(path, log);
}

#[test]
fn forfeits_are_played_again_and_the_old_games_stay_in_the_log() {
    let scratch = Scratch::default();
    let run = format!("{RUN} --out run");
    let fair = standings(&scratch.json(&run));
    blame(&scratch, "run", &["miner", "blocker"]);
    let before = scratch.read("run/games.jsonl");
    let lost = scratch.joust("games run --entry miner --fault --json").json_lines().remove(0);
    let id = lost["id"].as_str().unwrap();

    scratch.joust(&format!("{run} --replay-forfeits nobody")).refuses("has the id nobody");
    scratch.joust(&format!("{RUN} --out new --replay-forfeits")).refuses("no run is stored here");
    assert_eq!(
        scratch.json(&format!("{run} --replay-forfeits miner --replay-forfeits random"))["played"],
        6
    );
    assert_eq!(scratch.json(&format!("{run} --replay-forfeits"))["played"], 6);
    assert_eq!(standings(&scratch.json("report run --html site")), fair);
    assert!(!scratch.read("site/entries/miner.html").contains("out of time"));

    let after = scratch.read("run/games.jsonl");
    assert!(after.split_once('\n').unwrap().1.starts_with(before.split_once('\n').unwrap().1));
    assert_eq!(json_lines(&after)[0]["version"], 2);
    let count =
        |flags: &str| scratch.joust(&format!("games run {flags}")).exits(0).out.lines().count();
    assert_eq!(["", "--fault", "--all", "--all --fault"].map(count), [18, 0, 30, 12]);
    assert_ne!(scratch.json(&format!("replay run --game {id}"))["turn"], 0);
    assert_eq!(scratch.json(&format!("replay run --game {id} --attempt 0"))["turn"], 0);

    let kept = after.split_inclusive('\n').filter(|line| !line.contains("\"annulment\""));
    scratch.write("run/games.jsonl", kept.collect::<String>());
    assert_eq!(standings(&scratch.json("report run")), fair);

    // An interruption leaves a prefix of the log.
    let annulled = after.rfind("{\"type\":\"annulment\"").unwrap();
    scratch
        .write("run/games.jsonl", &after[..annulled + after[annulled..].find('\n').unwrap() + 50]);
    assert_eq!(scratch.json("report run")["missing"], 6);
    assert_eq!(standings(&scratch.json(&run)), fair);
}

#[test]
fn a_merge_takes_the_games_that_were_played_again_whichever_side_has_them() {
    let scratch = Scratch::default();
    let fair = standings(&scratch.json(RUN));
    let shard = |number: u8| format!("{RUN} --shard {number}/2 --out s{number}");
    for number in [1, 2] {
        scratch.json(&shard(number));
        blame(&scratch, &format!("s{number}"), &["miner"]);
    }
    for folder in ["early", "late"] {
        assert_ne!(standings(&scratch.json(&format!("merge s1 s2 --out {folder}"))), fair);
    }
    scratch.json(&format!("{RUN} --out whole"));
    let warned = scratch.joust("merge whole --out late").exits(0).err;
    assert!(warned.contains("whole has another result for 6 games"), "{warned}");
    scratch.json(&format!("{RUN} --out early --replay-forfeits"));
    assert_eq!(standings(&scratch.json("merge s1 s2 --out early")), fair);
    for number in [1, 2] {
        scratch.json(&format!("{} --replay-forfeits", shard(number)));
    }
    for folder in ["late", "new"] {
        assert_eq!(standings(&scratch.json(&format!("merge s1 s2 --out {folder}"))), fair);
        assert_eq!(standings(&scratch.json(&format!("report {folder}"))), fair);
    }
}

#[test]
fn an_entry_that_still_hangs_concedes_again() {
    let scratch = Scratch::default();
    scratch.rogue("hangs.so", "turn sleep");
    let run = "run mineopoly hangs.so random --sizes 10 --rounds 3 --cpu-limit 0.05 --out run";
    scratch.json(run);
    assert_eq!(scratch.json(&format!("{run} --replay-forfeits hangs"))["played"], 6);
    let games = scratch.joust("games run --json").json_lines();
    assert!(games.iter().all(|game| game["attempt"] == 1));
    assert_eq!(games.iter().filter(|game| game["fault"]["conceded"] == true).count(), 2);
}
