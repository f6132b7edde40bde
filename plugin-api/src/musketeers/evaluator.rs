use super::{Move, Position, Side};

/// Scores positions. A higher score favours the musketeers.
///
/// Any closure from a position to a score is one.
///
/// ```
/// use joust_plugin_api::musketeers::{BoardEvaluator, Position};
///
/// let few_captures = |position: &Position| {
///     -((position.musketeers().neighbors() & position.guards()).len() as f64)
/// };
/// let best = few_captures.best_move(&Position::START).unwrap();
/// assert!(Position::START.play(best).is_ok());
/// ```
pub trait BoardEvaluator {
    /// How good `position` is for the musketeers.
    #[doc(alias = "evaluateBoard")]
    fn evaluate(&self, position: &Position) -> f64;

    /// The move whose result scores best for the side to move, and the first of them if several do.
    /// A finished game has none.
    fn best_move(&self, position: &Position) -> Option<Move> {
        let sign = if position.to_move() == Side::Musketeers { -1.0 } else { 1.0 };
        position
            .successors()
            .map(|(candidate, next)| (candidate, sign * self.evaluate(&next)))
            .min_by(|(_, a), (_, b)| a.total_cmp(b))
            .map(|(best, _)| best)
    }
}

impl<F: Fn(&Position) -> f64> BoardEvaluator for F {
    fn evaluate(&self, position: &Position) -> f64 {
        self(position)
    }
}
