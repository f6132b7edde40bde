//! World generation. Every draw is made in the course's order, so that a seed gives its board.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use super::Grid;
use crate::abi::mineopoly::RawCell;
use crate::mineopoly::{JavaRandom, Point, Resource, Tile, rules};

const TRIES_PER_ORE: usize = 51;
const CHANCE_OF_ANY_ORE: f32 = 0.2;

/// Where one kind of ore lies, with the radii as fractions of half the board.
struct Ring {
    ore: Resource,
    share_of_tiles: f64,
    inner: f64,
    outer: f64,
}

const RINGS: [Ring; 3] = [
    Ring { ore: Resource::Diamond, share_of_tiles: 0.075, inner: 0.8, outer: 1.0 },
    Ring { ore: Resource::Emerald, share_of_tiles: 0.09, inner: 0.5, outer: 0.8 },
    Ring { ore: Resource::Ruby, share_of_tiles: 0.1, inner: 0.3, outer: 0.5 },
];

const CIRCLE_STEPS: usize = 2048;
type Circle = [(f64, f64); CIRCLE_STEPS];

/// The sine and cosine at the middle of each step.
static CIRCLE: LazyLock<Circle> = LazyLock::new(|| {
    std::array::from_fn(|step| ((step as f64 + 0.5) * TAU / CIRCLE_STEPS as f64).sin_cos())
});

pub(super) fn generate(size: i32, seed: i64) -> Grid {
    let half = size / 2;
    let index = |at: Point| (at.y * size + at.x) as usize;
    let mut cells = [RawCell::EMPTY].repeat((size * size) as usize);
    for (at, tile) in rules::landmarks(size) {
        cells[index(at)].tile = tile.code();
    }
    for at in rules::autominer_starts(size) {
        cells[index(at)].autominer = 1;
    }

    let circle = &*CIRCLE;
    let mut rng = JavaRandom::new(seed);
    for ring in &RINGS {
        let (inner, outer) = (f64::from(half) * ring.inner, f64::from(half) * ring.outer);
        for _ in 0..(f64::from(size * size) * ring.share_of_tiles) as usize {
            let free = (0..TRIES_PER_ORE).find_map(|_| {
                let turns = rng.next_double();
                let radius = rng.next_double() * (outer - inner) + inner;
                let (dx, dy) = offset(circle, turns, radius);
                let at = index(Point::new(half + dx, half + dy));
                (cells.get(at)?.tile == Tile::Empty.code()).then_some(at)
            });
            if let Some(at) = free {
                let any = rng.next_float() <= CHANCE_OF_ANY_ORE;
                let ore = if any { Resource::ALL[rng.next_int(3) as usize] } else { ring.ore };
                cells[at].tile = Tile::Ore(ore).code();
            }
        }
    }
    Grid::new(size, cells)
}

/// The tile at `turns` of a full circle and `radius` from the centre, rounded toward the centre.
///
/// One step of Taylor's series from a table is off by under 2e-4 tiles at the largest radius. So it
/// picks the same tile as `sin_cos`, in a fraction of the time, unless it lands near an edge.
#[inline]
fn offset(circle: &Circle, turns: f64, radius: f64) -> (i32, i32) {
    /// In 4096ths of a tile.
    const MARGIN: i32 = 4;
    let steps = turns * CIRCLE_STEPS as f64;
    let (sin, cos) = circle[steps as u32 as usize % CIRCLE_STEPS];
    let rest = (steps - f64::from(steps as u32) - 0.5) * (TAU / CIRCLE_STEPS as f64);
    let [x, y] = [cos - rest * sin, sin + rest * cos].map(|unit| (4096.0 * radius * unit) as i32);
    if ((x + MARGIN) & 4095).min((y + MARGIN) & 4095) < 2 * MARGIN {
        return exact_offset(turns * TAU, radius);
    }
    (x / 4096, y / 4096)
}

#[cold]
fn exact_offset(angle: f64, radius: f64) -> (i32, i32) {
    let (sin, cos) = angle.sin_cos();
    ((radius * cos) as i32, (radius * sin) as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_offset_is_the_exact_one() {
        let mut rng = JavaRandom::new(1);
        for _ in 0..1_000_000 {
            let (turns, radius) = (rng.next_double(), rng.next_double() * 128.0);
            assert_eq!(
                offset(&CIRCLE, turns, radius),
                exact_offset(turns * TAU, radius),
                "{turns} {radius}"
            );
        }
    }
}
