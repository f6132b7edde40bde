//! Counting results.

use serde::Serialize;

use super::Seat;

/// Wins, draws and losses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// Games won.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost, forfeits included.
    pub losses: u32,
}

impl Tally {
    /// Counts a game that was played from `seat`.
    pub fn add(&mut self, seat: Seat, winner: Option<Seat>) {
        match winner {
            Some(winner) if winner == seat => self.wins += 1,
            Some(_) => self.losses += 1,
            None => self.draws += 1,
        }
    }

    /// All games.
    pub fn games(self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// A win is 1 and a draw is a half.
    pub fn points(self) -> f64 {
        f64::from(self.half_points()) / 2.0
    }

    /// The share of the possible points, if there were games.
    pub fn share(self) -> Option<f64> {
        (self.games() > 0).then(|| self.points() / f64::from(self.games()))
    }

    /// Twice the points, which is a whole number.
    pub fn half_points(self) -> u32 {
        2 * self.wins + self.draws
    }
}
