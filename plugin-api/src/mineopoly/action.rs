use super::Direction;

/// What a robot does in one turn. An action that cannot apply does nothing, and is no fault.
///
/// ```
/// use joust_plugin_api::mineopoly::{Action, Direction};
///
/// assert_eq!(Action::from(Direction::Left), Action::MoveLeft);
/// assert_eq!(Action::from_code(4), Some(Action::Mine));
/// assert_eq!(Action::from_code(9), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Action {
    /// Moves to `y + 1`. Every move costs 1 charge; with none left, one move in four succeeds.
    MoveUp,
    /// Moves to `y - 1`.
    MoveDown,
    /// Moves to `x + 1`.
    MoveRight,
    /// Moves to `x - 1`.
    MoveLeft,
    /// Hits the ore under the robot. The last hit leaves a gem on the ground.
    Mine,
    /// Takes the gem on this tile, if the inventory has room.
    PickUpResource,
    /// Takes the autominer on this tile, if the inventory has room.
    PickUpAutominer,
    /// Puts down a carried autominer, which then works this tile and the four beside it.
    PlaceAutominer,
    /// Waits.
    Nothing,
}

impl Action {
    /// Every action, in the order of their codes.
    pub const ALL: [Self; 9] = [
        Self::MoveUp,
        Self::MoveDown,
        Self::MoveRight,
        Self::MoveLeft,
        Self::Mine,
        Self::PickUpResource,
        Self::PickUpAutominer,
        Self::PlaceAutominer,
        Self::Nothing,
    ];

    /// The action's code in replay files, from 0 to 8.
    #[inline]
    pub const fn code(self) -> u8 {
        self as u8
    }

    /// The action with this code, if there is one.
    #[inline]
    pub fn from_code(code: u8) -> Option<Self> {
        // Unlike an index into the list, this compiles to no more than a comparison.
        Self::ALL.into_iter().find(|action| action.code() == code)
    }

    /// Which way the action moves, if it is a move.
    #[inline]
    pub fn direction(self) -> Option<Direction> {
        Direction::ALL.get(self as usize).copied()
    }
}

impl From<Direction> for Action {
    #[inline]
    fn from(direction: Direction) -> Self {
        Self::ALL[direction as usize]
    }
}
