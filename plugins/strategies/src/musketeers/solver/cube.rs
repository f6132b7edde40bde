//! A truth value for every set of guards, worked on 64 at a time.
//!
//! A cube is a slice of words with one axis for each cell that may hold a guard: bit `n` of an
//! entry's number says whether the cell of axis `n` does. The first six axes run within a word, and
//! the others across words. A move is then a few shifts and masks over the whole slice.

use std::ops::Range;

use joust_plugin_api::musketeers::Cell;

/// The cells that three musketeers leave free.
pub const AXES: usize = 22;
const WORD_AXES: usize = 6;
/// The length of a cube.
pub const WORDS: usize = 1 << (AXES - WORD_AXES);

/// For each axis within a word, the entries in which its cell is empty.
const EMPTY: [u64; WORD_AXES] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

/// How many words apart two entries are that differ only on `axis`, which runs across words.
const fn stride(axis: usize) -> usize {
    1 << (axis - WORD_AXES)
}

/// Sets exactly the entries that have a guard on one of `axes`.
pub fn fill_with_any(cube: &mut [u64], axes: impl Iterator<Item = usize>) {
    let (mut within, mut across) = (0, 0);
    for axis in axes {
        match EMPTY.get(axis) {
            Some(empty) => within |= !empty,
            None => across |= stride(axis),
        }
    }
    for (index, word) in cube.iter_mut().enumerate() {
        *word = if index & across == 0 { within } else { u64::MAX };
    }
}

/// Sets the entries of `before` from which a guard's step between the axes `low` and `high`, either
/// way, leads to an entry that is set in `after`.
pub fn or_steps(before: &mut [u64], after: &[u64], low: usize, high: usize) {
    if high < WORD_AXES {
        let (mask, shift) = (!EMPTY[low] & EMPTY[high], (1 << high) - (1 << low));
        for (before, after) in before.iter_mut().zip(after) {
            *before |= (after >> shift & mask) | (after & mask) << shift;
        }
        return;
    }
    let block = 2 * stride(high);
    for (before, after) in before.chunks_exact_mut(block).zip(after.chunks_exact(block)) {
        let (before_empty, before_held) = before.split_at_mut(block / 2);
        let (after_empty, after_held) = after.split_at(block / 2);
        if let Some(&mask) = EMPTY.get(low) {
            let words =
                before_empty.iter_mut().zip(before_held).zip(after_empty.iter().zip(after_held));
            for ((before_empty, before_held), (after_empty, after_held)) in words {
                *before_empty |= (after_held & mask) << (1 << low);
                *before_held |= after_empty >> (1 << low) & mask;
            }
        } else {
            // Short runs are only vectorised if their length is known.
            let or_runs = match stride(low) {
                1 => or_runs::<1>,
                2 => or_runs::<2>,
                4 => or_runs::<4>,
                _ => or_runs::<8>,
            };
            or_runs(before_empty, after_held, stride(low), true);
            or_runs(before_held, after_empty, stride(low), false);
        }
    }
}

/// Within each pair of runs of `stride` words, ors one run of `source` into the other of `target`.
fn or_runs<const N: usize>(target: &mut [u64], source: &[u64], stride: usize, upward: bool) {
    let (target, source) = (target.as_chunks_mut::<N>().0, source.as_chunks::<N>().0);
    let run = stride / N;
    let [to, from]: [Range<usize>; 2] =
        if upward { [run..2 * run, 0..run] } else { [0..run, run..2 * run] };
    for (target, source) in target.chunks_exact_mut(2 * run).zip(source.chunks_exact(2 * run)) {
        for (target, source) in target[to.clone()].iter_mut().zip(&source[from.clone()]) {
            *target = std::array::from_fn(|lane| target[lane] | source[lane]);
        }
    }
}

/// The half of a cube in which one cell is fixed, on its way to a cube with other axes.
#[derive(Default)]
pub struct Face {
    words: Vec<u64>,
    axes: Vec<Cell>,
}

impl Face {
    /// Takes the entries of `cube` in which `cell` is empty.
    pub fn take_empty(&mut self, cube: &[u64], axes: &[Cell; AXES], cell: Cell) {
        let fixed = axis_of(axes, cell);
        self.words.clear();
        self.axes = axes.to_vec();
        if let Some(&mask) = EMPTY.get(fixed) {
            // The last axis moves into the room that this one leaves in each word.
            let (empty, held) = cube.split_at(WORDS / 2);
            let merge = |(empty, held)| empty & mask | (held & mask) << (1 << fixed);
            self.words.extend(empty.iter().zip(held).map(merge));
            self.axes.swap_remove(fixed);
        } else {
            let run = stride(fixed);
            if run < 8 {
                let spread = |index: usize| index + (index & !(run - 1));
                self.words.extend((0..WORDS / 2).map(|index| cube[spread(index)]));
            } else {
                for block in cube.chunks_exact(2 * run) {
                    self.words.extend_from_slice(&block[..run]);
                }
            }
            self.axes.remove(fixed);
        }
    }

    /// Ands the face into the entries of `cube` in which `cell` holds a guard.
    pub fn and_into_held(&mut self, cube: &mut [u64], axes: &[Cell; AXES], cell: Cell) {
        let fixed = axis_of(axes, cell);
        for (slot, &wanted) in axes[..WORD_AXES].iter().enumerate() {
            let wanted = if slot == fixed { axes[AXES - 1] } else { wanted };
            self.swap_axes(slot, axis_of(&self.axes, wanted));
        }
        // What is left of the reordering moves whole words.
        let (inner, outer) = self.axes[WORD_AXES..].split_at(8);
        let (inner, outer) = (offsets(inner, axes), offsets(outer, axes));
        for (row, base) in self.words.chunks_exact(inner.len()).zip(outer) {
            let words = row.iter().zip(inner.iter().map(|offset| base | offset));
            if let Some(&mask) = EMPTY.get(fixed) {
                for (word, index) in words {
                    cube[index] &= word << (1 << fixed) | mask;
                    cube[index | (WORDS / 2)] &= word | mask;
                }
            } else {
                let held = stride(fixed);
                words.for_each(|(word, index)| cube[index | held] &= word);
            }
        }
    }

    /// Exchanges `low`, an axis within words, with `high`, which is not before it.
    fn swap_axes(&mut self, low: usize, high: usize) {
        self.axes.swap(low, high);
        if high >= WORD_AXES {
            for block in self.words.chunks_exact_mut(2 * stride(high)) {
                let (empty, held) = block.split_at_mut(stride(high));
                for (empty, held) in empty.iter_mut().zip(held) {
                    let change = (*empty >> (1 << low) ^ *held) & EMPTY[low];
                    *empty ^= change << (1 << low);
                    *held ^= change;
                }
            }
        } else if high != low {
            let (mask, shift) = (!EMPTY[low] & EMPTY[high], (1 << high) - (1 << low));
            for word in &mut self.words {
                let change = (*word >> shift ^ *word) & mask;
                *word ^= change | change << shift;
            }
        }
    }
}

/// For each subset of `cells`, the word in which a cube with `axes` keeps it.
fn offsets(cells: &[Cell], axes: &[Cell]) -> Vec<usize> {
    let mut offsets = vec![0];
    for &cell in cells {
        let (known, stride) = (offsets.len(), stride(axis_of(axes, cell)));
        offsets.extend_from_within(..);
        offsets[known..].iter_mut().for_each(|offset| *offset |= stride);
    }
    offsets
}

/// Which of `axes` stands for `cell`.
pub fn axis_of(axes: &[Cell], cell: Cell) -> usize {
    axes.iter().position(|&axis| axis == cell).expect("every free cell has an axis")
}
