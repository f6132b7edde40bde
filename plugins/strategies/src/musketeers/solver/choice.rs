//! Choosing a move, given a judge that names the winner of a position if it can.

use joust_plugin_api::musketeers::{BoardEvaluator, Move, Position, Side};

use crate::musketeers::greedy::Spread;

/// The best-looking move that is known to win, or else the best-looking one not known to lose.
pub fn hopeful_move(
    position: &Position,
    mut judge: impl FnMut(&Position) -> Option<Side>,
) -> Option<Move> {
    let mut undecided = None;
    for (candidate, next) in best_looking_first(position) {
        match judge(&next) {
            Some(winner) if winner == position.to_move() => return Some(candidate),
            Some(_) => {}
            None => undecided = undecided.or(Some(candidate)),
        }
    }
    undecided
}

/// For a lost position, the move after which the smallest share of replies is known to keep the
/// opponent's win. Of equals it takes the best-looking.
pub fn best_trap(
    position: &Position,
    mut judge: impl FnMut(&Position) -> Option<Side>,
) -> Option<Move> {
    let opponent = Some(position.to_move().opponent());
    let mut sound_share = |next: Position| match next.successors() {
        replies if replies.len() == 0 => f64::INFINITY,
        replies => {
            let sound = replies.clone().filter(|(_, result)| judge(result) == opponent);
            sound.count() as f64 / replies.len() as f64
        }
    };
    best_looking_first(position)
        .into_iter()
        .map(|(candidate, next)| (candidate, sound_share(next)))
        .min_by(|(_, a), (_, b)| a.total_cmp(b))
        .map(|(best, _)| best)
}

fn best_looking_first(position: &Position) -> Vec<(Move, Position)> {
    let sign = if position.to_move() == Side::Musketeers { -1.0 } else { 1.0 };
    let cost = |next| sign * Spread.evaluate(&next);
    let mut successors: Vec<_> = position.successors().collect();
    successors.sort_by(|&(_, a), &(_, b)| cost(a).total_cmp(&cost(b)));
    successors
}
