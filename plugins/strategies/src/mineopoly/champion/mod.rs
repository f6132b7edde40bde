//! The strongest bundled strategy. This file follows a plan; [`search`] makes one.

mod field;
mod forecast;
mod model;
mod rival;
mod search;

use joust_plugin_api::mineopoly::rules::{self, FULL_CHARGE};
use joust_plugin_api::mineopoly::{Action, Item, MinePlayerStrategy, Point, Setup, Tile, View};

use self::field::Field;
use self::model::{Model, SPARE_CHARGE, State, Stop};
use self::rival::Rival;
use self::search::{Plan, Search};

pub static P: [std::sync::atomic::AtomicU32; 32] =
    [const { std::sync::atomic::AtomicU32::new(0) }; 32];
#[inline(always)]
fn p(i: usize, d: f32) -> f32 {
    let v = P[i].load(std::sync::atomic::Ordering::Relaxed);
    if v == 0 { d } else { f32::from_bits(v) }
}

/// How long it waits for a robot to leave its market: a robot that is only passing soon does.
const PATIENCE: i32 = 3;

/// Plans its next trips for the most points per turn, at the prices that it expects on arrival.
///
/// It deduces the opponent's load so as to sell ahead of it, recharges in passing, and finishes
/// with the quickest load that reaches the target. Turned away from a market, it runs for the other.
#[derive(Debug, Default)]
pub struct Champion {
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
            return self.run_for(view, market);
        }
        self.drop_finished_stops(view);
        if self.needs_new_plan(view) {
            self.replan(view);
            self.drop_finished_stops(view);
        }
        match self.plan.stops.first() {
            Some(&Stop::Collect(id)) => collect(view, self.field.site(id).at),
            Some(&Stop::Sell(market)) => self.sell(view, market),
            Some(Stop::Recharge { .. }) => self.recharge(view, self.place_of(1)),
            None if view.inventory().gems() > 0 => walk(view, nearest_market(view)),
            None => Action::Nothing,
        }
    }

    fn on_receive_item(&mut self, _: Item) {
        self.stale = true;
    }

    fn on_sold_inventory(&mut self, _: i32) {
        self.refusals = 0;
        self.stale |= self.refuge.take().is_some();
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
            None => self.stale || view.turn() % 8 == 0,
        }
    }

    fn replan(&mut self, view: &View) {
        let model = Model {
            field: &self.field,
            forecast: self.rival.forecast(view),
            markets: rules::markets(view.size(), view.color()),
            target: view.target_score() as f32,
            wary: self.was_blocked,
        };
        let search =
            Search::new(&model, &self.plan.stops, view.opponent_position(), self.width(view));
        self.plan = search.run(State::of(view), p(16, 16.0) as usize);
        self.searches += 1;
        self.stale = false;
    }

    /// A small board needs fewer searches, so each can be wider. An opponent that forces many more
    /// makes them narrower, which bounds the CPU time.
    fn width(&self, view: &View) -> usize {
        let expected_searches = (view.size() * view.size() / 10) as usize;
        (p(20, 2000.0) as usize / expected_searches.max(self.searches)).max(12)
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
        let nearly_full = FULL_CHARGE - 4;
        let rest = (1..self.plan.stops.len()).try_fold((here, 0), |(from, moves), index| {
            self.place_of(index).map(|to| (to, moves + from.distance(to)))
        });
        match rest {
            Some((_, moves)) if self.plan.wins && !self.was_blocked => {
                nearly_full.min(moves + SPARE_CHARGE + p(21, 2.0) as i32)
            }
            _ => nearly_full,
        }
    }

    /// Goes to the nearest recharger, and from there to the one that is nearest to `next`.
    fn recharge(&self, view: &View, next: Option<Point>) -> Action {
        let here = view.position();
        let exit = next.filter(|_| view.tile_at(here) == Some(Tile::Recharger));
        walk(view, free_recharger(view, exit.unwrap_or(here)))
    }

    fn sell(&self, view: &View, market: Point) -> Action {
        let is_last = self.plan.wins && self.plan.stops.len() == 1;
        let falls_short = view.score() + view.load_value() < view.target_score();
        let prices_rise = joust_plugin_api::mineopoly::Resource::ALL
            .into_iter()
            .any(|kind| view.inventory().count(kind) > 0 && view.price(kind) < kind.top_price());
        if is_last
            && falls_short
            && prices_rise
            && view.position().distance(market) == 1
            && view.turn() < rules::TURN_LIMIT - 1
        {
            return Action::Nothing;
        }
        walk(view, market)
    }

    /// Gives up on a market once the other robot has stood in the way for long enough.
    fn watch_for_block(&mut self, view: &View) {
        let taken = view.opponent_position();
        let wanted = self.refuge.map(Stop::Sell).or(self.plan.stops.first().copied());
        if wanted != Some(Stop::Sell(taken)) || view.position().distance(taken) > 1 {
            return;
        }
        self.plan.stops.truncate(1);
        if view.inventory().gems() == 0 {
            self.plan.stops.clear();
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

    /// Races the other robot to `market`. The way leads over the rechargers, where any lead is
    /// spent on charge.
    fn run_for(&self, view: &View, market: Point) -> Action {
        let here = view.position();
        let moves = here.distance(market);
        let exit = free_recharger(view, market);
        if here == exit {
            let lead = view.opponent_position().distance(market) - moves;
            let must_wait = view.charge() < moves.min(FULL_CHARGE);
            let may_wait = lead > 2 && view.charge() < FULL_CHARGE - 4;
            if must_wait || may_wait {
                return Action::Nothing;
            }
        }
        if moves > exit.distance(market)
            && self.field.to_centre(here) + self.field.to_centre(market) <= moves + 2
        {
            self.recharge(view, Some(market))
        } else {
            walk(view, market)
        }
    }
}

fn collect(view: &View, at: Point) -> Action {
    match view.step_toward(at) {
        Some(direction) => direction.into(),
        None if view.gem_at(at).is_some() => Action::PickUpResource,
        None => Action::Mine,
    }
}

fn walk(view: &View, goal: Point) -> Action {
    view.step_toward(goal).map_or(Action::Nothing, Action::from)
}

fn nearest_market(view: &View) -> Point {
    let here = view.position();
    here.nearest(rules::markets(view.size(), view.color())).unwrap_or(here)
}

/// The recharger nearest to `to` that the other robot does not stand on.
fn free_recharger(view: &View, to: Point) -> Point {
    let rechargers = rules::rechargers(view.size());
    to.nearest(rechargers.into_iter().filter(|&at| at != view.opponent_position())).unwrap_or(to)
}
