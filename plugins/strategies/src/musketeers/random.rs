use joust_plugin_api::musketeers::{Agent, AgentRng, Move, Position};
use joust_plugin_api::rand::seq::IteratorRandom;

/// Plays a uniformly chosen legal move.
#[derive(Debug, Default)]
pub struct Random;

impl Agent for Random {
    fn name(&self) -> String {
        "Random".into()
    }

    fn choose_move(&mut self, position: &Position, rng: &mut AgentRng) -> Move {
        position.legal_moves().choose(rng).expect(super::HAS_A_MOVE)
    }
}
