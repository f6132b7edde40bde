//! The strongest bundled strategy. This file follows a plan; [`search`] makes one.

mod effort;
mod field;
mod forecast;
mod model;
mod rival;
mod search;
mod steering;
mod worth;

use joust_plugin_api::mineopoly::{
    Action, Item, MinePlayerStrategy, Point, Resource, Setup, View, rules,
};

use self::effort::Effort;
use self::field::Field;
use self::model::{Model, NEARLY_FULL_CHARGE, SPARE_CHARGE, State, Stop};
use self::rival::Rival;
use self::search::{Plan, Search};
use self::steering::{collect, cross_centre, nearest_market, run_for, walk};
use super::miner::free_recharger;

/// With nothing to do, it looks again this often: the other robot may have left the last ore.
const IDLE_TURNS: i32 = 8;

/// How long it waits for a robot to leave its market: a robot that is only passing soon does.
const PATIENCE: i32 = 3;

/// Plans its next trips for the most points per turn, at the prices that it expects on arrival.
///
/// It deduces the opponent's load so as to sell ahead of it, recharges in passing, and finishes
/// with the quickest load that reaches the target. Turned away from a market, it runs for the other.
/// The parameter `effort` makes it weaker or stronger.
#[derive(Debug, Default)]
pub struct Champion {
    effort: Effort,
    field: Field,
    rival: Rival,
    plan: Plan,
    /// Whether anything has happened that the plan did not allow for.
    stale: bool,
    searches: usize,
    /// How often it has found its market taken since its last sale.
    refusals: i32,
    /// The market that it is running for, after it was turned away from the other.
    refuge: Option<Point>,
    was_blocked: bool,
}

impl MinePlayerStrategy for Champion {
    fn name(&self) -> String {
        "Champion".into()
    }

    fn initialize(&mut self, _: Setup, view: &View) {
        *self = Self { field: Field::new(view), stale: true, ..Self::default() };
    }

    fn turn_action(&mut self, view: &View) -> Action {
        let taken = self.field.update(view);
        self.stale |= self.rival.observe(view, taken);
        self.watch_for_block(view);
        if let Some(market) = self.refuge {
            return run_for(view, &self.field, market);
        }
        self.drop_finished_stops(view);
        if self.needs_new_plan(view) {
            self.replan(view);
            self.drop_finished_stops(view);
        }
        match self.plan.stops.first() {
            Some(&Stop::Collect(id)) => collect(view, self.field.site(id).at),
            Some(&Stop::Sell(market)) => self.sell(view, market),
            Some(Stop::Recharge { .. }) => cross_centre(view, self.place_of(1)),
            None if view.inventory().gems() > 0 => walk(view, nearest_market(view)),
            None => Action::Nothing,
        }
    }

    fn on_receive_item(&mut self, _: Item) {
        self.stale = true;
    }

    fn on_sold_inventory(&mut self, _: i32) {
        self.refusals = 0;
        if self.refuge.take().is_some() {
            self.plan = Plan::default();
        }
        // A way to somewhere else may lead over a market.
        self.stale |= !matches!(self.plan.stops.first(), Some(Stop::Sell(_)));
    }
}

impl Champion {
    fn needs_new_plan(&self, view: &View) -> bool {
        match self.plan.stops.first() {
            Some(&Stop::Collect(id)) => {
                let site = self.field.site(id);
                let lost = site.work.is_none() || site.at == view.opponent_position();
                // The view does not show hits, so a new plan would undervalue half-mined ore.
                lost || self.stale && site.at != view.position()
            }
            Some(_) => self.stale,
            None => self.stale || view.turn() % IDLE_TURNS == 0,
        }
    }

    fn replan(&mut self, view: &View) {
        let forecast = self.rival.forecast(view, &self.field);
        let model = Model::new(view, &self.field, forecast, self.was_blocked);
        let beam = self.effort.beam(view.size(), self.searches);
        self.plan = Search::new(&model, &self.plan.stops, beam).run(State::of(view));
        self.searches += 1;
        self.stale = false;
    }

    fn drop_finished_stops(&mut self, view: &View) {
        let here = view.position();
        while let Some(&stop) = self.plan.stops.first() {
            let finished = match stop {
                Stop::Collect(id) => {
                    let site = self.field.site(id);
                    site.at == here && site.work.is_none()
                }
                Stop::Sell(market) => market == here,
                Stop::Recharge { fill } => {
                    here == free_recharger(view, self.place_of(1).unwrap_or(here))
                        && (!fill || view.charge() >= self.charge_wanted(here))
                }
            };
            if !finished {
                return;
            }
            self.plan.stops.remove(0);
        }
    }

    /// Where the plan's stop number `index` is, unless it is to recharge.
    fn place_of(&self, index: usize) -> Option<Point> {
        match *self.plan.stops.get(index)? {
            Stop::Collect(id) => Some(self.field.site(id).at),
            Stop::Sell(market) => Some(market),
            Stop::Recharge { .. } => None,
        }
    }

    /// The charge with which to leave the centre: nearly full, or just enough to win.
    fn charge_wanted(&self, here: Point) -> i32 {
        let rest = (1..self.plan.stops.len()).try_fold((here, 0), |(from, moves), index| {
            self.place_of(index).map(|to| (to, moves + from.distance(to)))
        });
        match rest {
            Some((_, moves)) if self.plan.wins && !self.was_blocked => {
                NEARLY_FULL_CHARGE.min(moves + SPARE_CHARGE + 1)
            }
            _ => NEARLY_FULL_CHARGE,
        }
    }

    /// Goes to `market`, and waits beside it if better prices are all that the load needs to win,
    /// or all that is left to play for.
    fn sell(&self, view: &View, market: Point) -> Action {
        let is_last = self.plan.wins && self.plan.stops.len() == 1
            || self.field.remaining().next().is_none() && !self.rival.has_gems();
        let falls_short = view.score() + view.load_value() < view.target_score();
        let rising = |kind| view.inventory().count(kind) > 0 && view.price(kind) < kind.top_price();
        let can_wait =
            view.position().distance(market) == 1 && view.turn() + PATIENCE < rules::TURN_LIMIT;
        if is_last && falls_short && can_wait && Resource::ALL.into_iter().any(rising) {
            Action::Nothing
        } else {
            walk(view, market)
        }
    }

    /// Gives up on a market once the other robot has stood in the way for long enough.
    fn watch_for_block(&mut self, view: &View) {
        let taken = view.opponent_position();
        let wanted = self.refuge.map(Stop::Sell).or(self.plan.stops.first().copied());
        if wanted != Some(Stop::Sell(taken)) || view.position().distance(taken) > 1 {
            return;
        }
        if view.inventory().gems() == 0 {
            // It was only passing through.
            self.plan = Plan::default();
            self.stale = true;
            return;
        }
        self.refusals += 1;
        if self.refusals > PATIENCE {
            let markets = rules::markets(view.size(), view.color());
            self.refuge = markets.into_iter().find(|&market| market != taken);
            self.was_blocked = true;
        }
    }
}
