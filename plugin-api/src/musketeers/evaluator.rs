use super::{Agent, AgentRng, Move, Position, Side};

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
            // Adding zero makes -0.0 tie with 0.0.
            .map(|(candidate, next)| (candidate, sign * self.evaluate(&next) + 0.0))
            .min_by(|(_, a), (_, b)| a.total_cmp(b))
            .map(|(best, _)| best)
    }
}

impl<F: Fn(&Position) -> f64> BoardEvaluator for F {
    fn evaluate(&self, position: &Position) -> f64 {
        self(position)
    }
}

/// The course's `GreedyAgent`: it plays its evaluator's [best move](BoardEvaluator::best_move), and
/// takes its name from the evaluator's type.
#[derive(Clone, Debug, Default)]
pub struct GreedyAgent<E>(pub E);

impl<E: BoardEvaluator> Agent for GreedyAgent<E> {
    fn name(&self) -> String {
        let path = std::any::type_name::<E>().split('<').next().unwrap_or_default();
        path.rsplit("::").next().unwrap_or_default().into()
    }

    fn choose_move(&mut self, position: &Position, _: &mut AgentRng) -> Move {
        self.0.best_move(position).expect("an agent is only asked while it has a move")
    }
}

/// Exports a [`BoardEvaluator`](crate::musketeers::BoardEvaluator) that is also [`Default`] as this
/// library's entry. A [`GreedyAgent`](crate::musketeers::GreedyAgent) plays it.
///
/// ```
/// use joust_plugin_api::musketeers::{BoardEvaluator, Position};
///
/// #[derive(Default)]
/// struct FewCaptures;
///
/// impl BoardEvaluator for FewCaptures {
///     fn evaluate(&self, position: &Position) -> f64 {
///         -((position.musketeers().neighbors() & position.guards()).len() as f64)
///     }
/// }
///
/// joust_plugin_api::export_evaluator!(FewCaptures);
/// ```
#[macro_export]
macro_rules! export_evaluator {
    ($evaluator:ty) => {
        $crate::export_agent!($crate::musketeers::GreedyAgent<$evaluator>);
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_zeros_tie() {
        let (first, after_first) = Position::START.successors().next().unwrap();
        for zero in [0.0, -0.0] {
            let evaluator =
                |position: &Position| if *position == after_first { zero } else { -zero };
            assert_eq!(evaluator.best_move(&Position::START), Some(first));
        }
    }
}
