//! What a player has been asked in one game and what it chose, with which another worker can be
//! shown that game.

use std::time::Duration;

use super::solo::SoloWorker;
use super::wire::{self, Request, Response};
use crate::referee::Answer;

#[derive(Debug, Default)]
pub struct History {
    /// The frame of each request, and where the latest starts.
    frames: Vec<u8>,
    latest: usize,
    /// The turn that each request's printing is filed under. No worker is told that, since it would
    /// show how often the opponent has acted.
    pub turns: Vec<u32>,
    /// The actions that the referee was given.
    pub chosen: Vec<u32>,
}

/// How a worker took a game that it was shown.
pub struct Replayed {
    /// Its response to the latest request, or its first failure.
    pub response: Answer<Response>,
    /// Whether it chose every action as before.
    pub is_faithful: bool,
}

impl History {
    pub fn clear(&mut self) {
        self.frames.clear();
        self.turns.clear();
        self.chosen.clear();
    }

    /// Adds the request that `write` appends.
    pub fn post<T>(&mut self, write: impl FnOnce(&mut Vec<u8>) -> T) -> T {
        self.latest = self.frames.len();
        write(&mut self.frames)
    }

    /// The frame that was posted last.
    pub fn latest(&self) -> &[u8] {
        &self.frames[self.latest..]
    }

    /// Takes over the requests that a bout has kept.
    pub fn adopt(&mut self, frames: Vec<u8>) {
        (self.latest, self.frames) = (frames.len(), frames);
    }

    /// Sends a fresh worker every request, with no turn of the opponent's between them. `unpaid`
    /// is the time that the worker before it took.
    #[cold]
    pub fn replay(&self, solo: &mut SoloWorker, unpaid: Duration) -> Replayed {
        let (mut frames, mut chosen) = (self.frames.as_slice(), self.chosen.iter());
        let (mut response, mut is_faithful) = (Ok(Response::Done), true);
        let mut turns = self.turns.iter();
        while let Some(frame) = wire::next_frame(&mut frames)
            && let Some((Request { number, order, .. }, _)) = wire::open(frame)
            && let Some(&turn) = turns.next()
        {
            response = solo.exchange(frame, number, turn, order.call());
            match (&response, &solo.process) {
                (Ok(Response::Failed(_) | Response::Unfit(_)) | Err(_), _) => break,
                // Unless it works out its answers again, it has had that time on top of this game's.
                (Ok(Response::Action(code)), Some(process))
                    if chosen.next().is_some_and(|stands| stands != code) && is_faithful =>
                {
                    process.charge(unpaid);
                    is_faithful = false;
                }
                _ => {}
            }
        }
        if let Some(process) = &mut solo.process {
            process.note_undisturbed();
        }
        Replayed { response, is_faithful }
    }
}
