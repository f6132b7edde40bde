//! Whoever sits in a seat: a worker, a plugin in this process, or a list of actions.

use crate::model::{
    Blame, Call, Code, Dialect, Fault, FaultKind, Match, Notice, Participant, Seat,
};

/// A player's answer. The error is boxed to keep the usual case in registers.
pub type Answer<T> = Result<T, Box<Blame<Fault>>>;

/// What the referee needs of a player. After a fault it is only asked for its report.
pub trait Player {
    /// Starts a game, with a fresh budget.
    fn begin(&mut self, _game: &dyn Match, _seat: Seat) -> Answer<()> {
        Ok(())
    }

    /// Is shown the game before [`Self::act`] is called, so that it can think about several games at once.
    fn look(&mut self, _game: &dyn Match, _seat: Seat) -> Answer<()> {
        Ok(())
    }

    /// Chooses an action. The referee checks the code.
    fn act(&mut self, game: &dyn Match, seat: Seat) -> Answer<u32>;

    /// Hears that its action was illegal. It may give another, if `fault` may not be the entry's own doing.
    fn appeal(&mut self, fault: Fault) -> Answer<u32> {
        Err(fault.into())
    }

    /// Hears what its action brought about. It may put that off until its next call.
    fn notify(&mut self, _notice: Notice) -> Answer<()> {
        Ok(())
    }

    /// Deals with a notice that it has put off.
    fn settle(&mut self) -> Answer<()> {
        Ok(())
    }

    /// Ends the game. Unless `plays_again`, the entry's value is dropped too.
    fn end(&mut self, _game: &dyn Match, _scores: [i32; 2], _plays_again: bool) -> Answer<()> {
        Ok(())
    }

    /// The words of its entry's language, unless those are Joust's own.
    fn dialect(&self) -> Option<Dialect> {
        None
    }

    /// Says who played and what it used. A player whose game did not end well starts afresh after this.
    fn report(&mut self) -> Participant;
}

/// Plays a list of actions, whatever the opponent does.
pub struct Scripted {
    participant: Participant,
    actions: std::vec::IntoIter<Code>,
    afterwards: Option<Code>,
}

impl Scripted {
    /// Plays `actions`. After them it repeats `afterwards`, or fails if there is no such action.
    pub fn new(participant: Participant, actions: Vec<Code>, afterwards: Option<Code>) -> Self {
        Self { participant, actions: actions.into_iter(), afterwards }
    }
}

impl Player for Scripted {
    fn act(&mut self, _: &dyn Match, _: Seat) -> Answer<u32> {
        let failure = || {
            Fault::new(
                FaultKind::Unknown,
                Call::Act,
                "its recorded actions end here, with no reason given",
            )
            .into()
        };
        self.actions.next().or(self.afterwards).ok_or_else(failure)
    }

    fn report(&mut self) -> Participant {
        self.participant.clone()
    }
}
