//! The game's constants and the places that are the same on every board.
//!
//! ```
//! use joust_plugin_api::mineopoly::{Color, Point, rules};
//!
//! assert_eq!(rules::target_score(14), 5880);
//! assert_eq!(rules::markets(14, Color::Red), [Point::new(3, 10), Point::new(10, 3)]);
//! assert_eq!(rules::price_after_sale(400, 2), 300);
//! ```

use std::ops::RangeInclusive;
use std::time::Duration;

use super::{Color, Point, Tile};
use crate::Budget;

/// The sizes that a board can have.
pub const BOARD_SIZES: RangeInclusive<i32> = 10..=256;

/// How many items a robot can carry, autominers included.
pub const INVENTORY_SIZE: i32 = 5;

/// A robot's charge at the start, and the most that it can hold.
pub const FULL_CHARGE: i32 = 80;

/// The charge that a robot gains by ending a turn on a recharger.
pub const RECHARGE_PER_TURN: i32 = 8;

/// The chance that a robot without charge makes its move.
pub const LOW_POWER_MOVE_CHANCE: f64 = 0.25;

/// An autominer hits each tile in its reach once in this many turns.
pub const AUTOMINER_PERIOD: i32 = 4;

/// The number of turns after which the higher score wins.
pub const TURN_LIMIT: i32 = 1000;

/// What an entry may use in one game, unless the competition says otherwise.
pub const DEFAULT_BUDGET: Budget = Budget::new(Duration::from_secs(2), 512 << 20);

/// The score that ends the game, at the end of the turn in which it is reached.
#[inline]
pub const fn target_score(size: i32) -> i32 {
    30 * size * size
}

/// What `price` falls to when `sold` gems of its kind are sold. Both players share the prices.
#[inline]
pub const fn price_after_sale(price: i32, sold: i32) -> i32 {
    price * (8 - sold) / 8
}

/// A colour's two markets. Its robot starts on the first.
#[inline]
pub const fn markets(size: i32, color: Color) -> [Point; 2] {
    let (low, high) = (size / 4, 3 * size / 4);
    match color {
        Color::Red => [Point::new(low, high), Point::new(high, low)],
        Color::Blue => [Point::new(high, high), Point::new(low, low)],
    }
}

/// The four rechargers in the centre.
#[inline]
pub const fn rechargers(size: i32) -> [Point; 4] {
    let (low, high) = (size / 2 - 1, size / 2);
    [Point::new(low, low), Point::new(high, low), Point::new(low, high), Point::new(high, high)]
}

/// Where the two autominers lie at the start.
pub const fn autominer_starts(size: i32) -> [Point; 2] {
    [Point::new(1, size - 2), Point::new(size - 2, size - 2)]
}

/// Every market and recharger, with its tile.
pub fn landmarks(size: i32) -> impl Iterator<Item = (Point, Tile)> {
    let markets_of = move |color| markets(size, color).map(|at| (at, Tile::Market(color)));
    let rechargers = rechargers(size).map(|at| (at, Tile::Recharger));
    Color::ALL.into_iter().flat_map(markets_of).chain(rechargers)
}

#[track_caller]
pub(super) fn assert_size(size: i32) {
    assert!(BOARD_SIZES.contains(&size), "a board's size is 10 to 256, not {size}");
}
