//! A Three Musketeers entry: it looks one move ahead, and otherwise plays at random.
//!
//! Look further by calling `successors` on each next position, or teach `value` what is good.

use joust_plugin_api::musketeers::{Agent, AgentRng, Move, Position, Side};
use joust_plugin_api::rand::seq::SliceRandom;

/// Whatever you want to remember from move to move goes in here.
#[derive(Default)]
struct Strategy {}

impl Agent for Strategy {
    fn name(&self) -> String {
        "{{name}}".into()
    }

    fn choose_move(&mut self, position: &Position, rng: &mut AgentRng) -> Move {
        let side = position.to_move();
        let mut options: Vec<(Move, Position)> = position.successors().collect();
        // Draw all chance from `rng`, so that a seed always gives the same game.
        options.shuffle(rng);
        let best = options.iter().max_by_key(|(_, next)| value(next, side));
        best.expect("an agent is only asked while it has a move").0
    }
}

/// How good `position` is for `side`.
fn value(position: &Position, side: Side) -> i32 {
    match position.winner() {
        Some(winner) if winner == side => 1,
        Some(_) => -1,
        None => 0,
    }
}

joust_plugin_api::export_agent!(Strategy);

#[cfg(test)]
mod tests {
    use joust_plugin_api::rand::SeedableRng;

    use super::*;

    #[test]
    fn musketeers_stay_out_of_a_line() {
        // B5-A5 would put all three in column A, and lose.
        let board = "MUSKETEER
            X _ _ _ _
            _ _ _ _ _
            X _ _ _ _
            _ _ _ _ _
            O X O _ _";
        let position = board.parse().unwrap();
        for seed in 0..10 {
            let mut rng = AgentRng::seed_from_u64(seed);
            let chosen = Strategy::default().choose_move(&position, &mut rng);
            assert_eq!(chosen.to_string(), "B5-C5");
        }
    }
}
