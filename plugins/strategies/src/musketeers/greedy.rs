use joust_plugin_api::musketeers::{Agent, AgentRng, BoardEvaluator, Move, Position, Side};

/// Looks one move ahead, and takes the position that its evaluator likes best.
#[derive(Debug, Default)]
pub struct Greedy;

impl Agent for Greedy {
    fn name(&self) -> String {
        "Greedy".into()
    }

    fn choose_move(&mut self, position: &Position, _: &mut AgentRng) -> Move {
        Spread.best_move(position).expect(super::HAS_A_MOVE)
    }
}

/// Musketeers are safe when they are far from lining up.
struct Spread;

impl BoardEvaluator for Spread {
    fn evaluate(&self, position: &Position) -> f64 {
        match position.winner() {
            Some(Side::Musketeers) => f64::INFINITY,
            Some(Side::Guards) => f64::NEG_INFINITY,
            None => {
                let musketeers = position.musketeers();
                musketeers
                    .iter()
                    .flat_map(|a| musketeers.iter().map(move |b| a.distance(b)))
                    .sum::<usize>() as f64
            }
        }
    }
}
