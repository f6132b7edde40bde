use std::fmt;

/// One of the two players. The musketeers sit in seat 0.
///
/// ```
/// use joust_plugin_api::musketeers::Side;
///
/// assert_eq!(Side::Musketeers.opponent().to_string(), "guards");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Each of their moves captures a guard. They win when the side to move cannot move.
    Musketeers,
    /// They move onto empty cells, and win when the musketeers share a row or a column.
    Guards,
}

impl Side {
    /// Both sides, in the order of their seats.
    pub const ALL: [Self; 2] = [Self::Musketeers, Self::Guards];

    /// The other side.
    #[inline]
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::Musketeers => Self::Guards,
            Self::Guards => Self::Musketeers,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["musketeers", "guards"][*self as usize])
    }
}
