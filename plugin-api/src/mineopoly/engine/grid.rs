//! The tiles, what lies on them, and how worn they are.

use crate::abi::mineopoly::{NO_GEM, RawCell};
use crate::mineopoly::{Point, Resource, Tile, rules};

/// More cells than can change between two actions of one player: two actions of the opponent's,
/// one of its own, and the ten tiles that the autominers reach.
const REMEMBERED_CHANGES: u32 = 16;

/// The board without the robots. Cells are kept as entries see them, so that a view is a borrow.
#[derive(Clone, Debug)]
pub struct Grid {
    size: i32,
    cells: Vec<RawCell>,
    pub(crate) wear: Vec<Wear>,
    /// The latest changed cells, as a ring.
    changes: [u16; REMEMBERED_CHANGES as usize],
    change_count: u32,
}

/// What has been done to the ore on a tile.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wear {
    pub hits: u8,
    /// How often autominers have worked it since their last hit, that one included.
    pub work: u8,
}

impl Grid {
    pub(crate) fn new(size: i32, cells: Vec<RawCell>) -> Self {
        Self {
            size,
            wear: vec![Wear::default(); cells.len()],
            cells,
            changes: Default::default(),
            change_count: 0,
        }
    }

    /// The number of tiles along a side.
    #[inline]
    pub fn size(&self) -> i32 {
        self.size
    }

    /// Whether `at` is on the board. The other methods take only such points.
    #[inline]
    pub fn contains(&self, at: Point) -> bool {
        (at.x as u32).max(at.y as u32) < self.size as u32
    }

    /// Every point, row by row from the top left, as a board is read.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let size = self.size;
        (0..size).rev().flat_map(move |y| (0..size).map(move |x| Point::new(x, y)))
    }

    /// The tile at a point.
    #[inline]
    pub fn tile(&self, at: Point) -> Tile {
        Tile::ALL[usize::from(self.cell(at).tile)]
    }

    /// The gem that lies at a point.
    #[inline]
    pub fn gem(&self, at: Point) -> Option<Resource> {
        Resource::ALL.get(usize::from(self.cell(at).gem)).copied()
    }

    /// Whether an autominer lies at a point.
    #[inline]
    pub fn has_autominer(&self, at: Point) -> bool {
        self.cell(at).autominer != 0
    }

    /// How many hits the ore at a point has taken.
    pub fn hits(&self, at: Point) -> u8 {
        self.wear(at).hits
    }

    pub(crate) fn wear(&self, at: Point) -> Wear {
        self.wear[self.index(at)]
    }

    pub(crate) fn wear_mut(&mut self, at: Point) -> &mut Wear {
        let index = self.index(at);
        &mut self.wear[index]
    }

    #[inline]
    pub(super) fn cell(&self, at: Point) -> RawCell {
        self.cells[self.index(at)]
    }

    /// Every cell, row by row from the bottom left.
    #[inline]
    pub fn cells(&self) -> &[RawCell] {
        &self.cells
    }

    #[inline]
    fn index(&self, at: Point) -> usize {
        (at.y * self.size + at.x) as usize
    }

    /// Hits the ore at a point, if there is any. The last hit leaves a gem on an empty tile.
    #[inline]
    pub(super) fn hit(&mut self, at: Point) {
        let Some(ore) = self.tile(at).ore() else { return };
        let wear = self.wear_mut(at);
        wear.hits += 1;
        if i32::from(wear.hits) == ore.hits_to_mine() {
            *wear = Wear::default();
            let cell = self.change(at);
            (cell.tile, cell.gem) = (Tile::Empty.code(), ore as u8);
        }
    }

    /// Has an autominer work the ore at a point, if there still is any.
    pub(super) fn work(&mut self, at: Point) {
        if self.tile(at).ore().is_none() {
            return;
        }
        let wear = self.wear_mut(at);
        if i32::from(wear.work) < rules::AUTOMINER_PERIOD {
            wear.work += 1;
        } else {
            wear.work = 1;
            self.hit(at);
        }
    }

    pub(super) fn remove_gem(&mut self, at: Point) {
        self.change(at).gem = NO_GEM;
    }

    pub(super) fn set_autominer(&mut self, at: Point, present: bool) {
        self.change(at).autominer = present.into();
    }

    /// How often a cell has changed.
    #[inline]
    pub fn change_count(&self) -> u32 {
        self.change_count
    }

    /// The indices of the cells changed since there were `count` changes, unless that is too long ago.
    #[inline]
    pub fn changed_since(&self, count: u32) -> Option<impl Iterator<Item = usize>> {
        let remembered = self.change_count.checked_sub(count)? <= REMEMBERED_CHANGES;
        remembered.then(|| {
            let changed = |n: u32| self.changes[(n % REMEMBERED_CHANGES) as usize].into();
            (count..self.change_count).map(changed)
        })
    }

    fn change(&mut self, at: Point) -> &mut RawCell {
        let index = self.index(at);
        self.changes[(self.change_count % REMEMBERED_CHANGES) as usize] = index as u16;
        self.change_count += 1;
        &mut self.cells[index]
    }
}
