//! The rules of a turn: the one engine, behind both the host and [`Simulator`](super::Simulator).
//!
//! It serves the host, and may change.

mod grid;
mod packed;
mod world;

use std::hint::select_unpredictable;

pub use self::grid::Grid;
pub(crate) use self::grid::Wear;
use self::packed::Packed;
use super::rules::{self, FULL_CHARGE, INVENTORY_SIZE};
use super::{Action, Color, Direction, Item, JavaRandom, Point, Resource, Tile};
use crate::abi::mineopoly::RawView;

const FORFEIT_SCORE: i32 = -1;

/// The tiles that a game's two autominers can reach.
const MOST_WORKED: usize = 10;

/// A game of Mine-opoly.
#[derive(Clone, Debug)]
pub struct Engine {
    pub(super) seed: i64,
    pub(super) grid: Grid,
    pub(super) robots: [Robot; 2],
    pub(super) prices: [i32; 3],
    pub(super) turn: i32,
    /// Whose action is next. It has priority if it matches the turn's parity.
    pub(super) next: Color,
    pub(super) over: bool,
    /// Each autominer on the ground, with each ore within its reach.
    worked: Vec<(Point, Point)>,
}

/// Something that a player is told straight after its own action.
#[derive(Clone, Copy, Debug)]
pub enum Notice {
    /// It picked this up.
    Received(Item),
    /// It sold its gems for this total.
    Sold(i32),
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
    pub(super) low_power: JavaRandom,
}

impl Engine {
    /// The game before its first action. The size must be one of [`rules::BOARD_SIZES`].
    pub fn new(size: i32, seed: i64) -> Self {
        Self::on(world::generate(size, seed), seed, rules::autominer_starts(size))
    }

    /// The same on any grid, which has autominers at these points.
    pub(super) fn on(grid: Grid, seed: i64, autominers: impl IntoIterator<Item = Point>) -> Self {
        let robot = |color| Robot {
            position: rules::markets(grid.size(), color)[0],
            charge: FULL_CHARGE,
            score: 0,
            inventory: [0; 4],
            low_power: JavaRandom::new(seed),
        };
        let mut game = Self {
            seed,
            robots: Color::ALL.map(robot),
            prices: Resource::ALL.map(Resource::start_price),
            turn: 0,
            next: Color::Red,
            over: false,
            worked: Vec::with_capacity(MOST_WORKED),
            grid,
        };
        for at in autominers {
            game.start_autominer(at);
        }
        game
    }

    /// What the board and all chance come from.
    pub fn seed(&self) -> i64 {
        self.seed
    }

    /// The tiles and what lies on them.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The robots, red first.
    #[inline]
    pub fn robots(&self) -> &[Robot; 2] {
        &self.robots
    }

    /// The prices, in the order of [`Resource::ALL`].
    #[inline]
    pub fn prices(&self) -> [i32; 3] {
        self.prices
    }

    /// How many turns are complete.
    #[inline]
    pub fn turn(&self) -> i32 {
        self.turn
    }

    /// Whose action is next, or `None` when the game is over.
    #[inline]
    pub fn to_act(&self) -> Option<Color> {
        if self.over { None } else { Some(self.next) }
    }

    /// What a player sees, apart from the cells.
    #[inline]
    pub fn view(&self, color: Color) -> RawView {
        let (own, other) = (&self.robots[color as usize], &self.robots[1 - color as usize]);
        RawView {
            size: self.grid.size(),
            color: color as u32,
            turn: self.turn,
            position: own.position.into(),
            opponent_position: other.position.into(),
            charge: own.charge,
            score: own.score,
            opponent_score: other.score,
            prices: self.prices,
            inventory: own.inventory,
        }
    }

    /// Applies the next action. [`Self::advance`] must follow.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "the call is a fifth of an action's cost")]
    pub fn act(&mut self, action: Action) -> Option<Notice> {
        let code = u32::from(action.code());
        let moved = self.step(code);
        if self.useful_actions() >> code & 1 == 0 { None } else { self.take_effect(action, moved) }
    }

    /// Moves on from an action, and does whatever ends a turn.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "as for `act`")]
    pub fn advance(&mut self) {
        // Whoever acts last in a turn has priority in the next, and so acts again.
        if self.turn & 1 == self.next as i32 {
            self.next = self.next.opponent();
        } else {
            self.end_turn();
        }
    }

    /// Ends the game as a loss for `color`.
    pub fn forfeit(&mut self, color: Color) {
        self.robots[color as usize].score = FORFEIT_SCORE;
        self.over = true;
    }

    /// Whether the game would be over if a turn had just ended.
    #[inline]
    pub(super) fn is_decided(&self) -> bool {
        let best = self.robots[0].score.max(self.robots[1].score);
        best >= rules::target_score(self.grid.size()) || self.turn >= rules::TURN_LIMIT
    }

    /// Moves the robot if the action is a move that succeeds, and says whether it did.
    ///
    /// Nothing here branches: a processor cannot guess a random player's action, and each wrong
    /// guess costs as much as a whole turn.
    #[inline]
    #[expect(clippy::needless_bitwise_bool, reason = "the lazy operators would branch")]
    fn step(&mut self, code: u32) -> bool {
        let blocked = Packed::from(self.robots[1 - self.next as usize].position);
        let robot = &mut self.robots[self.next as usize];
        let here = Packed::from(robot.position);
        let next = here.after(code);
        let is_free = self.grid.contains(next.into()) & (next != blocked);

        // The course draws `nextDouble() < 0.25`, even while there is charge. That takes two
        // steps of the generator, and the top two bits of the first decide it.
        let mut after_draw = robot.low_power.clone();
        let [is_lucky, _] = [after_draw.next_int(4) == 0, after_draw.next_int(4) == 0];
        robot.low_power = select_unpredictable(is_free, after_draw, robot.low_power.clone());

        let has_charge = robot.charge > 0;
        let moves = is_free & (has_charge | is_lucky);
        robot.position = select_unpredictable(moves, next, here).into();
        robot.charge -= i32::from(moves & has_charge);
        moves
    }

    /// The actions that may do something where the robot stands, as a bit for each code.
    #[inline]
    fn useful_actions(&self) -> u32 {
        const MOVES: u32 = 0b1111;
        const MINE: u32 = 1 << Action::Mine.code();
        const BY_TILE: &[u32; 8] = &[0, MOVES, MOVES, 0, MINE, MINE, MINE, 0];
        let robot = &self.robots[self.next as usize];
        let cell = self.grid.cell(robot.position);
        BY_TILE[usize::from(cell.tile % 8)]
            | 1 << Action::PickUpResource.code()
            | u32::from(cell.autominer) << Action::PickUpAutominer.code()
            | u32::from(robot.inventory[Item::Autominer.index()] > 0)
                << Action::PlaceAutominer.code()
    }

    /// The rest of one of the [`Self::useful_actions`].
    fn take_effect(&mut self, action: Action, moved: bool) -> Option<Notice> {
        let here = self.robots[self.next as usize].position;
        match action {
            _ if moved && self.grid.tile(here) == Tile::Market(self.next) => {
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
        let robot = &mut self.robots[self.next as usize];
        let mut total = 0;
        for (price, carried) in self.prices.iter_mut().zip(&mut robot.inventory) {
            let sold = std::mem::take(carried);
            total += sold * *price;
            *price = rules::price_after_sale(*price, sold);
        }
        robot.score += total;
        (total > 0).then_some(Notice::Sold(total))
    }

    fn pick_up(&mut self, item: Item, at: Point) -> Option<Notice> {
        let inventory = &mut self.robots[self.next as usize].inventory;
        if inventory.iter().sum::<i32>() >= INVENTORY_SIZE {
            return None;
        }
        inventory[item.index()] += 1;
        match item {
            Item::Gem(_) => self.grid.remove_gem(at),
            Item::Autominer => {
                self.grid.set_autominer(at, false);
                self.worked.retain(|&(autominer, _)| autominer != at);
            }
        }
        Some(Notice::Received(item))
    }

    fn place_autominer(&mut self, at: Point) {
        self.robots[self.next as usize].inventory[Item::Autominer.index()] -= 1;
        self.grid.set_autominer(at, true);
        self.start_autominer(at);
    }

    fn start_autominer(&mut self, at: Point) {
        let reach = Direction::ALL.map(|direction| at.step(direction)).into_iter().chain([at]);
        let is_ore = |&at: &Point| self.grid.contains(at) && self.grid.tile(at).ore().is_some();
        self.worked.extend(reach.filter(is_ore).map(|ore| (at, ore)));
    }

    #[cold]
    fn run_autominers(&mut self) {
        for &(_, ore) in &self.worked {
            self.grid.work(ore);
        }
        self.worked.retain(|&(_, ore)| self.grid.tile(ore).ore().is_some());
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "as for `act`")]
    fn end_turn(&mut self) {
        for robot in &mut self.robots {
            if self.grid.cell(robot.position).tile == Tile::Recharger.code() {
                robot.charge = (robot.charge + rules::RECHARGE_PER_TURN).min(FULL_CHARGE);
            }
        }
        if !self.worked.is_empty() {
            self.run_autominers();
        }
        for (price, resource) in self.prices.iter_mut().zip(Resource::ALL) {
            *price = resource.price_after(*price, 1);
        }
        self.turn += 1;
        self.over = self.is_decided();
    }
}
