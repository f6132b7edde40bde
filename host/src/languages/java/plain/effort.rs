//! A bound on the work that an entry can make the analysis do.

use std::cell::Cell;

use super::obstacle::Obstacle;

/// A real entry takes a hundredth of these.
const MOST_STEPS: usize = 10_000_000;

#[derive(Default)]
pub struct Effort(Cell<usize>);

impl Effort {
    pub fn spend(&self, steps: usize) -> Result<(), Obstacle> {
        self.0.update(|spent| spent.saturating_add(steps));
        if self.0.get() > MOST_STEPS { Err(Obstacle::TooLarge) } else { Ok(()) }
    }
}
