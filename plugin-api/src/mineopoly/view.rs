use super::{Color, Direction, Inventory, Point, Resource, Tile, rules, scan};
use crate::abi::mineopoly::{RawCell, RawView};

/// The game as one player sees it, now.
///
/// It does not show the hits on a tile, or the opponent's charge and inventory. `println!("{view}")`
/// draws it, with the symbols that [`Simulator`](super::Simulator#as-text) lists.
///
/// ```
/// use joust_plugin_api::mineopoly::{Direction, Point, Resource, Scenario, Tile};
///
/// let ore = Point::new(5, 10);
/// let scenario = Scenario::new(14).tile(ore, Tile::Ore(Resource::Ruby));
/// let view = scenario.view();
///
/// assert_eq!(view.position(), Point::new(3, 10));
/// assert_eq!(view.position().nearest(view.tiles_of(Tile::Ore(Resource::Ruby))), Some(ore));
/// assert_eq!(view.step_toward(ore), Some(Direction::Right));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    pub(super) raw: RawView,
    pub(super) cells: &'a [RawCell],
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn new(raw: RawView, cells: &'a [RawCell]) -> Self {
        Self { raw, cells }
    }

    /// The number of tiles along each side of the board.
    #[inline]
    pub fn size(&self) -> i32 {
        self.raw.size
    }

    /// Your colour.
    #[inline]
    pub fn color(&self) -> Color {
        if self.raw.color == 0 { Color::Red } else { Color::Blue }
    }

    /// How many turns are complete: 0 in the first turn and 999 in the last.
    #[inline]
    pub fn turn(&self) -> i32 {
        self.raw.turn
    }

    /// Whether you act first in this turn. Priority alternates, and red has it in the first turn.
    #[inline]
    pub fn has_priority(&self) -> bool {
        self.raw.turn % 2 == self.color() as i32
    }

    /// Where your robot stands.
    #[inline]
    pub fn position(&self) -> Point {
        self.raw.position.into()
    }

    /// Where the other robot stands. You cannot move onto it.
    #[inline]
    pub fn opponent_position(&self) -> Point {
        self.raw.opponent_position.into()
    }

    /// Your robot's charge.
    #[inline]
    pub fn charge(&self) -> i32 {
        self.raw.charge
    }

    /// What your robot carries.
    #[inline]
    pub fn inventory(&self) -> Inventory {
        Inventory(self.raw.inventory)
    }

    /// Your score.
    #[inline]
    pub fn score(&self) -> i32 {
        self.raw.score
    }

    /// The other player's score.
    #[inline]
    pub fn opponent_score(&self) -> i32 {
        self.raw.opponent_score
    }

    /// The score that ends the game.
    #[inline]
    pub fn target_score(&self) -> i32 {
        rules::target_score(self.size())
    }

    /// What one gem of this kind sells for now.
    #[inline]
    pub fn price(&self, resource: Resource) -> i32 {
        self.raw.prices[resource as usize]
    }

    /// What the gems that you carry would sell for now.
    pub fn load_value(&self) -> i32 {
        Resource::ALL
            .iter()
            .map(|&resource| self.inventory().count(resource) * self.price(resource))
            .sum()
    }

    /// Whether `point` is on the board.
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        let range = 0..self.size();
        range.contains(&point.x) && range.contains(&point.y)
    }

    /// The tile at `point`, or `None` off the board.
    #[inline]
    pub fn tile_at(&self, point: Point) -> Option<Tile> {
        self.cell(point).and_then(tile)
    }

    /// The gem that lies at `point`, if any.
    #[inline]
    pub fn gem_at(&self, point: Point) -> Option<Resource> {
        self.cell(point).and_then(gem)
    }

    /// Whether an autominer lies at `point`.
    #[inline]
    pub fn has_autominer(&self, point: Point) -> bool {
        self.cell(point).is_some_and(|cell| cell.autominer != 0)
    }

    /// Every tile of one kind. Like the other lists, it goes row by row from the bottom left.
    #[inline]
    pub fn tiles_of(&self, kind: Tile) -> impl Iterator<Item = Point> + use<'a> {
        scan::find(self.size(), self.cells, scan::is_tile(kind)).map(|(at, _)| at)
    }

    /// All ore that is still to be mined.
    #[inline]
    pub fn ores(&self) -> impl Iterator<Item = (Point, Resource)> + use<'a> {
        let first_ore = Tile::Ore(Resource::ALL[0]).code();
        let kind = move |cell: RawCell| Resource::ALL[usize::from(cell.tile - first_ore)];
        scan::find(self.size(), self.cells, scan::is_ore).map(move |(at, cell)| (at, kind(cell)))
    }

    /// All gems that lie on the ground.
    #[inline]
    pub fn gems(&self) -> impl Iterator<Item = (Point, Resource)> + use<'a> {
        scan::find(self.size(), self.cells, scan::has_gem)
            .filter_map(|(at, cell)| Some((at, gem(cell)?)))
    }

    /// All autominers that lie on the ground.
    #[inline]
    pub fn autominers(&self) -> impl Iterator<Item = Point> + use<'a> {
        scan::find(self.size(), self.cells, scan::has_autominer).map(|(at, _)| at)
    }

    /// The first step of a shortest way to `goal`, around the other robot if it is in the way.
    ///
    /// It is `None` if you are there. If the other robot stands on `goal` itself, the last step
    /// bumps into it, which does nothing and costs nothing.
    ///
    /// ```
    /// use joust_plugin_api::mineopoly::{Direction, Point, Scenario};
    ///
    /// let blocked = Scenario::new(14).position(Point::new(0, 0)).opponent_position(Point::new(1, 0));
    /// assert_eq!(blocked.view().step_toward(Point::new(5, 0)), Some(Direction::Up));
    /// ```
    pub fn step_toward(&self, goal: Point) -> Option<Direction> {
        let (here, other) = (self.position(), self.opponent_position());
        if here == goal {
            return None;
        }
        let moves_left = |from: Point| {
            let in_line = from.x == goal.x || from.y == goal.y;
            let on_the_way = from.distance(other) + other.distance(goal) == from.distance(goal);
            from.distance(goal) + if in_line && on_the_way && other != goal { 2 } else { 0 }
        };
        // Among equal ways, closing the wider gap first keeps a way around open.
        let wider_gap = |from: Point| (from.x - goal.x).abs().max((from.y - goal.y).abs());
        Direction::ALL
            .into_iter()
            .map(|direction| (direction, here.step(direction)))
            .filter(|&(_, next)| self.contains(next) && (next != other || next == goal))
            .min_by_key(|&(_, next)| (moves_left(next), wider_gap(next)))
            .map(|(direction, _)| direction)
    }

    #[inline]
    fn cell(&self, point: Point) -> Option<RawCell> {
        self.contains(point).then(|| self.cells[(point.y * self.size() + point.x) as usize])
    }
}

#[inline]
fn tile(cell: RawCell) -> Option<Tile> {
    Tile::ALL.get(usize::from(cell.tile)).copied()
}

#[inline]
fn gem(cell: RawCell) -> Option<Resource> {
    Resource::ALL.get(usize::from(cell.gem)).copied()
}
