use std::iter::FusedIterator;

use super::{Cell, CellSet, Move};

/// What to add to a destination to get the origin, for moves up, down, left and right.
const BACK: [i8; 4] = [5, -5, 1, -1];

/// The iterator of [`Position::legal_moves`](super::Position::legal_moves). It allocates nothing,
/// and knows its [`len`](ExactSizeIterator::len) without walking the moves.
#[derive(Clone, Debug)]
pub struct LegalMoves {
    /// Four lanes of 32 bits, one for each direction, with a bit for each destination.
    destinations: u128,
}

impl LegalMoves {
    #[inline]
    pub(super) fn new(pieces: CellSet, targets: CellSet) -> Self {
        let [up, down, left, right] =
            pieces.steps().map(|moved| u128::from(moved & targets.bits()));
        Self { destinations: up | down << 32 | left << 64 | right << 96 }
    }
}

impl Iterator for LegalMoves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        if self.destinations == 0 {
            return None;
        }
        let bit = self.destinations.trailing_zeros() as u8;
        self.destinations &= self.destinations - 1;
        let to = bit % 32;
        Some(Move { from: Cell(to.wrapping_add_signed(BACK[usize::from(bit / 32)])), to: Cell(to) })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.destinations.count_ones() as usize;
        (len, Some(len))
    }

    #[inline]
    fn count(self) -> usize {
        self.len()
    }
}

impl ExactSizeIterator for LegalMoves {}

impl FusedIterator for LegalMoves {}
