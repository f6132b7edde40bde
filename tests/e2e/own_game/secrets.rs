//! A seat never sees the other's cards, or its half of a simultaneous move.

use std::collections::BTreeSet;

use joust_tests::json_lines;
use serde_json::{Value, json};

use super::with_games;

fn actions_of(record: &Value) -> Vec<u64> {
    record["actions"].as_str().unwrap().split(' ').map(|card| card.parse().unwrap()).collect()
}

/// The games of a run, by their seed and their first seat.
fn stored_games(log: &str) -> BTreeSet<String> {
    let games = json_lines(log).into_iter().filter(|line| line["type"] == "game");
    games.map(|game| format!("{} {}", game["record"]["start"], game["record"]["actions"])).collect()
}

#[test]
fn alone_a_seat_is_told_its_own_hand_and_the_finished_tricks() {
    let scratch = with_games();
    let play = "match bids.so digest.so:tell=true digest.so:tell=true --seed 3 --save game.json";
    scratch.joust(play).exits(0);
    let record = scratch.saved("game.json");
    let cards = actions_of(&record);
    let tricks: Vec<_> = cards.chunks(2).collect();
    for seat in [0, 1] {
        let printouts = record["players"][seat]["output"].as_array().unwrap();
        let printed: String = printouts.iter().map(|one| one["text"].as_str().unwrap()).collect();
        let told = json_lines(&printed);
        assert_eq!((&told[0], told.len()), (&json!({ "tricks": 5 }), 6));
        for (trick, view) in told[1..].iter().enumerate() {
            let own = view["hand"].as_array().unwrap().iter().map(|card| card.as_u64().unwrap());
            let yet_to_play = tricks[trick..].iter().map(|cards| cards[seat]);
            assert_eq!(own.collect::<BTreeSet<_>>(), yet_to_play.collect());
            let hand = &view["hand"];
            assert_eq!(
                *view,
                json!({ "legal_actions": hand, "hand": hand, "tricks": tricks[..trick] })
            );
        }
    }
}

/// Each action of the entry hashes all that it was told, so the same games mean the same messages.
#[test]
fn in_a_bout_it_is_told_just_the_same() {
    let scratch = with_games();
    scratch.copy_library("view_digest", "twin.so");
    let [alone, shared] = [1, 128].map(|size| {
        let line = format!(
            "run bids.so digest.so twin.so --rounds 6 --seed 3 --bout-size {size} --out {size} -vv"
        );
        let ran = scratch.joust(&line).exits(0);
        assert_eq!(ran.err.contains("play a bout of"), size > 1);
        assert!(!ran.err.contains("broke a bout"));
        stored_games(&scratch.read(&format!("{size}/games.jsonl")))
    });
    assert_eq!((alone.len(), &alone), (12, &shared));
}

#[test]
fn a_replay_has_each_seats_side_of_it() {
    let scratch = with_games();
    scratch.joust("match bids.so random random --seed 3 --save game.json").exits(0);
    let sealed = actions_of(&scratch.saved("game.json"))[0].to_string();
    let moment = scratch.json("replay game.json --rules bids.so --turn 1");
    assert_eq!(moment["views"][0]["legal_actions"], json!([]));
    assert!(!moment["views"][1].to_string().contains(&sealed));
    insta::assert_snapshot!(
        scratch.joust("replay game.json --rules bids.so --turn 3").exits(0).out
    );
}
