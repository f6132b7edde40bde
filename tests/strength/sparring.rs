//! Opponents that each press on one possible weakness of a strategy.

use joust_plugin_api::abi::mineopoly::MineopolyTable;
use joust_plugin_api::mineopoly::{
    Action, Color, MinePlayerStrategy, Point, Resource, Setup, Tile, View, rules,
};

/// Every sparring partner, with its name.
pub const PARTNERS: [(&str, MineopolyTable); 5] = [
    ("sprinter", MineopolyTable::of::<Sprinter>()),
    ("ambusher", MineopolyTable::of::<Ambusher>()),
    ("thief", MineopolyTable::of::<Thief>()),
    ("undercutter", MineopolyTable::of::<Undercutter>()),
    ("dodger", MineopolyTable::of::<Dodger>()),
];

/// The sprinter's caution, set so that its turn counts match those of the real entry.
const SPARE_CHARGE: i32 = 14;

/// Plays like the fastest real entry: it weighs the nearest ore of each kind by price against
/// time, sells full loads at the nearest market, and recharges fully when it must.
#[derive(Default)]
pub struct Sprinter {
    recharging: bool,
}

impl Sprinter {
    fn goal(view: &View) -> Point {
        let here = view.position();
        let market = nearest_market(view, view.color(), here);
        if view.inventory().is_full() {
            return market;
        }
        if view.gem_at(here).is_some() {
            return here;
        }
        let nearest_of = |kind: Resource| {
            let ores = view.tiles_of(Tile::Ore(kind));
            let at = here.nearest(ores.filter(|&at| at != view.opponent_position()))?;
            let turns = here.distance(at) + kind.hits_to_mine() + 1;
            Some((at, if at == here { i32::MAX } else { 100 * view.price(kind) / turns }))
        };
        let best = Resource::ALL.into_iter().filter_map(nearest_of).max_by_key(|&(_, rate)| rate);
        best.map_or(market, |(at, _)| at)
    }

    fn pursue(&mut self, view: &View, goal: Point) -> Action {
        let here = view.position();
        let recharger = |from: Point| {
            let all = rules::rechargers(view.size()).into_iter();
            from.nearest(all.filter(|&at| at != view.opponent_position())).unwrap_or(from)
        };
        let in_range =
            here.distance(goal) + goal.distance(recharger(goal)) + SPARE_CHARGE <= view.charge();
        self.recharging =
            view.charge() < rules::FULL_CHARGE && (self.recharging || !in_range && goal != here);
        match view.step_toward(if self.recharging { recharger(here) } else { goal }) {
            Some(direction) => direction.into(),
            None if view.gem_at(here).is_some() => Action::PickUpResource,
            None => Action::Mine,
        }
    }
}

impl MinePlayerStrategy for Sprinter {
    fn name(&self) -> String {
        "Sprinter".into()
    }

    fn turn_action(&mut self, view: &View) -> Action {
        self.pursue(view, Self::goal(view))
    }
}

/// Sells one gem. Whenever it leads, it waits beside the opponent's nearer market and steps on at
/// the last moment; otherwise it mines.
#[derive(Default)]
pub struct Ambusher {
    sprinter: Sprinter,
}

impl MinePlayerStrategy for Ambusher {
    fn name(&self) -> String {
        "Ambusher".into()
    }

    fn turn_action(&mut self, view: &View) -> Action {
        let (here, other) = (view.position(), view.opponent_position());
        if view.score() == 0 && view.inventory().gems() > 0 {
            return self.sprinter.pursue(view, nearest_market(view, view.color(), here));
        }
        if view.score() <= view.opponent_score() {
            return self.sprinter.pursue(view, keen_goal(view));
        }
        let market = nearest_market(view, view.color().opponent(), other);
        // The opponent may move twice before this robot moves again.
        let arriving = other.distance(market) <= 2;
        let step = match here.distance(market) {
            0 if !arriving => view.step_toward(rules::rechargers(view.size())[0]),
            1 if !arriving => None,
            _ => view.step_toward(market),
        };
        step.map_or(Action::Nothing, Action::from)
    }
}

/// Takes loose gems, and otherwise the ore that the opponent is closest to.
#[derive(Default)]
pub struct Thief {
    sprinter: Sprinter,
}

impl MinePlayerStrategy for Thief {
    fn name(&self) -> String {
        "Thief".into()
    }

    fn turn_action(&mut self, view: &View) -> Action {
        let (here, other) = (view.position(), view.opponent_position());
        let honest_goal = keen_goal(view);
        let selling = view.tile_at(honest_goal) == Some(Tile::Market(view.color()));
        let finds = view.gems().chain(view.ores()).map(|(at, _)| at).filter(|&at| at != other);
        let loot = other.nearest(finds).filter(|_| !selling && honest_goal != here);
        self.sprinter.pursue(view, loot.unwrap_or(honest_goal))
    }
}

/// Counts the gems that vanish under the opponent, and sells whatever it has just ahead of it.
#[derive(Default)]
pub struct Undercutter {
    sprinter: Sprinter,
    /// The gems and ore on the board, plus its own load, when it last looked.
    accounted_for: i32,
    load: i32,
    opponent_load: i32,
    opponent_score: i32,
}

impl MinePlayerStrategy for Undercutter {
    fn name(&self) -> String {
        "Undercutter".into()
    }

    fn initialize(&mut self, _: Setup, view: &View) {
        self.accounted_for = view.ores().count() as i32;
    }

    fn turn_action(&mut self, view: &View) -> Action {
        let gems = view.inventory().gems();
        let accounted_for = view.ores().chain(view.gems()).count() as i32 + gems;
        self.opponent_load += self.accounted_for - accounted_for;
        (self.accounted_for, self.load) = (accounted_for, gems);
        if view.opponent_score() != self.opponent_score {
            (self.opponent_score, self.opponent_load) = (view.opponent_score(), 0);
        }

        let (here, other) = (view.position(), view.opponent_position());
        let market = nearest_market(view, view.color(), here);
        let room = rules::INVENTORY_SIZE - self.opponent_load;
        let their_market = nearest_market(view, view.color().opponent(), other);
        let lead = other.distance(their_market) + 3 * room - here.distance(market);
        let goal = keen_goal(view);
        let undercut = gems >= 2 && room <= 1 && (0..=4).contains(&lead) && goal != here;
        self.sprinter.pursue(view, if undercut { market } else { goal })
    }

    fn on_sold_inventory(&mut self, _: i32) {
        self.accounted_for -= self.load;
    }
}

/// A sprinter that cannot be blocked: turned away from one market, it commits to the other.
#[derive(Default)]
pub struct Dodger {
    sprinter: Sprinter,
    refuge: Option<Point>,
}

impl MinePlayerStrategy for Dodger {
    fn name(&self) -> String {
        "Dodger".into()
    }

    fn turn_action(&mut self, view: &View) -> Action {
        let goal = self.refuge.unwrap_or_else(|| keen_goal(view));
        if goal == view.opponent_position() && view.position().distance(goal) == 1 {
            self.refuge =
                rules::markets(view.size(), view.color()).into_iter().find(|&at| at != goal);
        }
        self.sprinter.pursue(view, self.refuge.unwrap_or(goal))
    }

    fn on_sold_inventory(&mut self, _: i32) {
        self.refuge = None;
    }
}

/// The sprinter's goal, unless the load already wins.
fn keen_goal(view: &View) -> Point {
    if view.score() + view.load_value() >= view.target_score() {
        nearest_market(view, view.color(), view.position())
    } else {
        Sprinter::goal(view)
    }
}

fn nearest_market(view: &View, color: Color, from: Point) -> Point {
    from.nearest(rules::markets(view.size(), color)).unwrap_or(from)
}
