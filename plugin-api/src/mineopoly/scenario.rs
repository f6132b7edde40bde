use super::{Color, Item, Point, Resource, Simulator, Tile, View, rules};
use crate::abi::mineopoly::{RawCell, RawView};

/// A situation built by hand, to test a strategy without a game.
///
/// It starts as red's first turn on a board with markets and rechargers and nothing else.
///
/// ```
/// use joust_plugin_api::mineopoly::{Point, Resource, Scenario};
///
/// let here = Point::new(2, 2);
/// let scenario = Scenario::new(14).position(here).gem(here, Resource::Diamond).charge(3);
///
/// // A test would go on with `strategy.turn_action(&view)`.
/// let view = scenario.view();
/// assert_eq!(view.gem_at(view.position()), Some(Resource::Diamond));
/// ```
///
/// # Panics
///
/// Every method that takes a point panics if it is off the board.
#[derive(Clone, Debug)]
#[must_use]
pub struct Scenario {
    raw: RawView,
    cells: Vec<RawCell>,
}

impl Scenario {
    /// A board of `size` by `size` tiles.
    ///
    /// # Panics
    ///
    /// If `size` is not one of [`rules::BOARD_SIZES`].
    pub fn new(size: i32) -> Self {
        rules::assert_size(size);
        let prices = Resource::ALL.map(Resource::start_price);
        let raw = RawView { size, charge: rules::FULL_CHARGE, prices, ..RawView::default() };
        let bare = Self { raw, cells: vec![RawCell::EMPTY; (size * size) as usize] };
        rules::landmarks(size)
            .fold(bare, |board, (at, tile)| board.tile(at, tile))
            .color(Color::Red)
    }

    /// The view of this situation.
    pub fn view(&self) -> View<'_> {
        View::new(self.raw, &self.cells)
    }

    /// A game that goes on from this situation, as [`Simulator::from_view`] makes it.
    pub fn simulator(&self) -> Simulator {
        Simulator::from_view(&self.view())
    }

    /// Sets your colour, and puts both robots on their start tiles.
    pub fn color(mut self, color: Color) -> Self {
        self.raw.color = color as u32;
        let [own, other] =
            [color, color.opponent()].map(|color| rules::markets(self.raw.size, color)[0]);
        self.position(own).opponent_position(other)
    }

    /// Sets how many turns are complete.
    pub fn turn(mut self, turn: i32) -> Self {
        self.raw.turn = turn;
        self
    }

    /// Moves your robot.
    pub fn position(mut self, at: Point) -> Self {
        self.raw.position = self.on_board(at).into();
        self
    }

    /// Moves the other robot.
    pub fn opponent_position(mut self, at: Point) -> Self {
        self.raw.opponent_position = self.on_board(at).into();
        self
    }

    /// Sets your robot's charge.
    pub fn charge(mut self, charge: i32) -> Self {
        self.raw.charge = charge;
        self
    }

    /// Sets your score and the other player's.
    pub fn scores(mut self, score: i32, opponent_score: i32) -> Self {
        (self.raw.score, self.raw.opponent_score) = (score, opponent_score);
        self
    }

    /// Sets how many of an [`Item`], or gems of a [`Resource`], your robot carries.
    pub fn carrying(mut self, item: impl Into<Item>, count: i32) -> Self {
        self.raw.inventory[item.into().index()] = count;
        self
    }

    /// Sets a price.
    pub fn price(mut self, resource: Resource, price: i32) -> Self {
        self.raw.prices[resource as usize] = price;
        self
    }

    /// Replaces a tile.
    pub fn tile(mut self, at: Point, tile: Tile) -> Self {
        self.cell(at).tile = tile.code();
        self
    }

    /// Lays a gem on the ground.
    pub fn gem(mut self, at: Point, resource: Resource) -> Self {
        self.cell(at).gem = resource as u8;
        self
    }

    /// Lays an autominer on the ground.
    pub fn autominer(mut self, at: Point) -> Self {
        self.cell(at).autominer = 1;
        self
    }

    fn on_board(&self, at: Point) -> Point {
        assert!(self.view().contains(at), "{at} is off a board of size {}", self.raw.size);
        at
    }

    fn cell(&mut self, at: Point) -> &mut RawCell {
        let Point { x, y } = self.on_board(at);
        &mut self.cells[(y * self.raw.size + x) as usize]
    }
}
