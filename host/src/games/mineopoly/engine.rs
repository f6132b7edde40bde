//! The rules of a turn.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;
use joust_plugin_api::abi::mineopoly::NO_GEM;
use joust_plugin_api::mineopoly::rules::{self, FULL_CHARGE, INVENTORY_SIZE};
use joust_plugin_api::mineopoly::{
    Action, Color, Direction, Item, JavaRandom, Point, Resource, Tile,
};

use super::{Grid, MineStart, world};
use crate::model::{CallNames, Code, Notice, Rules, Seat, Seed};

/// The notice of a pick-up. Its value is the item's index.
pub(super) const RECEIVED_ITEM: u8 = 0;
/// The notice of a sale. Its value is the total.
pub(super) const SOLD_INVENTORY: u8 = 1;

const FORFEIT_SCORE: i32 = -1;

/// A game of Mine-opoly.
#[derive(Clone, Debug)]
pub struct Mineopoly {
    pub(super) seed: Seed,
    grid: Grid,
    robots: [Robot; 2],
    prices: [i32; 3],
    turn: u32,
    /// Whose action is next. It has priority if it matches the turn's parity.
    seat: Seat,
    over: bool,
    /// The autominers on the ground.
    autominers: ArrayVec<Point, 2>,
    /// The ore within their reach, once for each that reaches it. Work on other tiles has no effect.
    worked_ore: ArrayVec<Point, 10>,
    /// How often each tile has been worked.
    work: Vec<u16>,
}

/// A player's robot.
#[derive(Clone, Debug)]
pub struct Robot {
    /// Where it stands.
    pub position: Point,
    /// Its charge.
    pub charge: i32,
    /// Its player's score.
    pub score: i32,
    /// How many of each item it carries, by [`Item::index`].
    pub inventory: [i32; 4],
    low_power: JavaRandom,
}

impl Mineopoly {
    /// The tiles and what lies on them.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The robot of a seat.
    #[inline]
    pub fn robot(&self, seat: Seat) -> &Robot {
        &self.robots[seat]
    }

    /// The prices, in the order of [`Resource::ALL`].
    #[inline]
    pub fn prices(&self) -> [i32; 3] {
        self.prices
    }

    /// The score that ends the game.
    #[inline]
    pub fn target_score(&self) -> i32 {
        rules::target_score(self.grid.size())
    }

    /// Moves the robot if the action is a move that succeeds, and says whether it did.
    ///
    /// Nothing here branches: a processor cannot guess a random player's action, and each wrong
    /// guess costs as much as a whole turn.
    #[inline]
    #[expect(clippy::needless_bitwise_bool, reason = "the lazy operators would branch")]
    fn step(&mut self, code: u32) -> bool {
        let blocked = self.robots[self.seat.other()].position;
        let robot = &mut self.robots[self.seat];
        let next = robot.position.step(Direction::ALL[code as usize % 4]);
        let is_apart = (next.x ^ blocked.x) | (next.y ^ blocked.y) != 0;
        let is_free = (code < 4) & self.grid.contains(next) & is_apart;

        // The course draws `nextDouble() < 0.25`, even while there is charge. That takes two
        // steps of the generator, and the top two bits of the first decide it.
        let mut after_draw = robot.low_power.clone();
        let [is_lucky, _] = [after_draw.next_int(4) == 0, after_draw.next_int(4) == 0];
        robot.low_power = select_unpredictable(is_free, after_draw, robot.low_power.clone());

        let has_charge = robot.charge > 0;
        let moves = is_free & (has_charge | is_lucky);
        robot.position = select_unpredictable(moves, next, robot.position);
        robot.charge -= i32::from(moves & has_charge);
        moves
    }

    /// The actions that may do something where the robot stands, as a bit for each code.
    #[inline]
    fn useful_actions(&self) -> u32 {
        const MOVES: u32 = 0b1111;
        const MINE: u32 = 1 << Action::Mine.code();
        const BY_TILE: &[u32; 8] = &[0, MOVES, MOVES, 0, MINE, MINE, MINE, 0];
        let robot = &self.robots[self.seat];
        let cell = self.grid.cell(robot.position);
        BY_TILE[usize::from(cell.tile % 8)]
            | u32::from(cell.gem != NO_GEM) << Action::PickUpResource.code()
            | u32::from(cell.autominer) << Action::PickUpAutominer.code()
            | u32::from(robot.inventory[Item::Autominer.index()] > 0)
                << Action::PlaceAutominer.code()
    }

    /// The rest of one of the [`Self::useful_actions`].
    fn take_effect(&mut self, action: Action, moved: bool) -> Option<Notice> {
        let here = self.robots[self.seat].position;
        match action {
            _ if moved && self.grid.tile(here) == Tile::Market(Color::ALL[self.seat]) => {
                return self.sell();
            }
            Action::PickUpResource => return self.pick_up(self.grid.gem(here)?.into(), here),
            Action::PickUpAutominer => return self.pick_up(Item::Autominer, here),
            Action::Mine => self.grid.hit(here),
            Action::PlaceAutominer if !self.grid.has_autominer(here) => self.place_autominer(here),
            _ => {}
        }
        None
    }

    fn sell(&mut self) -> Option<Notice> {
        let robot = &mut self.robots[self.seat];
        let mut total = 0;
        for (price, carried) in self.prices.iter_mut().zip(&mut robot.inventory) {
            let sold = std::mem::take(carried);
            total += sold * *price;
            *price = rules::price_after_sale(*price, sold);
        }
        robot.score += total;
        (total > 0).then_some(Notice { kind: SOLD_INVENTORY, value: total })
    }

    fn pick_up(&mut self, item: Item, at: Point) -> Option<Notice> {
        let inventory = &mut self.robots[self.seat].inventory;
        if inventory.iter().sum::<i32>() >= INVENTORY_SIZE {
            return None;
        }
        inventory[item.index()] += 1;
        match item {
            Item::Gem(_) => self.grid.remove_gem(at),
            Item::Autominer => {
                self.grid.set_autominer(at, false);
                self.autominers.retain(|autominer| *autominer != at);
                self.find_worked_ore();
            }
        }
        Some(Notice { kind: RECEIVED_ITEM, value: item.index() as i32 })
    }

    fn place_autominer(&mut self, at: Point) {
        self.robots[self.seat].inventory[Item::Autominer.index()] -= 1;
        self.grid.set_autominer(at, true);
        self.autominers.push(at);
        self.find_worked_ore();
    }

    fn find_worked_ore(&mut self) {
        let reach = |&at: &Point| {
            Direction::ALL.map(|direction| at.step(direction)).into_iter().chain([at])
        };
        let is_ore = |&at: &Point| self.grid.contains(at) && self.grid.tile(at).ore().is_some();
        self.worked_ore = self.autominers.iter().flat_map(reach).filter(is_ore).collect();
    }

    #[cold]
    fn run_autominers(&mut self) {
        for &at in &self.worked_ore {
            let work = &mut self.work[self.grid.index(at)];
            if *work > 0 && i32::from(*work) % rules::AUTOMINER_PERIOD == 0 {
                self.grid.hit(at);
            }
            *work += 1;
        }
        self.worked_ore.retain(|at| self.grid.tile(*at).ore().is_some());
    }

    #[inline]
    fn end_turn(&mut self) {
        for robot in &mut self.robots {
            if self.grid.cell(robot.position).tile == Tile::Recharger.code() {
                robot.charge = (robot.charge + rules::RECHARGE_PER_TURN).min(FULL_CHARGE);
            }
        }
        if !self.worked_ore.is_empty() {
            self.run_autominers();
        }
        for (price, resource) in self.prices.iter_mut().zip(Resource::ALL) {
            *price = resource.price_after(*price, 1);
        }
        self.turn += 1;
        let best = self.robots[0].score.max(self.robots[1].score);
        self.over = best >= self.target_score() || self.turn == rules::TURN_LIMIT as u32;
    }
}

impl Rules for Mineopoly {
    type Start = MineStart;

    const CALLS: CallNames = CallNames {
        begin: "initialize",
        act: "turn_action",
        notices: &["on_receive_item", "on_sold_inventory"],
        end: "end_round",
    };
    const RULES_VERSION: u32 = 1;
    const MOST_ACTIONS: usize = 2 * rules::TURN_LIMIT as usize;
    const PASS: Option<Code> = Some(Action::Nothing.code() as Code);

    fn new(start: &MineStart) -> Self {
        let grid = world::generate(start);
        let robot = |color| Robot {
            position: rules::markets(grid.size(), color)[0],
            charge: FULL_CHARGE,
            score: 0,
            inventory: [0; 4],
            low_power: JavaRandom::new(start.seed.0),
        };
        let mut game = Self {
            seed: start.seed,
            robots: Color::ALL.map(robot),
            prices: Resource::ALL.map(Resource::start_price),
            turn: 0,
            seat: Seat::First,
            over: false,
            autominers: rules::autominer_starts(grid.size()).into(),
            worked_ore: ArrayVec::new(),
            work: vec![0; grid.cells().len()],
            grid,
        };
        game.find_worked_ore();
        game
    }

    #[inline]
    fn to_act(&self) -> Option<Seat> {
        (!self.over).then_some(self.seat)
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "the call is a fifth of an action's cost")]
    fn act(&mut self, code: u32) -> Result<Option<Notice>, String> {
        let &action = Action::ALL.get(code as usize).ok_or_else(|| no_action(code))?;
        let moved = self.step(code);
        Ok(if self.useful_actions() >> code & 1 == 0 {
            None
        } else {
            self.take_effect(action, moved)
        })
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "as for `act`")]
    fn advance(&mut self) {
        // Whoever acts last in a turn has priority in the next, so the seat then stays.
        if self.turn % 2 == self.seat as u32 {
            self.seat = self.seat.other();
        } else {
            self.end_turn();
        }
    }

    #[inline]
    fn turns(&self) -> u32 {
        self.turn
    }

    fn forfeit(&mut self, seat: Seat) {
        self.robots[seat].score = FORFEIT_SCORE;
        self.over = true;
    }

    fn scores(&self) -> [i32; 2] {
        self.robots.each_ref().map(|robot| robot.score)
    }
}

#[cold]
fn no_action(code: u32) -> String {
    format!("{} is no action; the codes are 0 to 8", code as i32)
}
