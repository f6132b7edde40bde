//! The exact solution of Three Musketeers.

pub(super) mod choice;
mod cube;
mod memo;
mod placement;
mod search;
mod table;
#[cfg(test)]
mod tests;

use std::fmt;

use joust_plugin_api::musketeers::{Move, Position, Side};

pub(super) use self::search::Search;

/// The most that a search remembers. With the table it stays below 200 MiB.
pub(super) const MEMO_BYTES: usize = 32 << 20;

/// The nodes, over all questions, after which the table is the cheaper way on.
const NODES_BEFORE_TABLE: u64 = 1_000_000;

/// Finds the winner of any board under perfect play.
///
/// It searches forward, which answers late positions at once. When that has proved too slow, it
/// spends a few seconds and 151 MiB on a table that makes every later question quick, so reuse one
/// solver for many boards.
///
/// ```
/// use joust_plugin_api::musketeers::{Position, Side};
/// use joust_strategies::musketeers::Solver;
///
/// let position: Position = "MUSKETEER
///     X _ _ _ _
///     _ _ _ _ _
///     _ _ _ _ _
///     X _ _ _ _
///     O X _ _ _"
///     .parse()?;
/// let mut solver = Solver::default();
/// assert_eq!(solver.winner(&position), Side::Musketeers);
/// assert_eq!(solver.winning_moves(&position), ["A4-A5".parse()?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    search: Search,
}

impl Solver {
    /// Who wins if both sides play perfectly, or who has won.
    pub fn winner(&mut self, position: &Position) -> Side {
        self.search.winner(position, NODES_BEFORE_TABLE)
    }

    /// The same, unless this solver would have searched more than `nodes` positions over all its
    /// questions. It never builds the table.
    pub fn winner_within(&mut self, position: &Position, nodes: u64) -> Option<Side> {
        self.search.winner_within(position, nodes)
    }

    /// The moves that keep a win for the side to move, in the order of [`Position::legal_moves`].
    pub fn winning_moves(&mut self, position: &Position) -> Vec<Move> {
        position
            .successors()
            .filter(|(_, next)| self.winner(next) == position.to_move())
            .map(|(winning, _)| winning)
            .collect()
    }

    /// A winning move, or else the one that leaves the opponent the largest share of losing replies.
    /// A finished game has none.
    pub fn advice(&mut self, position: &Position) -> Option<Move> {
        let mut judge = |next: &Position| Some(self.winner(next));
        choice::hopeful_move(position, &mut judge).or_else(|| choice::best_trap(position, judge))
    }
}

impl Default for Solver {
    /// A solver that has allocated nothing yet.
    fn default() -> Self {
        Self { search: Search::new(MEMO_BYTES) }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}
