//! One worker for an entry's side of a whole bout, with one message for all of its games.
//!
//! It is held to the limits of one game, so each game that it finishes was within them. A warm one
//! times each game itself, and goes back to the pool afterwards. Neither gives a fault but a panic.
//! On anything else it is **broken**, and its games go on alone.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use super::child::WatchedChild;
use super::process::Process;
use super::wire::{self, Printed, Response, Round, RoundReply, Usage};
use super::{IdleWorkers, WorkerSpec};

/// Room for a long game's requests. Untouched room is free, and growing would copy them all.
const HISTORY_BYTES_A_GAME: usize = 48 << 10;

/// The worker that an entry's games in a bout share.
#[derive(Clone)]
pub struct SharedWorker<'a>(Rc<RefCell<Shared<'a>>>);

struct Shared<'a> {
    /// `None` once it is broken.
    process: Option<WatchedChild>,
    spec: WorkerSpec<'a>,
    /// Where it waits for the next bout, if it is warm.
    home: Option<&'a IdleWorkers>,
    /// A worker that has finished one of its games alone, and can finish the next.
    substitute: Option<Process<'a>>,
    rounds: u32,
    /// Every request so far, each after its game's index, and how much of that has been sent.
    history: Vec<u8>,
    sent: usize,
    /// The games whose requests wait for the next round.
    posted_for: Vec<u8>,
    message: Vec<u8>,
    games: Vec<Game>,
    requests: u32,
    /// The CPU time that it had used when it broke.
    cpu_at_break: Duration,
}

/// What the worker last said of one game.
#[derive(Default)]
struct Game {
    response: Option<Response>,
    printed: Option<Box<Printed>>,
    cpu: Duration,
    /// Whether it must go on alone, while the others stay.
    has_left: bool,
}

impl<'a> SharedWorker<'a> {
    /// The most games that one can play. A game's index is a byte.
    pub const MOST_GAMES: usize = 256;

    /// Starts a worker for `games` games, unless a warm one is `idle`. If that fails it is broken,
    /// and the workers that then take its place say what is wrong with the machine.
    pub fn start(spec: WorkerSpec<'a>, games: usize, idle: &'a IdleWorkers) -> Self {
        let home = spec.program.reuse().stays_warm.then_some(idle);
        let process =
            home.and_then(|idle| spec.launcher.pool.take(idle, spec.limits)).or_else(|| {
                let started = Process::start_for(spec, Some(games));
                let child =
                    started.inspect_err(|error| log::debug!("no bout: {error}")).ok()?.into_child();
                if home.is_some() {
                    log::debug!("starting a warm worker");
                    child.watched.observer.adopt();
                }
                Some(child)
            });
        Self(Rc::new(RefCell::new(Shared {
            process,
            spec,
            home,
            substitute: None,
            rounds: 0,
            history: Vec::with_capacity(games * HISTORY_BYTES_A_GAME),
            sent: 0,
            posted_for: Vec::new(),
            message: Vec::new(),
            games: std::iter::repeat_with(Game::default).take(games).collect(),
            requests: 0,
            cpu_at_break: Duration::ZERO,
        })))
    }

    /// Whether it has died, overrun, printed, drawn or talked nonsense.
    pub fn is_broken(&self) -> bool {
        self.0.borrow().process.is_none()
    }

    /// Whether a game has been too slow for it. That one gets no more responses.
    pub fn has_dropped(&self, game: usize) -> bool {
        self.0.borrow().games[game].has_left
    }

    pub(super) fn is_warm(&self) -> bool {
        self.0.borrow().home.is_some()
    }

    /// Breaks it.
    pub(super) fn end(&self) {
        self.0.borrow_mut().end();
    }

    /// Swaps the worker that waits to finish the next of its games alone.
    pub(super) fn swap_substitute(&self, worker: Option<Process<'a>>) -> Option<Process<'a>> {
        std::mem::replace(&mut self.0.borrow_mut().substitute, worker)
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

    /// The response to a game's request, unless that must go on alone. It sends all that is queued.
    /// What a warm worker printed for that request comes with it.
    #[inline]
    pub(super) fn response(&self, game: u8) -> Option<(Response, Option<Box<Printed>>)> {
        let shared = &mut *self.0.borrow_mut();
        if !shared.posted_for.is_empty() && shared.play_round().is_none() {
            shared.end();
        }
        let Game { response, printed, .. } = &mut shared.games[usize::from(game)];
        Some((response.take()?, printed.take()))
    }

    /// Whether it has kept to the time limit, and to silence, so far. If not, it is broken.
    pub(super) fn is_within_limits(&self) -> bool {
        let shared = &mut *self.0.borrow_mut();
        let is_clean = shared.process.as_ref().is_some_and(|process| {
            let is_silent =
                || process.watched.journal().take_printing().is_ok_and(|it| it.bytes == 0);
            !process.meter().overran && is_silent()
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

    /// The part of its CPU time that falls to a game, which has made so many requests.
    pub(super) fn cpu_for(&self, game: u8, requests: u32) -> Duration {
        let shared = self.0.borrow();
        if shared.home.is_some() {
            return shared.games[usize::from(game)].cpu;
        }
        let cpu = shared.process.as_ref().map(|process| process.meter().cpu).unwrap_or_default();
        cpu * requests / shared.requests.max(1)
    }
}

impl Shared<'_> {
    fn end(&mut self) {
        // A warm one has spent its time on other games, and on compiling.
        if let (Some(process), None) = (self.process.take(), self.home) {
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
        let process = self.process.as_mut()?;
        if self.home.is_some() && process.watched.restart_meter().overran {
            return None;
        }
        let reply: RoundReply = process.round_trip(&self.message).ok()??;
        if reply.number != self.rounds || reply.responses.len() != games.len() {
            return None;
        }
        self.spec.parameters.note_read(reply.keys_read);
        self.requests += games.len() as u32;
        for (game, response) in games.zip(reply.responses) {
            let game = &mut self.games[usize::from(game)];
            game.response = (!game.has_left).then_some(response);
        }
        for usage in reply.usage.into_iter().filter(|_| self.home.is_some()) {
            let Usage { game, cpu_us, is_too_slow, printed } = usage;
            let game = self.games.get_mut(usize::from(game))?;
            (game.cpu, game.printed) = (Duration::from_micros(cpu_us), printed);
            game.has_left |= is_too_slow;
            // An action can stand, since the game's next request has it played again.
            game.response.take_if(|it| is_too_slow && !matches!(it, Response::Action(_)));
        }
        Some(())
    }
}

impl Drop for Shared<'_> {
    fn drop(&mut self) {
        if let (Some(idle), Some(process)) = (self.home, self.process.take()) {
            self.spec.launcher.pool.keep(idle, self.spec.limits, process);
        }
    }
}
