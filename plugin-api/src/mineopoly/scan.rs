//! Finds cells of one kind. Most strategies do this in every turn, and little else.
//!
//! A processor cannot guess which cells those are, so they are tested without a branch, eight at a time.

use super::{Point, Tile};
use crate::abi::mineopoly::RawCell;

/// The lowest bit of each byte.
const ONES: u64 = u64::from_le_bytes([1; 8]);

#[derive(Clone, Copy)]
pub(super) enum Wanted {
    Tile(Tile),
    Ore,
    Gem,
    Autominer,
}

/// The cells that are wanted, in order and with their points.
#[inline]
pub(super) fn find(
    size: i32,
    cells: &[RawCell],
    wanted: Wanted,
) -> impl Iterator<Item = (Point, RawCell)> {
    // This divides any index by the size, in a fraction of a division's time.
    let inverse = (1 << 32) / size as u64 + 1;
    let mut chunks = cells.chunks(64).enumerate();
    let (mut first, mut found) = (0, 0_u64);
    std::iter::from_fn(move || {
        while found == 0 {
            let (number, chunk) = chunks.next()?;
            (first, found) = (64 * number, wanted.among(chunk));
        }
        let index = first + found.trailing_zeros() as usize;
        found &= found - 1;
        let y = ((index as u64 * inverse) >> 32) as i32;
        Some((Point::new(index as i32 - y * size, y), cells[index]))
    })
}

impl Wanted {
    /// A bit for each of up to 64 cells.
    #[inline]
    fn among(self, cells: &[RawCell]) -> u64 {
        let (eights, rest) = cells.as_chunks();
        let mut found = 0;
        if !rest.is_empty() {
            let padded =
                std::array::from_fn(|index| rest.get(index).copied().unwrap_or(RawCell::EMPTY));
            found = self.among_eight(&padded) & ((1 << rest.len()) - 1);
        }
        eights.iter().rev().fold(found, |later, eight| later << 8 | self.among_eight(eight))
    }

    #[inline]
    fn among_eight(self, cells: &[RawCell; 8]) -> u64 {
        // Laid over each other, the cells' three words give each a byte: cell `n` has byte `3n % 8`.
        let [low, middle, high] = RawCell::as_words(cells);
        let field = |offset: u32| {
            let mask = 0x00FF_0000_FF00_00FF_u64;
            let [low, middle, high] = match offset {
                0 => [low, middle, high],
                _ => [(low, middle), (middle, high), (high, 0)]
                    .map(|(own, next)| own >> (8 * offset) | next << (64 - 8 * offset)),
            };
            low & mask | middle & mask << 8 | high & mask << 16
        };
        let bits = match self {
            Self::Tile(tile) => {
                let differs = field(0) ^ (ONES * u64::from(tile.code()));
                !(differs | differs >> 1 | differs >> 2)
            }
            // Only ores have codes of 4 and up.
            Self::Ore => field(0) >> 2,
            // Only `NO_GEM` has its top bit set.
            Self::Gem => !field(1) >> 7,
            Self::Autominer => field(2),
        };
        // This moves each cell's bit to its place in the top byte.
        let gather = (0..8).fold(0, |sum, cell| sum | 1 << (56 + cell - 8 * (3 * cell % 8)));
        (bits & ONES).wrapping_mul(gather) >> 56
    }
}

#[cfg(test)]
mod tests {
    use super::super::{JavaRandom, rules};
    use super::*;
    use crate::abi::mineopoly::NO_GEM;

    #[test]
    fn it_finds_what_a_plain_search_finds() {
        let mut rng = JavaRandom::new(1);
        for size in (10..20).chain([255, *rules::BOARD_SIZES.end()]) {
            let mut draw = |bound| rng.next_int(bound) as u8;
            let cell = |_| RawCell {
                tile: draw(7),
                gem: [0, 1, 2, NO_GEM][usize::from(draw(4))],
                autominer: draw(2),
            };
            let cells: Vec<_> = (0..size * size).map(cell).collect();
            let check = |wanted, fits: &dyn Fn(RawCell) -> bool| {
                let all = cells
                    .iter()
                    .zip(0..)
                    .map(|(&cell, at)| (Point::new(at % size, at / size), cell));
                assert!(
                    find(size, &cells, wanted).eq(all.filter(|&(_, cell)| fits(cell))),
                    "size {size}"
                );
            };
            for tile in Tile::ALL {
                check(Wanted::Tile(tile), &|cell| cell.tile == tile.code());
            }
            check(Wanted::Ore, &|cell| Tile::ALL[usize::from(cell.tile)].ore().is_some());
            check(Wanted::Gem, &|cell| cell.gem != NO_GEM);
            check(Wanted::Autominer, &|cell| cell.autominer == 1);
        }
    }
}
