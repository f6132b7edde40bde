//! One playing of a game.

use std::any::Any;

use super::{Code, Effort, HostError, Notice, Precedent, Seat, Seed, Window};

/// A value of a game's own type, which the host only writes out.
pub type Json = Box<dyn erased_serde::Serialize>;

/// A game in progress. It is pure: its state is a function of its start and its actions.
pub trait Match: Any {
    /// The seed of its start.
    fn seed(&self) -> Seed;

    /// Fails if the game's code has shown a bug in any call so far. The match is then over, and
    /// nothing that it has said may be used.
    fn check(&self) -> Result<(), HostError> {
        Ok(())
    }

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

    /// What the generator that `seat` is handed starts from.
    fn generator_seed(&self, seat: Seat) -> [u8; 32] {
        self.seed().secret("agent generator", seat as u64)
    }

    /// What all other chance in that seat's entry starts from.
    fn system_seed(&self, seat: Seat) -> [u8; 32] {
        self.seed().secret("system randomness", seat as u64)
    }

    /// Appends what `seat` may see, as the game's [`EntryTable`](super::EntryTable) reads it. A game that
    /// sends only changes notes in `mark` how much the entry has been sent. That starts as `None`.
    fn write_view(&self, seat: Seat, mark: &mut Option<u32>, message: &mut Vec<u8>);

    /// Why the game is over, when it is over by its own rules and can say so.
    fn describe_end(&self) -> Option<String> {
        None
    }

    /// The state as `joust replay --json` prints it, which is an object.
    fn state(&self) -> Json;

    /// The state for a terminal, with styles that the output stream strips where they do not belong.
    fn draw(&self) -> String;

    /// The same, or the part of it that matters most if that is too large.
    fn draw_within(&self, _window: Window) -> String {
        self.draw()
    }

    /// The state for a replay page. A game that films only changes notes in `shown` what the frames
    /// before have shown. That starts empty.
    fn frame(&self, shown: &mut Vec<u16>) -> Json;

    /// What the game's script is given to draw these frames.
    fn reel(&self, frames: Vec<Json>) -> Json {
        Box::new(frames)
    }

    /// In a solved game, the actions that would have kept a win which the `next` one throws away.
    /// A sound action has none. `None` means that the effort was too small to tell.
    fn judge(&self, _next: Code, _effort: Effort) -> Option<Vec<Code>> {
        None
    }

    /// The imports of a test, an empty line, and its statements. In it the entry acts for `seat`, whose action is next.
    fn test_body(&self, _seat: Seat, _precedent: &Precedent) -> Option<String> {
        None
    }
}

impl dyn Match {
    /// All that `seat` may see, for an entry that has been sent nothing.
    pub fn whole_view(&self, seat: Seat) -> Vec<u8> {
        let mut view = Vec::new();
        self.write_view(seat, &mut None, &mut view);
        view
    }

    /// The match as its game's own type, for code that is written for that one game.
    pub fn downcast<M: Match>(&self) -> Option<&M> {
        (self as &dyn Any).downcast_ref()
    }
}
