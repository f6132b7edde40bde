use std::fmt;

/// A tile's position. (0, 0) is bottom left, x grows to the right and y grows upward.
///
/// ```
/// use joust_plugin_api::mineopoly::{Direction, Point};
///
/// let here = Point::new(1, 1);
/// assert_eq!(here.distance(Point::new(4, 0)), 4);
/// assert_eq!(here.step(Direction::Up), Point::new(1, 2));
/// assert_eq!(here.nearest([Point::new(9, 9), Point::new(0, 0)]), Some(Point::new(0, 0)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Point {
    /// The point at (x, y).
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// How many moves it takes to get to `other`, with nothing in the way.
    #[inline]
    pub const fn distance(self, other: Self) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }

    /// The next point in `direction`. It may be off the board.
    #[inline]
    #[must_use]
    pub const fn step(self, direction: Direction) -> Self {
        const STEPS: &[(i32, i32); 4] = &[(0, 1), (0, -1), (1, 0), (-1, 0)];
        let (dx, dy) = STEPS[direction as usize];
        Self::new(self.x + dx, self.y + dy)
    }

    /// The closest of `points`, and the first of them if several are as close.
    pub fn nearest(self, points: impl IntoIterator<Item = Self>) -> Option<Self> {
        points.into_iter().min_by_key(|&point| self.distance(point))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A way to move. It converts into an [`Action`](super::Action).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Toward `y + 1`.
    Up,
    /// Toward `y - 1`.
    Down,
    /// Toward `x + 1`.
    Right,
    /// Toward `x - 1`.
    Left,
}

impl Direction {
    /// All four, in the order of their action codes.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Right, Self::Left];
}
