//! A point in one word, which a processor moves, compares and stores in one step.

use crate::mineopoly::{Action, Direction, Point};

/// `x` in the low half, and `y` in the high half.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Packed(u64);

impl Packed {
    /// Where the action with this code leads from a point on the board. That is off the board
    /// unless it is a move.
    #[inline]
    pub(super) fn after(self, code: u32) -> Self {
        const OFF_THE_BOARD: u64 = 1 << 31;
        const STEPS: &[u64; Action::ALL.len()] = &{
            let mut steps = [OFF_THE_BOARD; _];
            let mut code = 0;
            while code < Direction::ALL.len() {
                let Point { x, y } = Point::new(0, 0).step(Direction::ALL[code]);
                steps[code] = (((y as i64) << 32) + x as i64) as u64;
                code += 1;
            }
            steps
        };
        Self(self.0.wrapping_add(STEPS[code as usize]))
    }
}

impl From<Point> for Packed {
    #[inline]
    fn from(Point { x, y }: Point) -> Self {
        Self(u64::from(y as u32) << 32 | u64::from(x as u32))
    }
}

impl From<Packed> for Point {
    #[inline]
    fn from(Packed(word): Packed) -> Self {
        Self::new(word as i32, (word >> 32) as i32)
    }
}
