//! The board of Connect Four. The game hands this file to entries, so they search by its own rules.

use serde::{Deserialize, Serialize};

/// The board's height.
pub const ROWS: usize = 6;
/// Its width.
pub const COLUMNS: usize = 7;
/// How many discs in a line win.
pub const IN_A_ROW: usize = 4;

/// The cells, row by row from the top left. Each is 0, or the mark of its disc: 1 or 2.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Board(pub Vec<u8>);

impl Board {
    /// Drops a disc into a column that is not full, and gives the cell where it lands.
    pub fn drop_disc(&mut self, column: usize, mark: u8) -> usize {
        let mut cells = (0..ROWS).map(|row| row * COLUMNS + column);
        let lowest = cells.rfind(|&cell| self.0[cell] == 0).expect("the column is full");
        self.0[lowest] = mark;
        lowest
    }

    /// The cells of a winning line through the disc in `cell`, if there is one.
    pub fn line_through(&self, cell: usize) -> Option<Vec<usize>> {
        let run = |right: isize, down: isize| {
            (1..).map_while(move |steps| {
                let column = (cell % COLUMNS).checked_add_signed(steps * right)?;
                let next = (cell / COLUMNS).checked_add_signed(steps * down)? * COLUMNS + column;
                (column < COLUMNS && *self.0.get(next)? == self.0[cell]).then_some(next)
            })
        };
        [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().find_map(|(right, down)| {
            let line = run(right, down).chain([cell]).chain(run(-right, -down));
            (line.clone().count() >= IN_A_ROW).then(|| line.collect())
        })
    }
}
