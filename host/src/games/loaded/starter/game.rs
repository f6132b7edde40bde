//! A row of coins lies on the table. The seats take turns to take the coin at either end, and the
//! richer one wins.
//!
//! Turn this into your own game, and run `joust check .` after each change. The trait's manual opens
//! with `cargo doc --open -p joust-plugin-api`, under `game`.

use std::collections::VecDeque;

use joust_plugin_api::draw::Ink;
use joust_plugin_api::game::{Cell, Game, GameRng, Part, Picture};
use joust_plugin_api::rand::{RngExt, SeedableRng};
use serde::Serialize;
use serde_json::json;

const TAKE_LEFT: u32 = 0;
const TAKE_RIGHT: u32 = 1;

/// One game in progress.
struct Coins {
    row: VecDeque<i32>,
    purses: [i32; 2],
    next_seat: usize,
}

impl Game for Coins {
    const NAME: &str = "{{name}}";
    const TITLE: &str = "Coins in a Row";
    const SEATS: [&str; 2] = ["first", "second"];
    const SIZES: &[usize] = &[10, 15];
    /// To pass `joust grade`, win this percentage of games against `random` from each seat.
    const TEST: &[Part] = &[Part::new(0, 75), Part::new(1, 60)];

    fn new(seed: u64, size: Option<usize>) -> Self {
        // Draw all chance from the seed, so that a stored game can be played again.
        let mut rng = GameRng::seed_from_u64(seed);
        let row = (0..size.unwrap_or(10)).map(|_| rng.random_range(1..=9)).collect();
        Self { row, purses: [0, 0], next_seat: 0 }
    }

    fn to_act(&self) -> Option<usize> {
        if self.row.is_empty() { None } else { Some(self.next_seat) }
    }

    fn legal_actions(&self) -> Vec<u32> {
        vec![TAKE_LEFT, TAKE_RIGHT]
    }

    fn act(&mut self, action: u32) {
        let coin = if action == TAKE_LEFT { self.row.pop_front() } else { self.row.pop_back() };
        self.purses[self.next_seat] += coin.expect("nobody acts once the row is empty");
        self.next_seat = 1 - self.next_seat;
    }

    /// An entry learns this and nothing else, so leave out whatever is secret.
    fn view(&self, seat: usize) -> impl Serialize {
        json!({ "coins": self.row, "mine": self.purses[seat], "theirs": self.purses[1 - seat] })
    }

    fn scores(&self) -> [i32; 2] {
        self.purses
    }

    fn describe_action(action: u32) -> String {
        if action == TAKE_LEFT { "take the left coin" } else { "take the right coin" }.into()
    }

    /// Nothing is hidden here, so every seat sees the same.
    fn picture(&self, _seat: Option<usize>) -> Option<Picture> {
        let coins = self.row.iter().map(|value| Cell::disc(Ink::Yellow).with_text(value));
        let [first, second] = self.purses;
        Some(Picture::grid([coins]).on(Ink::Green).line(format!("first {first}, second {second}")))
    }
}

joust_plugin_api::export_game!(Coins);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_seat_keeps_the_coins_that_it_takes() {
        let mut game = Coins { row: [1, 9, 2].into(), purses: [0, 0], next_seat: 0 };
        for action in [TAKE_RIGHT, TAKE_RIGHT, TAKE_LEFT] {
            game.act(action);
        }
        assert_eq!((game.to_act(), game.scores()), (None, [3, 9]));
    }
}
