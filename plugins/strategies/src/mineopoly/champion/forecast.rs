//! The prices to come.

use std::array;

use joust_plugin_api::mineopoly::Resource;

/// One number for each kind of gem, in the order of [`Resource::ALL`].
pub type PerKind = [f32; 3];

/// The share of its price that a kind loses for each gem sold.
const DROP_PER_GEM: f32 = 1.0 / 8.0;

/// How long after its next sale the opponent is expected to leave the prices alone.
const QUIET_TURNS: i32 = 24;

/// The opponent's expected selling: one sale that can be timed, and a steady trickle after it.
#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    /// The last turn in which a sale comes ahead of the opponent's.
    pub sale_turn: i32,
    pub sale: PerKind,
    pub gems_per_turn: PerKind,
}

impl Forecast {
    /// The forecast for an opponent that sells nothing. It is exact.
    pub const UNCONTESTED: Self =
        Self { sale_turn: i32::MAX, sale: [0.0; 3], gems_per_turn: [0.0; 3] };

    pub fn is_contested(&self) -> bool {
        self.sale_turn != Self::UNCONTESTED.sale_turn
    }

    /// What `prices` in turn `from` become by turn `to`, if only the opponent sells.
    #[inline]
    pub fn advance(&self, mut prices: PerKind, mut from: i32, to: i32) -> PerKind {
        if (from..to).contains(&self.sale_turn) {
            prices = after_sale(risen(prices, self.sale_turn - from), self.sale);
            from = self.sale_turn;
        }
        let trickle_from = from.max(self.sale_turn.saturating_add(QUIET_TURNS));
        if to <= trickle_from {
            return risen(prices, to - from);
        }
        // Half of the rise comes before the trickle's drop and half after it.
        let (turns, half) = ((to - trickle_from) as f32, (to - trickle_from) / 2);
        let prices = risen(prices, to - from - half);
        let dropped = array::from_fn(|kind| {
            prices[kind] / (1.0 + DROP_PER_GEM * self.gems_per_turn[kind] * turns)
        });
        risen(dropped, half)
    }

    /// What the opponent's next sale loses if the prices fall from `before` to `after` in `turn`.
    #[inline]
    pub fn damage(&self, before: PerKind, after: PerKind, turn: i32) -> f32 {
        if !self.is_contested() || turn > self.sale_turn {
            return 0.0;
        }
        let takings = |prices| value(self.sale, risen(prices, self.sale_turn - turn));
        takings(before) - takings(after)
    }
}

/// What `load` sells for at `prices`.
#[inline]
pub fn value(load: PerKind, prices: PerKind) -> f32 {
    load[0] * prices[0] + load[1] * prices[1] + load[2] * prices[2]
}

/// What selling `load` leaves of `prices`.
#[inline]
pub fn after_sale(prices: PerKind, load: PerKind) -> PerKind {
    array::from_fn(|kind| prices[kind] * (1.0 - DROP_PER_GEM * load[kind]))
}

/// What `prices` become in `turns` turns without a sale.
#[inline]
pub fn risen(prices: PerKind, turns: i32) -> PerKind {
    array::from_fn(|index| {
        let kind = Resource::ALL[index];
        let price = prices[index] + kind.price_rise() as f32 * turns as f32;
        let top = kind.top_price() as f32;
        if price < top { price } else { top }
    })
}
