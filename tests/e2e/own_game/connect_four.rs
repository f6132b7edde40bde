//! Connect Four against games that OpenSpiel played, and its picture in a terminal.

use std::fs;

use joust::build::BuildSettings;
use joust::languages::open_game;
use joust::model::{Board, Seed};
use joust_tests::{data, json_lines, library};
use serde_json::{Value, json};

use super::with_games;

#[test]
fn it_agrees_with_open_spiel() {
    let game = open_game(library("connect_four"), &BuildSettings::default()).unwrap();
    let path =
        std::env::var_os("CONNECT_FOUR_GAMES").map_or(data("connect_four.jsonl"), Into::into);
    let games = json_lines(&fs::read_to_string(path).unwrap());
    assert!(games.len() >= 12);
    for expected in games {
        let mut ours = game.chosen_start(Seed(0), Board::default()).unwrap().new_match();
        let digits = |text: &Value| -> Vec<u32> {
            text.as_str().unwrap().chars().map(|digit| digit.to_digit(10).unwrap()).collect()
        };
        for (step, action) in digits(&expected["actions"]).into_iter().enumerate() {
            let state = json!(ours.state());
            assert_eq!(
                state["legal_actions"],
                json!(digits(&expected["legal"][step])),
                "{expected}"
            );
            let view = &state["views"][step % 2];
            assert_eq!(
                json!([state["to_act"], view["mark"], view["step"]]),
                json!([step % 2, step % 2 + 1, step])
            );
            ours.act(action).unwrap();
        }
        let end = json!(ours.state());
        assert_eq!(end["views"][0]["board"], json!(digits(&expected["board"])), "{expected}");
        let [red, yellow] = ours.scores();
        assert_eq!(
            json!([end["to_act"], red - yellow]),
            json!([null, expected["return"]]),
            "{expected}"
        );
    }
}

#[test]
fn its_picture_can_be_read_without_colours() {
    let scratch = with_games();
    scratch.joust("match four.so greedy.so random --seed 4 --save game.json").exits(0);
    insta::assert_snapshot!(scratch.joust("replay game.json --rules four.so").exits(0).out);
}
