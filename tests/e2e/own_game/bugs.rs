//! A game's bug is told in plain words, and costs no entry a game.

use joust_tests::{Ran, Scratch};

use super::with_games;

/// Each bug that shows in play, and what is said of it.
const IN_PLAY: [(&str, &str); 13] = [
    ("new", "as it started, it panicked at tests/fixtures/rogue_game/src/lib.rs:"),
    ("to_act", "in `to_act`, it panicked at"),
    ("legal_actions", "legal_actions went wrong"),
    ("act", "as legal, and then refused it: in `act`, it panicked at"),
    ("view", "view went wrong (with the seed 5, after the actions "),
    ("scores", "in `scores`, it panicked at"),
    ("third_seat", "it named the seat 2, and the seats are 0 and 1"),
    ("endless", "after 50 actions, which is its limit, it is still not over"),
    ("stuck", "it listed nothing for a seat that is to act"),
    ("huge_action", "it listed 4294967295, and an action is 0 to 2147483647"),
    ("huge_view", "bytes of JSON, and the limit is 64 KiB"),
    ("array_view", "it gave [], which is no JSON object"),
    ("odd_keys", "in `configuration`, this cannot be JSON: key must be a string"),
];

const IN_PICTURES: [(&str, &str); 3] = [
    ("picture", "in `picture`, it panicked at"),
    ("huge_picture", "KiB of JSON, and the limit is 512"),
    ("describe_action", "describe_action went wrong"),
];

fn with_bug(scratch: &Scratch, bug: &str, line: &str) -> Ran {
    Ran::from(scratch.command(line).env("GAME_BUG", bug))
}

#[test]
fn check_names_each_bug() {
    let scratch = with_games();
    let unrepeatable = [("unrepeatable", "FAIL  repeats from its seed: two games with one seed")];
    for (bug, words) in IN_PLAY.iter().chain(&IN_PICTURES).chain(&unrepeatable) {
        let checked = with_bug(&scratch, bug, "check rogue.so --seed 5").exits(1).says(words);
        checked.says("reproduce: joust check rogue.so --seed 5 --games 1");
    }
    let sound = scratch.json("check rogue.so --games 3");
    assert_eq!(joust_tests::column(&sound["steps"], "warning"), serde_json::json!(vec![false; 5]));
    with_bug(&scratch, "open_seed", "check rogue.so --games 3 --seed 9876543210123")
        .exits(0)
        .says("warn  keeps its seed secret");
}

#[test]
fn a_bug_in_play_stops_the_command_and_is_nobodys_forfeit() {
    let scratch = with_games();
    for (bug, words) in IN_PLAY {
        let line = "match rogue.so digest.so random --seed 5 --json";
        let stopped = with_bug(&scratch, bug, line).refuses(words).refuses("No entry is to blame");
        assert_eq!(stopped.out, "", "{bug}");
    }
    for (command, stored) in
        [("run rogue.so digest.so random --out run", "run"), ("grade rogue.so digest.so", "")]
    {
        with_bug(&scratch, "view", command).refuses("view went wrong");
        assert!(stored.is_empty() || scratch.joust("games run --json").exits(0).out.is_empty());
    }
}

#[test]
fn a_bug_in_a_picture_stops_only_what_draws() {
    let scratch = with_games();
    scratch.joust("match rogue.so random random --save game.json").exits(0);
    for (bug, words) in IN_PICTURES {
        with_bug(&scratch, bug, "match rogue.so random random").exits(0);
        with_bug(&scratch, bug, "replay game.json --rules rogue.so --html game.html")
            .refuses(words);
        assert!(!scratch.path("game.html").exists());
    }
    for flag in ["", "--json"] {
        let line = format!("replay game.json --rules rogue.so {flag}");
        with_bug(&scratch, "picture", &line).refuses("picture went wrong");
    }
}

#[test]
fn what_a_game_prints_or_draws_stays_text() {
    let scratch = with_games();
    let played =
        with_bug(&scratch, "prints", "match rogue.so random random --save game.json --json");
    assert!(played.err.contains("a game's own printing") && played.json()["turns"] == 6);
    let shown = with_bug(&scratch, "markup", "replay game.json --rules rogue.so --html game.html");
    shown.exits(0).says("</script>\u{fffd}[2J");
    assert!(scratch.read("game.html").contains("\\u003c/script>\u{fffd}[2J"));
}
