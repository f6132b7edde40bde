//! The API's engine, in terms of seats.

use joust_plugin_api::mineopoly::engine::{Engine, Grid, Robot};
use joust_plugin_api::mineopoly::{Color, Simulator, rules};

use crate::model::Seat;

pub(super) const SEATS: [&str; 2] = ["red", "blue"];

/// The notice of a pick-up. Its value is the item's index.
pub(super) const RECEIVED_ITEM: u8 = 0;
/// The notice of a sale. Its value is the total.
pub(super) const SOLD_INVENTORY: u8 = 1;

/// A match of Mine-opoly.
#[derive(Clone, Debug)]
pub struct MineMatch(pub(super) Engine);

impl MineMatch {
    /// The tiles and what lies on them.
    pub fn grid(&self) -> &Grid {
        self.0.grid()
    }

    /// The robot of a seat.
    pub fn robot(&self, seat: Seat) -> &Robot {
        &self.0.robots()[seat]
    }

    /// The prices of a diamond, an emerald and a ruby.
    pub fn prices(&self) -> [i32; 3] {
        self.0.prices()
    }

    /// The score that ends the game.
    pub fn target_score(&self) -> i32 {
        rules::target_score(self.grid().size())
    }

    /// The game as an entry's own test would hold it.
    pub fn simulator(&self) -> Simulator {
        Simulator::of_engine(self.0.clone())
    }
}

pub(super) fn color_of(seat: Seat) -> Color {
    if seat == Seat::First { Color::Red } else { Color::Blue }
}
