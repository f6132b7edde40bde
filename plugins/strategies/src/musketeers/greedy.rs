use joust_plugin_api::musketeers::{
    Agent, AgentRng, BoardEvaluator, Cell, CellSet, Move, Position, Side,
};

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

/// Musketeers are safe when they are far from lining up. On their turn they are as safe as their
/// average capture leaves them, which shows the guards how to drive them together.
pub(super) struct Spread;

impl BoardEvaluator for Spread {
    fn evaluate(&self, position: &Position) -> f64 {
        match (position.winner(), position.to_move()) {
            (Some(Side::Musketeers), _) => f64::INFINITY,
            (Some(Side::Guards), _) => f64::NEG_INFINITY,
            (None, Side::Guards) => spread(position.musketeers()) as f64,
            (None, Side::Musketeers) => {
                let spreads = position.successors().map(|(_, next)| spread(next.musketeers()));
                spreads.clone().sum::<usize>() as f64 / spreads.len() as f64
            }
        }
    }
}

/// How far the musketeers are from lining up: mostly the shorter side of the box around them.
pub(super) fn spread(musketeers: CellSet) -> usize {
    let extent = |coordinate: fn(Cell) -> usize| {
        let coordinates = musketeers.iter().map(coordinate);
        coordinates.clone().max().unwrap_or(0) - coordinates.min().unwrap_or(0)
    };
    let (width, height) = (extent(Cell::column), extent(Cell::row));
    5 * width.min(height) + width.max(height)
}
