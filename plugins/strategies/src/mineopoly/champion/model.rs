//! The game as the planner imagines it: what each stop costs, and what a situation is worth.

use joust_plugin_api::mineopoly::rules::{self, FULL_CHARGE, INVENTORY_SIZE, RECHARGE_PER_TURN};
use joust_plugin_api::mineopoly::{Point, Resource, View};

use super::field::{Field, SiteId};
use super::forecast::{self, Forecast, PerKind};
use super::p;

/// The turns that a move takes, on average, without charge.
const TURNS_PER_CRAWL: i32 = 4;

/// Charge that no plan spends, kept for stepping around the other robot.
pub const SPARE_CHARGE: i32 = 2;

/// The longest wait beside a market for prices at which the load wins.
const LONGEST_WAIT: i32 = 8;

/// One step of a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// Mine this site and pick up its gem.
    Collect(SiteId),
    /// Sell at this market.
    Sell(Point),
    /// Walk across the rechargers, and wait there for a full charge if `fill`.
    Recharge { fill: bool },
}

/// The robot's situation after some stops.
#[derive(Clone, Copy, Debug)]
pub struct State {
    /// Where it stands. `None` is whichever recharger is best for the next stop.
    pub at: Option<Point>,
    pub turn: i32,
    pub charge: i32,
    pub load: PerKind,
    pub score: f32,
    /// What its sales have cost the opponent.
    pub damage: f32,
    /// The prices in the turn `priced`, that of its last sale.
    prices: PerKind,
    priced: i32,
}

impl State {
    pub fn of(view: &View) -> Self {
        Self {
            at: Some(view.position()),
            turn: view.turn(),
            charge: (view.charge() - SPARE_CHARGE).max(0),
            load: Resource::ALL.map(|kind| view.inventory().count(kind) as f32),
            score: view.score() as f32,
            damage: 0.0,
            prices: Resource::ALL.map(|kind| view.price(kind) as f32),
            priced: view.turn(),
        }
    }

    #[inline]
    pub fn gems(&self) -> i32 {
        (self.load[0] + self.load[1] + self.load[2]) as i32
    }

    #[inline]
    fn walk(&mut self, moves: i32) {
        self.turn += self.turns_for(moves);
        self.charge = (self.charge - moves).max(0);
    }

    #[inline]
    fn turns_for(&self, moves: i32) -> i32 {
        moves + (moves - self.charge).max(0) * (TURNS_PER_CRAWL - 1)
    }
}

/// All that stays the same during one search.
pub struct Model<'a> {
    pub field: &'a Field,
    pub forecast: Forecast,
    pub markets: [Point; 2],
    pub target: f32,
    /// Whether the robot must always be able to run for its other market.
    pub wary: bool,
}

impl Model<'_> {
    #[inline]
    pub fn distance(&self, state: &State, to: Point) -> i32 {
        state.at.map_or_else(|| self.field.to_centre(to), |at| at.distance(to))
    }

    #[inline]
    fn to_market(&self, state: &State) -> i32 {
        self.distance(state, self.markets[0]).min(self.distance(state, self.markets[1]))
    }

    #[inline]
    pub fn to_centre(&self, state: &State) -> i32 {
        state.at.map_or(0, |at| self.field.to_centre(at))
    }

    /// Whether the robot can get to a market before the turn limit.
    #[inline]
    pub fn is_in_time(&self, state: &State) -> bool {
        state.turn + state.turns_for(self.to_market(state) + SPARE_CHARGE) <= rules::TURN_LIMIT
    }

    /// The situation after making `stop`.
    #[inline]
    pub fn after(&self, mut state: State, stop: Stop) -> State {
        match stop {
            Stop::Collect(id) => {
                let site = self.field.site(id);
                state.walk(self.distance(&state, site.at));
                state.turn += site.work.unwrap_or(0);
                state.load[site.kind as usize] += 1.0;
                state.at = Some(site.at);
            }
            Stop::Sell(market) => {
                state.walk(self.distance(&state, market));
                self.sell(&mut state);
                state.at = Some(market);
            }
            Stop::Recharge { fill } => {
                state.walk(self.to_centre(&state));
                // Two moves lead from any recharger to any other, and both gain charge.
                let most = FULL_CHARGE - SPARE_CHARGE;
                let crossed = state.charge + 3 * RECHARGE_PER_TURN - 2;
                let wait = if fill { (most + 3 - crossed).max(0) / RECHARGE_PER_TURN } else { 0 };
                state.turn += 2 + wait;
                state.charge = (crossed + wait * RECHARGE_PER_TURN).min(most);
                state.at = None;
            }
        }
        state
    }

    fn sell(&self, state: &mut State) {
        // The sale is part of the last move, before that turn's rise.
        let arrival = (state.turn - 1).max(state.priced);
        let prices_in = |turn| self.forecast.advance(state.prices, state.priced, turn);
        let wins = |turn| state.score + forecast::value(state.load, prices_in(turn)) >= self.target;
        let last = arrival + LONGEST_WAIT;
        let turn = if wins(last) { (arrival..last).find(|&turn| wins(turn)) } else { None };
        let turn = turn.unwrap_or(arrival);

        let prices = prices_in(turn);
        let after = forecast::after_sale(prices, state.load).map(|price| price as i32 as f32);
        state.score += forecast::value(state.load, prices);
        state.damage += self.forecast.damage(prices, after, turn);
        (state.prices, state.priced, state.load) = (after, turn, [0.0; 3]);
        state.turn = turn + 1;
    }

    /// How promising `state` is, in points, beside others that have collected as many gems.
    #[inline]
    pub fn worth(&self, state: &State) -> f32 {
        let (gems, to_market) = (state.gems(), self.to_market(state));
        let room = INVENTORY_SIZE - gems;
        let sale_turn = state.turn + to_market + (room as f32 * p(1, 4.0)) as i32;
        let prices = self.forecast.advance(state.prices, state.priced, sale_turn);
        let after = forecast::after_sale(prices, state.load);
        let points = state.score + forecast::value(state.load, prices);
        let points_to_go = (self.target - points).max(0.0);

        let contested = self.forecast.is_contested();
        let recovered =
            forecast::risen(after, p(2, 20.0) as i32 - (room as f32 * p(1, 4.0)) as i32);
        let gems_to_benefit = if contested { p(3, 1.0) } else { p(4, 3.0) };
        let gems_to_benefit = gems_to_benefit.min(points_to_go / p(5, 1000.0));
        let price_stock =
            forecast::value([gems_to_benefit; 3], recovered) - gems_to_benefit * p(17, 1100.0);
        let damage = state.damage + self.forecast.damage(prices, after, sale_turn);

        let fullness = gems as f32 / INVENTORY_SIZE as f32;
        let selling = to_market as f32 * (p(6, 0.3) + p(7, 0.6) * fullness) + p(8, 2.0) * fullness;
        let turns = state.turn as f32 + selling + self.recharging(state, points_to_go, to_market);
        points + price_stock + p(9, 0.7) * damage
            - if contested { p(18, 55.0) } else { p(10, 60.0) } * turns
    }

    /// The turns that the rest of the game is expected to lose to a lack of charge.
    #[inline]
    fn recharging(&self, state: &State, points_to_go: f32, to_market: i32) -> f32 {
        let needed =
            if self.wary { f32::MAX } else { to_market as f32 + points_to_go / p(11, 110.0) };
        let lacking = needed.min(FULL_CHARGE as f32 * p(19, 1.5)) - state.charge as f32;
        if lacking <= 0.0 {
            return 0.0;
        }
        let to_centre = self.to_centre(state);
        let emptiness = 1.0 - state.charge as f32 / FULL_CHARGE as f32;
        let crawl = (to_centre - state.charge).clamp(0, FULL_CHARGE / 2) * (TURNS_PER_CRAWL - 1);
        let detour = to_centre.min(FULL_CHARGE / 2) as f32 * emptiness * p(13, 0.7) + crawl as f32;
        (lacking * p(12, 0.3) + detour).min(lacking * (TURNS_PER_CRAWL - 1) as f32)
    }
}
