use std::fmt;
use std::iter::FusedIterator;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::Cell;

const COLUMN_A: u32 = 0b00001_00001_00001_00001_00001;
const COLUMN_E: u32 = COLUMN_A << 4;
const ROW_1: u32 = 0b11111;

/// A set of cells as a bitboard, with the operators `&`, `|`, `^` and `!`.
///
/// ```
/// use joust_plugin_api::musketeers::Position;
///
/// let start = Position::START;
/// let in_danger = start.musketeers().neighbors() & start.guards();
/// assert_eq!(in_danger.len(), 8);
/// assert_eq!(in_danger.iter().next().unwrap().to_string(), "D1");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CellSet(u32);

impl CellSet {
    /// No cell.
    pub const EMPTY: Self = Self(0);

    /// The whole board.
    pub const ALL: Self = Self((1 << 25) - 1);

    /// The set in which bit `n` stands for the cell with index `n`. Higher bits are ignored.
    #[inline]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits & Self::ALL.0)
    }

    /// The set as a mask, in which bit `n` stands for the cell with index `n`.
    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// Whether `cell` is in the set.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.0 & 1 != 0
    }

    /// How many cells it holds.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it holds no cell.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Its cells, in the order of their indices.
    #[inline]
    pub const fn iter(self) -> Cells {
        Cells(self)
    }

    /// Every cell that is one step from a cell of the set.
    #[inline]
    #[must_use]
    pub const fn neighbors(self) -> Self {
        let [up, down, left, right] = self.steps();
        Self::from_bits(up | down | left | right)
    }

    /// Whether its cells all share a row, or all share a column.
    #[inline]
    pub const fn is_in_line(self) -> bool {
        // The extra bit gives the empty set a first cell, so that the shifts stay in range.
        let first = (self.0 | 1 << 24).trailing_zeros();
        let column = first % 5;
        self.0 & !(ROW_1 << (first - column)) == 0 || self.0 & !(COLUMN_A << column) == 0
    }

    /// The set moved up, down, left and right. The second may have bits below the last row.
    #[inline]
    pub(super) const fn steps(self) -> [u32; 4] {
        [self.0 >> 5, self.0 << 5, (self.0 & !COLUMN_A) >> 1, (self.0 & !COLUMN_E) << 1]
    }
}

impl From<Cell> for CellSet {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self(1 << cell.0)
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, |set, cell| set | cell.into())
    }
}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = Cells;

    #[inline]
    fn into_iter(self) -> Cells {
        self.iter()
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for CellSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitXor for CellSet {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl Not for CellSet {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

/// The iterator over a [`CellSet`].
#[derive(Clone, Debug)]
pub struct Cells(CellSet);

impl Iterator for Cells {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        let bits = &mut self.0.0;
        let first = Cell::from_index(bits.trailing_zeros() as usize)?;
        *bits &= *bits - 1;
        Some(first)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for Cells {}

impl FusedIterator for Cells {}
