//! The retrograde solution: one bit for each set of guards, for each placement up to symmetry.

use joust_plugin_api::musketeers::{Cell, CellSet};

use super::cube::{self, AXES, Face, WORDS, axis_of};
use super::placement;

/// Whether the guards win when they are to move, for every position with few enough of them.
/// It takes 151 MiB.
pub struct Table {
    max_guards: usize,
    /// By rank. A placement in line has none.
    views: Vec<Option<View>>,
    cubes: Vec<u64>,
}

/// How a placement reads the cube that it shares with its mirror images.
#[derive(Clone, Copy)]
struct View {
    cube: usize,
    axes: [Cell; AXES],
}

impl Table {
    /// Solves every position with up to `max_guards`, in time proportional to that number.
    pub fn build(max_guards: usize) -> Self {
        let (views, representatives) = views();
        let mut table = Self { max_guards, views, cubes: vec![0; representatives.len() * WORDS] };
        let (mut replies, mut face) = (vec![0; WORDS], Face::default());
        // Zeroes are right for no guards. A capture takes a musketeer to the other colour of the
        // chequerboard, so each pass over one colour is right for one guard more than the last.
        for pass in 0..=max_guards {
            for &musketeers in &representatives {
                if musketeers.iter().map(Cell::index).sum::<usize>() % 2 == pass % 2 {
                    table.update(musketeers, &mut replies, &mut face);
                }
            }
        }
        table
    }

    /// Whether the guards win when they are to move, unless there are too many for the table.
    pub fn guards_win(&self, musketeers: CellSet, guards: CellSet) -> Option<bool> {
        (guards.len() <= self.max_guards).then(|| {
            let entry = self.entry(musketeers, guards);
            self.cubes[entry / 64] >> (entry % 64) & 1 != 0
        })
    }

    /// The number of the bit for these pieces. Only mirror images share one.
    pub fn entry(&self, musketeers: CellSet, guards: CellSet) -> usize {
        let View { cube, axes } = self.view(musketeers);
        axes.iter().rfold(cube, |entry, &cell| entry << 1 | usize::from(guards.contains(cell)))
    }

    fn view(&self, musketeers: CellSet) -> View {
        self.views[placement::rank(musketeers)].expect("the game ends when musketeers line up")
    }

    /// Works out one placement's cube from those that its captures lead to.
    fn update(&mut self, musketeers: CellSet, replies: &mut [u64], face: &mut Face) {
        let View { cube, axes } = self.view(musketeers);

        // The musketeers to move lose if they have a capture and every capture loses.
        let reach = musketeers.neighbors() & !musketeers;
        cube::fill_with_any(replies, reach.iter().map(|cell| axis_of(&axes, cell)));
        for (from, to, next) in placement::safe_captures(musketeers) {
            let next = self.view(next);
            face.take_empty(&self.cubes[next.cube * WORDS..][..WORDS], &next.axes, from);
            face.and_into_held(replies, &axes, to);
        }

        // The guards to move win if any step leads there.
        let wins = &mut self.cubes[cube * WORDS..][..WORDS];
        wins.fill(0);
        for high in 0..AXES {
            for low in (0..high).filter(|&low| axes[low].distance(axes[high]) == 1) {
                cube::or_steps(wins, replies, low, high);
            }
        }
    }
}

/// Every placement's view, and the placement that stands for each cube.
fn views() -> (Vec<Option<View>>, Vec<CellSet>) {
    // Symmetries map the corners and the centre onto themselves. As the first axes they mostly stay
    // within a word from one view to the next, which is the cheap way to move.
    let mut cells: Vec<Cell> = CellSet::ALL.iter().collect();
    cells.sort_by_key(|cell| {
        let (x, y) = (cell.column().abs_diff(2), cell.row().abs_diff(2));
        (x % 2 + y % 2, x != y)
    });
    let mut views = vec![None; placement::all().count()];
    let mut representatives = Vec::new();
    for musketeers in placement::all().filter(|musketeers| !musketeers.is_in_line()) {
        if views[placement::rank(musketeers)].is_some() {
            continue;
        }
        let free: Vec<_> = cells.iter().filter(|&&cell| !musketeers.contains(cell)).collect();
        for symmetry in 0..8 {
            let image = |cell| placement::images(cell)[symmetry];
            let axes = std::array::from_fn(|axis| image(*free[axis]));
            views[placement::rank(musketeers.iter().map(image).collect())]
                .get_or_insert(View { cube: representatives.len(), axes });
        }
        representatives.push(musketeers);
    }
    (views, representatives)
}
