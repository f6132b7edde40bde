//! The one game loop.

mod player;

pub use self::player::{Answer, Player, Scripted};
use crate::model::{
    Blame, Call, Code, Fault, FaultKind, Forfeit, HostError, Match, Outcome, Record, Seat, Start,
};

/// The most actions for which a game makes room at its start.
const RESERVED_ACTIONS: usize = 2048;

/// The players of a game, by seat.
pub type Players<'a> = [&'a mut dyn Player; 2];

/// Plays a whole game. With `plays_again` the players keep their state for another.
pub fn play(start: &Start, mut players: Players, plays_again: bool) -> Result<Record, HostError> {
    let mut referee = Referee::new(start);
    referee.begin(&mut players)?;
    referee.finish(&mut players, plays_again)
}

/// A game in progress. It holds the real state, and checks every action.
pub struct Referee {
    start: Start,
    game: Box<dyn Match>,
    actions: Vec<Code>,
    /// How many actions there were when each seat was last notified.
    notified_at: [usize; 2],
    faults: [Option<Fault>; 2],
    forfeited: bool,
}

impl Referee {
    /// A game that has not begun.
    pub fn new(start: &Start) -> Self {
        Self {
            start: start.clone(),
            game: start.new_match(),
            actions: Vec::with_capacity(start.game().most_actions.min(RESERVED_ACTIONS)),
            notified_at: [0; 2],
            faults: [None, None],
            forfeited: false,
        }
    }

    /// The game as it stands.
    pub fn game(&self) -> &dyn Match {
        &*self.game
    }

    /// The actions so far.
    pub fn actions(&self) -> &[Code] {
        &self.actions
    }

    /// Whose action is next, or `None` once the game is over or forfeited.
    pub fn to_act(&self) -> Option<Seat> {
        if self.forfeited { None } else { self.game.to_act() }
    }

    /// Tells the players that the game starts, seat 0 first.
    pub fn begin(&mut self, players: &mut Players) -> Result<(), HostError> {
        let begun = Seat::BOTH.into_iter().try_for_each(|seat| {
            players[seat].begin(&*self.game, seat).map_err(|failure| (seat, failure))
        });
        begun.or_else(|(seat, failure)| self.note(seat, *failure))
    }

    /// Shows the game to `player`, whose turn it is, ahead of its [step](Self::step).
    pub fn show(&mut self, seat: Seat, player: &mut dyn Player) -> Result<(), HostError> {
        player.look(&*self.game, seat).or_else(|failure| self.note(seat, *failure))
    }

    /// Plays the rest of the game.
    pub fn finish(mut self, players: &mut Players, plays_again: bool) -> Result<Record, HostError> {
        while let Some(seat) = self.to_act() {
            self.step(seat, players[seat])?;
        }
        self.conclude(players, plays_again)
    }

    /// Has `player`, whose turn it is, take one action.
    pub fn step(&mut self, seat: Seat, player: &mut dyn Player) -> Result<(), HostError> {
        self.try_step(seat, player).or_else(|failure| self.note(seat, *failure))
    }

    fn try_step(&mut self, seat: Seat, player: &mut dyn Player) -> Answer<()> {
        let mut code = player.act(&*self.game, seat)?;
        let notice = loop {
            match self.game.act(code) {
                Ok(notice) => break notice,
                Err(why) => {
                    code = player.appeal(Fault::new(FaultKind::IllegalMove, Call::Act, &why))?;
                }
            }
        };
        self.actions.push(code);
        if let Some(notice) = notice {
            self.notified_at[seat] = self.actions.len();
            player.notify(notice)?;
        }
        self.game.advance();
        Ok(())
    }

    /// Takes back the last `count` actions.
    pub fn undo(&mut self, count: usize) {
        self.rewind(self.actions.len().saturating_sub(count));
        if !self.actions.is_empty() {
            self.game.advance();
        }
    }

    /// Finds the first fault, if there was one, and tells the players that the game is over.
    pub fn conclude(
        mut self,
        players: &mut Players,
        plays_again: bool,
    ) -> Result<Record, HostError> {
        // Whatever an entry did after a bug in the game is not its doing.
        self.game.check()?;
        for seat in Seat::BOTH {
            self.unless_failed(seat, |_| players[seat].settle())?;
        }
        let mut fault = self.first_fault(players);
        for seat in Seat::BOTH {
            let scores = Outcome::of(&mut *self.game, fault.clone()).scores;
            self.unless_failed(seat, |game| players[seat].end(game, scores, plays_again))?;
            fault = fault.or_else(|| self.first_fault(players));
        }
        Ok(Record {
            start: self.start,
            players: Seat::BOTH.map(|seat| players[seat].report()),
            outcome: Outcome::of(&mut *self.game, fault),
            actions: self.actions,
        })
    }

    fn unless_failed(
        &mut self,
        seat: Seat,
        call: impl FnOnce(&dyn Match) -> Answer<()>,
    ) -> Result<(), HostError> {
        match self.faults[seat] {
            Some(_) => Ok(()),
            None => call(&*self.game).or_else(|failure| self.note(seat, *failure)),
        }
    }

    #[cold]
    fn note(&mut self, seat: Seat, failure: Blame<Fault>) -> Result<(), HostError> {
        self.faults[seat] = Some(failure.of_entry()?);
        self.forfeited = true;
        Ok(())
    }

    /// A notice reaches a worker late, so a failure in one may have been played past. The game then
    /// goes back to where it would have ended.
    fn first_fault(&mut self, players: &Players) -> Option<Forfeit> {
        let in_notice_at = |seat, call| match call {
            Call::Notice(_) => Some(self.notified_at[seat]),
            _ => None,
        };
        let (seat, moment, fault) = Seat::BOTH
            .into_iter()
            .filter_map(|seat| self.faults[seat].clone().map(|fault| (seat, fault)))
            .map(|(seat, fault)| (seat, in_notice_at(seat, fault.call), fault))
            .min_by_key(|(_, moment, _)| moment.unwrap_or(usize::MAX))?;
        if let Some(actions) = moment {
            self.rewind(actions);
        }
        let Fault { kind, call, message, trace } = fault;
        Some(Forfeit {
            seat,
            kind,
            message,
            call: self.start.game().calls.of(call),
            turn: self.game.turns(),
            conceded: false,
            heading: players[seat].dialect().map(|dialect| dialect.heading(kind, call)),
            trace,
        })
    }

    /// Goes back to just after action number `count`, before whatever ends its turn.
    fn rewind(&mut self, count: usize) {
        self.actions.truncate(count);
        self.game = self.start.new_match();
        for (index, &code) in self.actions.iter().enumerate() {
            if index > 0 {
                self.game.advance();
            }
            let replayed = self.game.act(code);
            debug_assert!(replayed.is_ok(), "these actions were checked when they were played");
        }
    }
}
