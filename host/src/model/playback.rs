//! Plays a stored game again from its actions, without its entries.

use super::{Code, Match, Outcome, Record, Seat};

/// A cursor over a stored game.
pub struct Playback<'a> {
    record: &'a Record,
    game: Box<dyn Match>,
    played: usize,
}

/// One action of a stored game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply {
    /// How many turns were complete before it.
    pub turn: u32,
    /// Who took it.
    pub seat: Seat,
    /// What it was.
    pub code: Code,
}

impl Record {
    /// A cursor at the start of the game. Each item plays one action.
    pub fn playback(&self) -> Playback<'_> {
        Playback { record: self, game: self.start.new_match(), played: 0 }
    }

    /// The game after `turn` complete turns. With no turn, or one that was not completed, it is the
    /// end, which after a forfeit is the moment of the failure.
    pub fn game_at(&self, turn: Option<u32>) -> Box<dyn Match> {
        let mut playback = self.playback();
        while Some(playback.game.turns()) != turn && playback.next().is_some() {}
        if let Some(fault) = &self.outcome.fault
            && Some(playback.game.turns()) != turn
        {
            playback.game.forfeit(fault.seat);
        }
        playback.game
    }

    /// The actions that one seat took.
    pub fn actions_of(&self, seat: Seat) -> Vec<Code> {
        self.playback().filter(|ply| ply.seat == seat).map(|ply| ply.code).collect()
    }

    /// Checks that the actions are legal and lead to the stored outcome.
    pub fn verify(&self) -> Result<(), String> {
        let mut playback = self.playback();
        let played = std::iter::from_fn(|| playback.try_next().transpose()).find_map(Result::err);
        playback.game.check().map_err(|bug| bug.to_string())?;
        played.map_or(Ok(()), Err)?;
        if self.outcome.fault.is_none() && playback.game.to_act().is_some() {
            return Err(format!(
                "its actions stop at turn {}, before the game is over",
                playback.game.turns()
            ));
        }
        let replayed = Outcome::of(&mut *playback.game, self.outcome.fault.clone());
        if replayed != self.outcome {
            let Outcome { turns, scores: [first, second], .. } = replayed;
            return Err(format!(
                "its outcome is not what its actions give: {first} to {second} after turn {turns}"
            ));
        }
        Ok(())
    }
}

impl Playback<'_> {
    /// The game after the actions played so far.
    pub fn game(&self) -> &dyn Match {
        &*self.game
    }

    fn try_next(&mut self) -> Result<Option<Ply>, String> {
        let codes = &self.record.actions;
        let Some(&code) = codes.get(self.played) else { return Ok(None) };
        let number = self.played + 1;
        let seat = self
            .game
            .to_act()
            .ok_or_else(|| format!("action {number} comes after the end of the game"))?;
        let turn = self.game.turns();
        self.game.act(code).map_err(|why| format!("action {number}: {why}"))?;
        self.played = number;
        // A fault in the notice of the last action ends the game before its turn does.
        let Outcome { turns, fault, .. } = &self.record.outcome;
        let is_anothers_fault = fault.as_ref().is_some_and(|fault| fault.seat != seat);
        if number < codes.len() || turn < *turns || is_anothers_fault {
            self.game.advance();
        }
        Ok(Some(Ply { turn, seat, code }))
    }
}

impl Iterator for Playback<'_> {
    type Item = Ply;

    fn next(&mut self) -> Option<Ply> {
        self.try_next().ok().flatten()
    }
}
