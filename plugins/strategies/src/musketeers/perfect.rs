use std::fmt;
use std::time::Duration;

use joust_plugin_api::Budget;
use joust_plugin_api::musketeers::{Agent, AgentRng, DEFAULT_BUDGET, Move, Position, Setup, Side};

use super::solver::{MEMO_BYTES, Search, choice};

/// With this many guards or more, the guards win every unfinished position that can be reached from
/// the start. A test of the solver visits them all.
pub(super) const EARLY_GUARDS: usize = 16;

/// The first turn comes at most this far from the start: after an opening and one move.
const FIRST_TURN_PLIES: usize = 5;

/// The budget charged for a node, several times what it takes.
const NODE_TIME: Duration = Duration::from_nanos(2500);

/// The least budget with room for the solver's table.
const TABLE_BUDGET: Budget = Budget::new(Duration::from_secs(10), 256 << 20);

/// The nodes spent on each of the opponent's replies when looking for a trap.
const NODES_PER_REPLY: u64 = 500;

/// Keeps every win, and in a lost position leaves the opponent the fewest sound replies that a
/// short search finds.
///
/// It counts search nodes and never reads the clock, so the same game always goes the same way.
/// Each move may use half of the nodes left in the budget. If that does not settle a position:
///
/// - In a game from the standard start or a competition's opening, with at least 10 s and 256 MiB,
///   it builds the [`Solver`](super::Solver)'s table. So there it never gives up a win.
/// - On any other board, or with a smaller budget, it plays the move that
///   [`Greedy`](super::Greedy) likes best among those not proved to lose. That may give up a win,
///   but keeps it within the budget.
pub struct Perfect {
    search: Search,
    /// The game's allowance.
    nodes: u64,
    affords_table: bool,
    /// The positions of this game that are known to follow from the standard start.
    reachable: Vec<Position>,
}

impl Perfect {
    fn new(budget: Budget) -> Self {
        let memo_bytes = (budget.memory_bytes / 4).min(MEMO_BYTES as u64);
        Self {
            search: Search::new(memo_bytes as usize),
            nodes: budget.cpu_time.div_duration_f64(NODE_TIME) as u64,
            affords_table: budget.cpu_time >= TABLE_BUDGET.cpu_time
                && budget.memory_bytes >= TABLE_BUDGET.memory_bytes,
            reachable: Vec::new(),
        }
    }

    /// Whether `position` is known to follow from the start. If so, it vouches for the next turn.
    fn trace_to_start(&mut self, position: &Position) -> bool {
        let traced = self.reachable.iter().rev().any(|known| leads_to(known, position, 2))
            || leads_to(&Position::START, position, FIRST_TURN_PLIES);
        if traced {
            self.reachable.push(*position);
        }
        traced
    }
}

impl Agent for Perfect {
    fn name(&self) -> String {
        "Perfect".into()
    }

    fn initialize(&mut self, setup: Setup) {
        *self = Self::new(setup.budget);
    }

    fn choose_move(&mut self, position: &Position, _: &mut AgentRng) -> Move {
        let reachable = self.trace_to_start(position);
        let must_be_exact = reachable && self.affords_table;
        let search = &mut self.search;
        let limit = search.nodes().midpoint(self.nodes);

        let hopeful = if reachable && position.guards().len() >= EARLY_GUARDS {
            choice::hopeful_move(position, |next| next.winner().or(Some(Side::Guards)))
        } else {
            // The search's own order of moves finds a win sooner than asking about each in turn.
            search.winner_within(position, limit);
            search.proven_move(position).or_else(|| {
                choice::hopeful_move(position, |next| {
                    if must_be_exact {
                        Some(search.winner(next, limit))
                    } else {
                        search.winner_within(next, limit)
                    }
                })
            })
        };
        let trap = || {
            choice::best_trap(position, |result| {
                if reachable && result.guards().len() >= EARLY_GUARDS {
                    return result.winner().or(Some(Side::Guards));
                }
                search.winner_within(result, limit.min(search.nodes() + NODES_PER_REPLY))
            })
        };
        hopeful.or_else(trap).expect(super::HAS_A_MOVE)
    }
}

impl Default for Perfect {
    fn default() -> Self {
        Self::new(DEFAULT_BUDGET)
    }
}

impl fmt::Debug for Perfect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Perfect").finish_non_exhaustive()
    }
}

/// Whether at most `plies` moves lead from `from` to `to`.
fn leads_to(from: &Position, to: &Position, plies: usize) -> bool {
    from == to || plies > 0 && from.successors().any(|(_, next)| leads_to(&next, to, plies - 1))
}

#[cfg(test)]
mod tests {
    use joust_plugin_api::rand::SeedableRng;

    use super::*;
    use crate::musketeers::{Greedy, Random};

    /// Too hard for any search without the table, and not reachable from the start.
    const HARD: &str = "GUARD\nX O O O X\nO O O O O\nO O O _ O\nO O O O O\nO O O O X";

    #[test]
    fn a_board_that_is_too_hard_stays_within_the_budget() {
        for budget in [
            DEFAULT_BUDGET,
            Budget::new(Duration::from_millis(50), 1 << 20),
            Budget::new(Duration::ZERO, 0),
        ] {
            let mut agent = Perfect::default();
            agent.initialize(Setup::new(Side::Guards, budget));
            let mut rng = AgentRng::seed_from_u64(0);
            let mut position: Position = HARD.parse().unwrap();
            position = position.play(agent.choose_move(&position, &mut rng)).unwrap();
            assert_eq!(agent.search.nodes(), agent.nodes / 2, "the first move is cut short");
            while position.winner().is_none() {
                position = position.play(agent.choose_move(&position, &mut rng)).unwrap();
            }
            assert!(agent.search.nodes() <= agent.nodes);
            assert!(agent.reachable.is_empty(), "so it builds no table");
        }
    }

    #[test]
    fn without_nodes_the_table_still_keeps_the_win() {
        let mut agent = Perfect { nodes: 0, ..Perfect::default() };
        let mut rng = AgentRng::seed_from_u64(0);
        for _ in 0..50 {
            let mut position = Position::START;
            while position.winner().is_none() {
                let chosen = match position.to_move() {
                    Side::Musketeers if position.guards().len() > 19 => {
                        Random.choose_move(&position, &mut rng)
                    }
                    Side::Musketeers => Greedy.choose_move(&position, &mut rng),
                    Side::Guards => agent.choose_move(&position, &mut rng),
                };
                position = position.play(chosen).unwrap();
            }
            assert_eq!(position.winner(), Some(Side::Guards));
        }
    }

    #[test]
    fn every_opening_is_traced_to_the_start_from_either_seat() {
        let mut positions = vec![Position::START];
        for _ in 0..=5 {
            assert!(positions.iter().all(|position| Perfect::default().trace_to_start(position)));
            positions =
                positions.iter().flat_map(Position::successors).map(|(_, next)| next).collect();
        }
    }
}
