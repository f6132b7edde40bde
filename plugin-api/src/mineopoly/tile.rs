use std::fmt;

use super::Resource;

/// A player's colour. Red sits in seat 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// Has priority in the first turn.
    Red,
    /// Has priority in the second turn.
    Blue,
}

impl Color {
    /// Both colours, in the order of their seats.
    pub const ALL: [Self; 2] = [Self::Red, Self::Blue];

    /// The other colour.
    #[inline]
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::Red => Self::Blue,
            Self::Blue => Self::Red,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["red", "blue"][*self as usize])
    }
}

/// The ground at one point. Gems, autominers and robots are on top of it.
///
/// ```
/// use joust_plugin_api::mineopoly::{Resource, Tile};
///
/// assert_eq!(Tile::Ore(Resource::Ruby).ore(), Some(Resource::Ruby));
/// assert_eq!(Tile::Recharger.symbol(), '+');
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// Bare ground.
    Empty,
    /// A robot of this colour sells all its gems as it steps on. Any robot may stand here.
    Market(Color),
    /// A robot that ends a turn here gains charge.
    Recharger,
    /// Leaves a gem once it is mined, and never grows back.
    Ore(Resource),
}

impl Tile {
    /// Every kind of tile, in the order of their codes.
    pub const ALL: [Self; 7] = [
        Self::Empty,
        Self::Market(Color::Red),
        Self::Market(Color::Blue),
        Self::Recharger,
        Self::Ore(Resource::Diamond),
        Self::Ore(Resource::Emerald),
        Self::Ore(Resource::Ruby),
    ];

    /// The tile's index in [`Tile::ALL`].
    #[inline]
    pub const fn code(self) -> u8 {
        match self {
            Self::Empty => 0,
            Self::Market(color) => 1 + color as u8,
            Self::Recharger => 3,
            Self::Ore(resource) => 4 + resource as u8,
        }
    }

    /// The kind of ore, if this is one.
    #[inline]
    pub const fn ore(self) -> Option<Resource> {
        match self {
            Self::Ore(resource) => Some(resource),
            _ => None,
        }
    }

    /// The tile's letter in `joust replay`: one of `.RB+der`.
    pub const fn symbol(self) -> char {
        b".RB+der"[self.code() as usize] as char
    }
}
