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

/// Musketeers are safe when they are far from lining up, and far from the guards that could force
/// them to. On their turn it takes the mean over their captures, which shows the guards what bait
/// to leave.
pub(super) struct Spread;

impl BoardEvaluator for Spread {
    fn evaluate(&self, position: &Position) -> f64 {
        match (position.winner(), position.to_move()) {
            (Some(Side::Musketeers), _) => f64::INFINITY,
            (Some(Side::Guards), _) => f64::NEG_INFINITY,
            (None, Side::Guards) => safety(position),
            (None, Side::Musketeers) => {
                let total: f64 = position.successors().map(|(_, next)| safety(&next)).sum();
                total / position.legal_moves().len() as f64
            }
        }
    }
}

fn safety(position: &Position) -> f64 {
    let (musketeers, guards) = (position.musketeers(), position.guards());
    let distances = guards.iter().flat_map(|a| musketeers.iter().map(move |b| a.distance(b)));
    steps_to_line(musketeers) as f64 + 0.01 * distances.sum::<usize>() as f64
}

/// The fewest steps that would put the musketeers in one row or column.
pub(super) fn steps_to_line(musketeers: CellSet) -> usize {
    let extent = |coordinate: fn(Cell) -> usize| {
        let coordinates = musketeers.iter().map(coordinate);
        coordinates.clone().max().unwrap_or(0) - coordinates.min().unwrap_or(0)
    };
    extent(Cell::column).min(extent(Cell::row))
}
