//! The game as the planner imagines it: what each stop costs and brings.

use joust_plugin_api::mineopoly::rules::{self, FULL_CHARGE, RECHARGE_PER_TURN};
use joust_plugin_api::mineopoly::{Point, Resource, View};

use super::field::{Field, Site, SiteId};
use super::forecast::{self, Forecast, PerKind};

/// The turns that a move takes, on average, without charge.
pub const TURNS_PER_CRAWL: i32 = 4;

/// Charge that no plan spends, kept for stepping around the other robot.
pub const SPARE_CHARGE: i32 = 2;

/// The charge above which another turn on a recharger is mostly wasted.
pub const NEARLY_FULL_CHARGE: i32 = FULL_CHARGE - RECHARGE_PER_TURN / 2;

/// The longest wait beside a market for prices at which the load wins.
const LONGEST_WAIT: i32 = 8;

/// What a point that the opponent is forecast to lose is worth, beside one of its own.
pub const DAMAGE_WEIGHT: f32 = 0.55;

/// What a gem usually sells for while both robots are selling.
const CONTESTED_PRICE: f32 = 250.0;

/// How fast the opponent drifts across the board as it mines.
const RIVAL_TURNS_PER_MOVE: f32 = 2.7;

/// The points written off for each turn that a plan leaves a scarce gem within the opponent's reach.
const RISK_PER_TURN: PerKind = [3.0, 2.0, 1.4];

/// The points written off for taking a gem of each kind, and leaving dearer ones to the opponent.
const LEAVING_BETTER: PerKind = [0.0, 5.0, 25.0];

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
    /// What the route has cost the opponent, less the risk that the opponent spoils it, in points.
    pub edge: f32,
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
            edge: 0.0,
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
    /// Where the other robot stands.
    pub rival: Point,
    /// Whether the robot must keep the charge to run for its other market, even at the finish.
    pub wary: bool,
    now: i32,
    /// The share of the remaining gems that the rest of the game will use up.
    scarcity: f32,
}

impl<'a> Model<'a> {
    pub fn new(view: &View, field: &'a Field, forecast: Forecast, wary: bool) -> Self {
        let points_to_go = 2 * view.target_score() - view.score() - view.opponent_score();
        let points_left = CONTESTED_PRICE * (field.remaining().count() + 1) as f32;
        let scarcity = (points_to_go as f32 / points_left).min(1.0);
        Self {
            field,
            forecast,
            markets: rules::markets(view.size(), view.color()),
            target: view.target_score() as f32,
            rival: view.opponent_position(),
            wary,
            now: view.turn(),
            scarcity: if forecast.is_contested() { scarcity } else { 0.0 },
        }
    }

    #[inline]
    pub fn distance(&self, state: &State, to: Point) -> i32 {
        state.at.map_or_else(|| self.field.to_centre(to), |at| at.distance(to))
    }

    #[inline]
    pub fn to_market(&self, state: &State) -> i32 {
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
                state.edge -= self.risk(site, state.turn);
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
                let lacking = (NEARLY_FULL_CHARGE - SPARE_CHARGE - crossed).max(0);
                let wait =
                    if fill { (lacking + RECHARGE_PER_TURN - 1) / RECHARGE_PER_TURN } else { 0 };
                state.turn += 2 + wait;
                state.charge = (crossed + wait * RECHARGE_PER_TURN).min(most);
                state.at = None;
            }
        }
        state
    }

    /// The prices in `turn`, if the robot sells nothing more until then.
    #[inline]
    pub fn prices_in(&self, state: &State, turn: i32) -> PerKind {
        self.forecast.advance(state.prices, state.priced, turn)
    }

    fn sell(&self, state: &mut State) {
        // The sale is part of the last move, before that turn's rise.
        let arrival = (state.turn - 1).max(state.priced);
        let prices_in = |turn| self.prices_in(state, turn);
        let wins = |turn| state.score + forecast::value(state.load, prices_in(turn)) >= self.target;
        let last = arrival + LONGEST_WAIT;
        let turn = if wins(last) { (arrival..last).find(|&turn| wins(turn)) } else { None };
        let turn = turn.unwrap_or(arrival);

        let prices = prices_in(turn);
        let after = forecast::after_sale(prices, state.load).map(|price| price as i32 as f32);
        state.score += forecast::value(state.load, prices);
        state.edge += DAMAGE_WEIGHT * self.forecast.damage(prices, after, turn);
        (state.prices, state.priced, state.load) = (after, turn, [0.0; 3]);
        state.turn = turn + 1;
    }

    /// The points to write off because the opponent may take `site` before `turn`, or better ore.
    #[inline]
    fn risk(&self, site: Site, turn: i32) -> f32 {
        let safe_turns = RIVAL_TURNS_PER_MOVE * self.rival.distance(site.at) as f32;
        let exposed_turns = ((turn - self.now) as f32 - safe_turns).max(0.0);
        let kind = site.kind as usize;
        self.scarcity * (exposed_turns * RISK_PER_TURN[kind] + LEAVING_BETTER[kind])
    }
}
