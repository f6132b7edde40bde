//! The ways to place three musketeers, and the symmetries between them.

use joust_plugin_api::musketeers::{Cell, CellSet};

/// Every placement, in the order of its [`rank`].
pub fn all() -> impl Iterator<Item = CellSet> {
    (0..25).flat_map(|c| {
        (0..c).flat_map(move |b| (0..b).map(move |a| CellSet::from_bits(1 << a | 1 << b | 1 << c)))
    })
}

/// A placement's number, below 2300.
pub fn rank(musketeers: CellSet) -> usize {
    let bits = musketeers.bits();
    let rest = bits & (bits - 1);
    let (a, b, c) = (bits.trailing_zeros(), rest.trailing_zeros(), rest.ilog2());
    (a + b * (b - 1) / 2 + c * (c - 1) * (c - 2) / 6) as usize
}

/// The captures that do not line the musketeers up: from where, to where, and the new placement.
pub fn safe_captures(musketeers: CellSet) -> impl Iterator<Item = (Cell, Cell, CellSet)> {
    musketeers
        .iter()
        .flat_map(move |from| {
            let targets = CellSet::from(from).neighbors() & !musketeers;
            targets.iter().map(move |to| (from, to, musketeers ^ from.into() ^ to.into()))
        })
        .filter(|(_, _, next)| !next.is_in_line())
}

/// Where each of the board's eight rotations and reflections takes `cell`.
pub fn images(cell: Cell) -> [Cell; 8] {
    let (x, y) = (cell.column(), cell.row());
    let (u, v) = (4 - x, 4 - y);
    [(x, y), (u, y), (x, v), (u, v), (y, x), (v, x), (y, u), (v, u)]
        .map(|(column, row)| Cell::new(column, row).expect("a symmetry stays on the board"))
}
