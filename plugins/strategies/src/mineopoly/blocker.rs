use joust_plugin_api::mineopoly::{Action, MinePlayerStrategy, Point, Setup, Tile, View, rules};

use super::miner::{self, Miner};

/// Turns kept in hand for the last sale: enough to finish one more ore and step around a robot.
const SPARE_TURNS: i32 = 6;

/// Sells one gem, then stands on the opponent's nearer market until the game ends.
///
/// That beats any entry that insists on one market. Once the opponent has scored, it mines instead.
#[derive(Debug, Default)]
pub struct Blocker {
    miner: Miner,
}

impl MinePlayerStrategy for Blocker {
    fn name(&self) -> String {
        "Blocker".into()
    }

    fn initialize(&mut self, _: Setup, _: &View) {
        *self = Self::default();
    }

    fn turn_action(&mut self, view: &View) -> Action {
        if view.opponent_score() > 0 {
            self.mine(view)
        } else if view.score() > 0 {
            let markets = rules::markets(view.size(), view.color().opponent());
            walk(view, view.opponent_position().nearest(markets))
        } else if view.inventory().gems() > 0 {
            walk(view, own_market(view))
        } else {
            quickest_gem(view).map_or(Action::Nothing, |gem| self.miner.pursue(view, gem))
        }
    }
}

impl Blocker {
    fn mine(&mut self, view: &View) -> Action {
        let (here, market) = (view.position(), own_market(view));
        let turns_left = rules::TURN_LIMIT - view.turn();
        let last_dash = market.is_some_and(|at| here.distance(at) + SPARE_TURNS >= turns_left);
        let can_top_up = view.tile_at(here) == Some(Tile::Recharger)
            && view.charge() + rules::RECHARGE_PER_TURN <= rules::FULL_CHARGE;
        if last_dash && view.inventory().gems() > 0 {
            walk(view, market)
        } else if can_top_up {
            Action::Nothing
        } else {
            miner::goal(view).map_or(Action::Nothing, |goal| self.miner.pursue(view, goal))
        }
    }
}

/// The ore that is soonest mined and sold.
fn quickest_gem(view: &View) -> Option<Point> {
    let here = view.position();
    if view.gem_at(here).is_some() {
        return Some(here);
    }
    let market = own_market(view)?;
    view.ores()
        .filter(|&(at, _)| at != view.opponent_position())
        .min_by_key(|&(at, ore)| here.distance(at) + ore.hits_to_mine() + at.distance(market))
        .map(|(at, _)| at)
}

/// The nearer of its own markets on which the opponent does not stand.
fn own_market(view: &View) -> Option<Point> {
    let markets = rules::markets(view.size(), view.color());
    view.position().nearest(markets.into_iter().filter(|&at| at != view.opponent_position()))
}

fn walk(view: &View, goal: Option<Point>) -> Action {
    goal.and_then(|goal| view.step_toward(goal)).map_or(Action::Nothing, Action::from)
}
