//! `champion` with an autominer, to measure what one is worth.

use joust_plugin_api::abi::mineopoly::MineopolyTable;
use joust_plugin_api::mineopoly::{
    Action, Direction, Item, MinePlayerStrategy, Point, Resource, Setup, View, rules,
};
use joust_strategies::mineopoly::Champion;

/// Both ways of using an autominer, with their names.
pub const HAULERS: [(&str, MineopolyTable); 2] = [
    ("placed once", MineopolyTable::of::<Hauler<false>>()),
    ("moved when spent", MineopolyTable::of::<Hauler<true>>()),
];

/// The furthest that it goes out of its way for a spent autominer.
const LONGEST_DETOUR: i32 = 1;

/// Fetches the nearer autominer and puts it in rich ore, and otherwise plays as `champion`. With
/// `REUSE` it moves the autominer on whenever it passes it with nothing left to mine.
#[derive(Default)]
struct Hauler<const REUSE: bool> {
    champion: Champion,
    fetching: Option<Point>,
    placed: Option<Point>,
}

impl<const REUSE: bool> MinePlayerStrategy for Hauler<REUSE> {
    fn name(&self) -> String {
        "Hauler".into()
    }

    fn initialize(&mut self, setup: Setup, view: &View) {
        self.champion.initialize(setup, view);
        self.fetching = view.position().nearest(view.autominers());
    }

    fn turn_action(&mut self, view: &View) -> Action {
        let here = view.position();
        if view.inventory().count(Item::Autominer) > 0 {
            self.placed = Some(best_place(view));
            let step = self.placed.and_then(|place| view.step_toward(place));
            return step.map_or(Action::PlaceAutominer, Action::from);
        }
        let is_spent_and_near =
            |&at: &Point| hits_in_reach(view, at) == 0 && here.distance(at) <= LONGEST_DETOUR;
        let spent = self.placed.filter(|_| REUSE).filter(is_spent_and_near);
        let can_fetch = |&at: &Point| view.has_autominer(at) && !view.inventory().is_full();
        self.fetching = self.fetching.or(spent).filter(can_fetch);
        match self.fetching {
            Some(at) => view.step_toward(at).map_or(Action::PickUpAutominer, Action::from),
            None => self.champion.turn_action(view),
        }
    }

    fn on_receive_item(&mut self, item: Item) {
        self.champion.on_receive_item(item);
    }

    fn on_sold_inventory(&mut self, total: i32) {
        self.champion.on_sold_inventory(total);
    }
}

/// Where an autominer saves the most hits, less the moves there and part of the way to market.
fn best_place(view: &View) -> Point {
    let here = view.position();
    let market = here.nearest(rules::markets(view.size(), view.color())).unwrap_or(here);
    let gain = |at: Point| 2 * (hits_in_reach(view, at) - here.distance(at)) - at.distance(market);
    let places = view.ores().flat_map(|(at, _)| reach(at));
    let free = |&at: &Point| {
        view.contains(at) && !view.has_autominer(at) && at != view.opponent_position()
    };
    places.filter(free).max_by_key(|&at| (hits_in_reach(view, at) > 2, gain(at))).unwrap_or(here)
}

fn hits_in_reach(view: &View, at: Point) -> i32 {
    reach(at).filter_map(|tile| view.tile_at(tile)?.ore()).map(Resource::hits_to_mine).sum()
}

fn reach(at: Point) -> impl Iterator<Item = Point> {
    Direction::ALL.map(|direction| at.step(direction)).into_iter().chain([at])
}
