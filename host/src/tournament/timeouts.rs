//! The time-out rule, which keeps an entry that hangs from holding up a run.
//!
//! Against one opponent and in one seat, an entry that runs out of time in both of its first two
//! games concedes its other games. One that does so in its first two games on a size concedes the
//! others on that size.

use crate::model::Seat;

/// The rule for one pair's games. They are numbered round by round, within a round size by size,
/// and within a size seating by seating.
#[derive(Clone, Copy, Debug)]
pub struct TimeoutRule {
    /// How many games a pair plays in one round.
    pub games_per_round: usize,
}

impl TimeoutRule {
    /// How many of a pair's first games can make it concede others. Each of them depends only on
    /// earlier ones with the same seating, so played in that order, and before the rest, all come out
    /// the same for any jobs, shards and interruptions.
    pub fn deciding_games(self) -> usize {
        2 * self.games_per_round
    }

    /// Who concedes this game, given who ran out of time in an earlier one.
    pub fn conceder(self, game: usize, timed_out: impl Fn(usize) -> Option<Seat>) -> Option<Seat> {
        for stride in self.strides() {
            let (first, second) = (game % stride, game % stride + stride);
            if game > second
                && let Some(seat) = timed_out(first)
                && timed_out(second) == Some(seat)
            {
                return Some(seat);
            }
        }
        None
    }

    /// How far apart the games are that have the same seating, and the same seating and size.
    fn strides(self) -> [usize; 2] {
        [2, self.games_per_round]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Seat::{First, Second};

    /// Three sizes.
    const RULE: TimeoutRule = TimeoutRule { games_per_round: 6 };

    /// The games of four rounds that are conceded after these time-outs.
    fn conceded(timeouts: &[(usize, Seat)]) -> Vec<usize> {
        let timed_out = |game| timeouts.iter().find(|found| found.0 == game).map(|found| found.1);
        (0..24).filter(|&game| RULE.conceder(game, timed_out).is_some()).collect()
    }

    #[test]
    fn the_first_two_games_in_a_seat_concede_that_seat() {
        assert_eq!(conceded(&[(1, Second), (3, Second)]), [5, 7, 9, 11, 13, 15, 17, 19, 21, 23]);
        assert_eq!(RULE.conceder(5, |_| Some(Second)), Some(Second));
    }

    #[test]
    fn the_first_two_games_on_a_size_concede_that_size() {
        assert_eq!(conceded(&[(4, First), (10, First)]), [16, 22]);
    }

    #[test]
    fn other_time_outs_cost_only_their_own_games() {
        for timeouts in [
            [(0, First), (2, Second)],
            [(0, First), (1, First)],
            [(2, First), (4, First)],
            [(6, First), (12, First)],
        ] {
            assert_eq!(conceded(&timeouts), [0; 0], "{timeouts:?}");
        }
    }

    #[test]
    fn a_game_depends_only_on_earlier_deciding_games_with_its_seating() {
        for games_per_round in [2, 6] {
            let rule = TimeoutRule { games_per_round };
            for game in 0..24 {
                rule.conceder(game, |earlier| {
                    assert!(
                        earlier < game.min(rule.deciding_games()),
                        "{game} depends on {earlier}"
                    );
                    assert_eq!(earlier % 2, game % 2);
                    Some(if earlier < 2 { First } else { Second })
                });
            }
        }
    }
}
