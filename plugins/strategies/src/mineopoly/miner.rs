use joust_plugin_api::mineopoly::{
    Action, MinePlayerStrategy, Point, Resource, Setup, View, rules,
};

/// Charge kept in hand for stepping around the other robot.
const SPARE_CHARGE: i32 = 4;

/// The turns that a gem costs beyond fetching it: its share of the trips to sell and recharge.
const TURNS_OF_UPKEEP: i32 = 6;

/// A plain solution to the assignment: it mines what pays best per turn, sells full loads at the
/// nearer market, and recharges before it could be stranded.
#[derive(Debug, Default)]
pub struct Miner {
    recharging: bool,
}

impl MinePlayerStrategy for Miner {
    fn name(&self) -> String {
        "Miner".into()
    }

    fn initialize(&mut self, _: Setup, _: &View) {
        self.recharging = false;
    }

    fn turn_action(&mut self, view: &View) -> Action {
        goal(view).map_or(Action::Nothing, |goal| self.pursue(view, goal))
    }
}

impl Miner {
    /// Walks to `goal`, by way of a recharger if need be, and takes what is there.
    pub(super) fn pursue(&mut self, view: &View, goal: Point) -> Action {
        let here = view.position();
        let way_back = goal.distance(free_recharger(view, goal));
        let too_low = goal != here && view.charge() < here.distance(goal) + way_back + SPARE_CHARGE;
        // On a huge board no charge lasts there and back, so the robot crawls instead.
        let worthwhile = 2 * way_back + SPARE_CHARGE < rules::FULL_CHARGE;
        self.recharging =
            view.charge() < rules::FULL_CHARGE && (self.recharging || too_low && worthwhile);

        match view.step_toward(if self.recharging { free_recharger(view, here) } else { goal }) {
            Some(direction) => direction.into(),
            None if view.gem_at(here).is_some() => Action::PickUpResource,
            None => Action::Mine,
        }
    }
}

/// A market when it is time to sell, and otherwise the best gem or ore, if any is left.
pub(super) fn goal(view: &View) -> Option<Point> {
    let inventory = view.inventory();
    let would_win = view.score() + view.load_value() >= view.target_score();
    let find = if inventory.is_full() || would_win { None } else { best_find(view) };
    find.or_else(|| {
        let markets = rules::markets(view.size(), view.color());
        view.position().nearest(markets).filter(|_| inventory.gems() > 0)
    })
}

fn best_find(view: &View) -> Option<Point> {
    // Gems of one kind drive their price down together, so a mixed load sells better.
    let prices = Resource::ALL
        .map(|gem| rules::price_after_sale(view.price(gem), view.inventory().count(gem)));
    let points_per_turn = |at: Point, resource: Resource, hits: i32| {
        let price = prices[resource as usize];
        let turns = view.position().distance(at) + hits + TURNS_OF_UPKEEP;
        // Whatever is under the robot is finished first.
        if at == view.position() { i32::MAX } else { 100 * price / turns }
    };
    let gems = view.gems().map(|(at, gem)| (at, points_per_turn(at, gem, 0)));
    let ores = view.ores().map(|(at, ore)| (at, points_per_turn(at, ore, ore.hits_to_mine())));
    gems.chain(ores)
        .filter(|&(at, _)| at != view.opponent_position())
        .max_by_key(|&(_, rate)| rate)
        .map(|(at, _)| at)
}

/// The free recharger that is closest to `from`.
pub(super) fn free_recharger(view: &View, from: Point) -> Point {
    let free =
        rules::rechargers(view.size()).into_iter().filter(|&at| at != view.opponent_position());
    from.nearest(free).unwrap_or(from)
}
