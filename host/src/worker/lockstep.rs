//! One worker for an entry's side of a whole bout, with one message for all of its games.
//!
//! It is held to the limits of one game, so each game that it finishes was within them. It gives no
//! fault but a panic. On anything else it is **broken**, and its games go on in workers of their own.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use super::process::Process;
use super::wire::{self, Response, Round, RoundReply};
use super::{GivenParameters, WorkerSpec};

/// Room for a long game's requests. Untouched room is free, and growing would copy them all.
const HISTORY_BYTES_A_GAME: usize = 48 << 10;

/// The worker that an entry's games in a bout share.
#[derive(Clone)]
pub struct SharedWorker<'a>(Rc<RefCell<Shared<'a>>>);

struct Shared<'a> {
    /// `None` once it is broken.
    process: Option<Process<'a>>,
    parameters: &'a GivenParameters,
    rounds: u32,
    /// Every request so far, each after its game's index, and how much of that has been sent.
    history: Vec<u8>,
    sent: usize,
    /// The games whose requests wait for the next round.
    posted_for: Vec<u8>,
    message: Vec<u8>,
    responses: Vec<Option<Response>>,
    requests: u32,
    /// The CPU time that it had used when it broke.
    cpu_at_break: Duration,
}

impl<'a> SharedWorker<'a> {
    /// The most games that one can play. A game's index is a byte.
    pub const MOST_GAMES: usize = 256;

    /// Starts a worker for `games` games. If that fails it is broken, and the workers that then
    /// take its place say what is wrong with the machine.
    pub fn start(spec: WorkerSpec<'a>, games: usize) -> Self {
        let process = Process::start_for(spec, Some(games));
        Self(Rc::new(RefCell::new(Shared {
            process: process.inspect_err(|error| log::debug!("no bout: {error}")).ok(),
            parameters: spec.parameters,
            rounds: 0,
            history: Vec::with_capacity(games * HISTORY_BYTES_A_GAME),
            sent: 0,
            posted_for: Vec::new(),
            message: Vec::new(),
            responses: std::iter::repeat_with(|| None).take(games).collect(),
            requests: 0,
            cpu_at_break: Duration::ZERO,
        })))
    }

    /// Whether it has died, overrun, printed, drawn or talked nonsense.
    pub fn is_broken(&self) -> bool {
        self.0.borrow().process.is_none()
    }

    /// Queues the request that `write` appends for a game.
    #[inline]
    pub(super) fn post<T>(&self, game: u8, write: impl FnOnce(&mut Vec<u8>) -> T) -> T {
        let shared = &mut *self.0.borrow_mut();
        shared.posted_for.push(game);
        shared.history.push(game);
        write(&mut shared.history)
    }

    /// The frames of all of a game's requests so far.
    pub(super) fn requests_of(&self, game: u8) -> Vec<u8> {
        let shared = self.0.borrow();
        let mut history = shared.history.as_slice();
        let requests = std::iter::from_fn(|| wire::next_of_round(&mut history));
        let own = requests.filter(|&(index, _)| index == usize::from(game));
        own.flat_map(|(_, frame)| frame).copied().collect()
    }

    /// The response to a game's request, unless the worker is broken. It sends all that is queued.
    #[inline]
    pub(super) fn response(&self, game: u8) -> Option<Response> {
        let shared = &mut *self.0.borrow_mut();
        if !shared.posted_for.is_empty() && shared.play_round().is_none() {
            shared.end();
        }
        shared.responses[usize::from(game)].take()
    }

    /// Whether it has kept to the time limit, and to silence, so far. If not, it is broken.
    pub(super) fn is_within_limits(&self) -> bool {
        let shared = &mut *self.0.borrow_mut();
        let is_clean = shared.process.as_mut().is_some_and(|process| {
            !process.meter().overran && process.take_printing().is_ok_and(|found| found.bytes == 0)
        });
        if !is_clean {
            shared.end();
        }
        is_clean
    }

    /// The CPU time that it had used when it broke.
    pub(super) fn cpu_at_break(&self) -> Duration {
        self.0.borrow().cpu_at_break
    }

    /// The part of its CPU time that falls to a game of so many requests.
    pub(super) fn cpu_for(&self, requests: u32) -> Duration {
        let shared = self.0.borrow();
        let cpu = shared.process.as_ref().map(|process| process.meter().cpu).unwrap_or_default();
        cpu * requests / shared.requests.max(1)
    }
}

impl Shared<'_> {
    fn end(&mut self) {
        if let Some(process) = self.process.take() {
            self.cpu_at_break = process.meter().cpu;
        }
    }

    fn play_round(&mut self) -> Option<()> {
        self.rounds += 1;
        self.message.clear();
        let posted = &self.history[std::mem::replace(&mut self.sent, self.history.len())..];
        let head = Round { number: self.rounds };
        wire::frame(&mut self.message, &head, |message| message.extend_from_slice(posted)).ok()?;
        let games = self.posted_for.drain(..);
        let reply: RoundReply = self.process.as_mut()?.round_trip(&self.message).ok()??;
        if reply.number != self.rounds || reply.responses.len() != games.len() {
            return None;
        }
        self.parameters.note_read(reply.keys_read);
        self.requests += games.len() as u32;
        for (game, response) in games.zip(reply.responses) {
            self.responses[usize::from(game)] = Some(response);
        }
        Some(())
    }
}
