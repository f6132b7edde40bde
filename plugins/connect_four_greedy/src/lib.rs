//! An entry for Connect Four: it wins if it can, blocks if it must, and otherwise plays at random.
#![forbid(unsafe_code)]

// The game hands this file out, and `joust new` writes it.
mod board;

use joust_plugin_api::player::{Player, PlayerRng};
use joust_plugin_api::rand::seq::IndexedRandom;
use serde::Deserialize;
use serde::de::IgnoredAny;

use self::board::Board;

#[derive(Deserialize)]
struct View {
    board: Board,
    mark: u8,
}

#[derive(Default)]
struct Greedy;

impl Player for Greedy {
    type Configuration = IgnoredAny;
    type View = View;

    fn name(&self) -> String {
        "Greedy".into()
    }

    fn act(&mut self, view: View, legal_actions: &[u32], rng: &mut PlayerRng) -> u32 {
        let win_for = |mark: u8| {
            legal_actions.iter().find(|&&column| {
                let mut board = view.board.clone();
                let cell = board.drop_disc(column as usize, mark);
                board.line_through(cell).is_some()
            })
        };
        let forced = win_for(view.mark).or_else(|| win_for(3 - view.mark));
        *forced.or_else(|| legal_actions.choose(rng)).expect("there is always a legal action")
    }
}

joust_plugin_api::export_player!(Greedy);
