//! A game's engine.

use serde::{Deserialize, Serialize};

use super::{CallNames, Seat, Start};

/// An action as a number, once the engine has accepted it.
pub type Code = u16;

/// Something that a player is told straight after its own action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notice {
    /// Which of the game's notices it is.
    pub kind: u8,
    /// What it says.
    pub value: i32,
}

/// An engine. It is pure: a game is a function of its start and its actions.
pub trait Rules: Sized + 'static {
    /// The seed and the board.
    type Start: Start;

    /// What the game calls the functions of an entry.
    const CALLS: CallNames;
    /// Raised when a correction changes how games come out, so that a run does not mix the two.
    const RULES_VERSION: u32;
    /// The most actions that a game can have.
    const MOST_ACTIONS: usize;
    /// The action that does nothing, if there is one.
    const PASS: Option<Code>;

    /// The game before its first action.
    fn new(start: &Self::Start) -> Self;

    /// Whose action is next, or `None` when the game is over.
    fn to_act(&self) -> Option<Seat>;

    /// Applies the next action, or says why `code` is not one. [`Self::advance`] must follow.
    fn act(&mut self, code: u32) -> Result<Option<Notice>, String>;

    /// Moves on from an action, and does whatever ends a turn.
    fn advance(&mut self);

    /// How many turns are complete.
    fn turns(&self) -> u32;

    /// Ends the game as a loss for `seat`.
    fn forfeit(&mut self, seat: Seat);

    /// The scores. When the game is over, the higher one wins.
    fn scores(&self) -> [i32; 2];
}
