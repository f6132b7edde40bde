//! Finds cells of one kind. Most strategies do this in every turn, and little else.
//!
//! A processor cannot guess which cells those are, so they are tested without a branch, eight at a time.

use std::mem::offset_of;

use super::{Point, Tile};
use crate::abi::mineopoly::RawCell;

/// How many cells are tested before any is handed out.
const BLOCK: usize = u64::BITS as usize;

/// The lowest bit of each byte.
const ONES: u64 = u64::from_le_bytes([1; 8]);

/// Gives a word in which the lowest bit of a cell's byte says whether that cell is wanted.
pub(super) trait Test: Fn(&[RawCell; 8]) -> u64 + Copy {}

impl<F: Fn(&[RawCell; 8]) -> u64 + Copy> Test for F {}

#[inline]
pub(super) fn is_tile(tile: Tile) -> impl Test {
    move |cells: &_| {
        let differs = field(cells, offset_of!(RawCell, tile)) ^ (ONES * u64::from(tile.code()));
        !(differs | differs >> 1 | differs >> 2)
    }
}

/// Only ores have codes of 4 and up.
#[inline]
pub(super) fn is_ore(cells: &[RawCell; 8]) -> u64 {
    field(cells, offset_of!(RawCell, tile)) >> 2
}

/// Only `NO_GEM` has its top bit set.
#[inline]
pub(super) fn has_gem(cells: &[RawCell; 8]) -> u64 {
    !field(cells, offset_of!(RawCell, gem)) >> 7
}

#[inline]
pub(super) fn has_autominer(cells: &[RawCell; 8]) -> u64 {
    field(cells, offset_of!(RawCell, autominer))
}

/// The cells that pass `test`, in order and with their points.
#[inline]
pub(super) fn find(
    size: i32,
    cells: &[RawCell],
    test: impl Test,
) -> impl Iterator<Item = (Point, RawCell)> {
    // This divides any index by the size, in a fraction of a division's time.
    let inverse = (1 << 32) / size as u64 + 1;
    let (mut end, mut found) = (0, 0_u64);
    std::iter::from_fn(move || {
        if found == 0 {
            (end, found) = next_block(cells, end, test);
            if found == 0 {
                return None;
            }
        }
        let index = end - BLOCK + found.trailing_zeros() as usize;
        found &= found - 1;
        let y = ((index as u64 * inverse) >> 32) as i32;
        Some((Point::new(index as i32 - y * size, y), cells[index]))
    })
}

/// The end of the first block from `start` on in which any cells pass, and a bit for each of those.
/// It is out of line, so that the rest of the iterator is small enough to join its caller's loop.
#[inline(never)]
fn next_block(cells: &[RawCell], mut start: usize, test: impl Test) -> (usize, u64) {
    while let Some(rest) = cells.get(start..) {
        let found = match rest.first_chunk::<BLOCK>() {
            Some(block) => passing(block, test),
            None => passing(rest, test),
        };
        start += BLOCK;
        if found != 0 {
            return (start, found);
        }
    }
    (start, 0)
}

/// A bit for each cell of a block.
#[inline]
fn passing(cells: &[RawCell], test: impl Test) -> u64 {
    // This moves each cell's bit to its place in the top byte.
    let gather = const {
        let (mut sum, mut cell) = (0_u64, 0);
        while cell < 8 {
            sum |= 1 << (56 + cell - 8 * (3 * cell % 8));
            cell += 1;
        }
        sum
    };
    let bits = |eight: &_| (test(eight) & ONES).wrapping_mul(gather) >> 56;
    let (eights, rest) = cells.as_chunks();
    let mut found = 0;
    if !rest.is_empty() {
        let mut padded = [RawCell::EMPTY; 8];
        padded[..rest.len()].copy_from_slice(rest);
        found = bits(&padded) & ((1 << rest.len()) - 1);
    }
    eights.iter().rev().fold(found, |later, eight| later << 8 | bits(eight))
}

/// One field of eight cells. Laid over each other, their three words give cell `n` byte `3n % 8`.
#[inline]
fn field(cells: &[RawCell; 8], offset: usize) -> u64 {
    let every_third = 0x00FF_0000_FF00_00FF_u64;
    let masks = [every_third, every_third << 8, every_third << 16];
    let [low, middle, high] = RawCell::as_words(cells);
    let mask = |word: usize| masks[(word + offset) % 3];
    (low & mask(0) | middle & mask(1) | high & mask(2)).rotate_right(8 * offset as u32)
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
            let check = |test: &dyn Fn(&[RawCell; 8]) -> u64, fits: &dyn Fn(RawCell) -> bool| {
                let all = cells
                    .iter()
                    .zip(0..)
                    .map(|(&cell, at)| (Point::new(at % size, at / size), cell));
                assert!(
                    find(size, &cells, test).eq(all.filter(|&(_, cell)| fits(cell))),
                    "size {size}"
                );
            };
            for tile in Tile::ALL {
                check(&is_tile(tile), &|cell| cell.tile == tile.code());
            }
            check(&is_ore, &|cell| Tile::ALL[usize::from(cell.tile)].ore().is_some());
            check(&has_gem, &|cell| cell.gem != NO_GEM);
            check(&has_autominer, &|cell| cell.autominer == 1);
        }
    }
}
