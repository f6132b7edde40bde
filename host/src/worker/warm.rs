//! Inside a **warm** worker, which plays bout after bout with the code that it has compiled.
//!
//! It runs an entry several times as fast as a fresh worker does, so it must never decide a close call.
//! It says when a game has taken a small part of its time, and the host then plays that game alone.

use std::time::{Duration, Instant};

use super::slot::{Guest, Slot};
use super::wire::{self, Order, Printed, Request, Response, Round, RoundReply, Usage};
use crate::model::Limits;
use crate::os::{self, Notes};

/// A game may take this fraction of its time limit.
const SHARE_OF_THE_LIMIT: u32 = 32;

/// No game pays for compiling, so this bounds it. A real entry takes about a second.
const MOST_COMPILING: Duration = Duration::from_secs(30);

/// An entry's code in a runtime that holds its games apart, although they share one copy of it.
pub trait WarmGuest: Guest {
    /// Says which game the next calls are for.
    fn turn_to(&self, game: usize);

    /// Lets go of the last bout's games.
    fn forget_games(&self);

    /// What has been printed since this was last asked.
    fn take_printing(&self) -> Vec<u8>;

    /// The part of this process's CPU time that went into compiling.
    fn compiling_time(&self) -> Duration;
}

/// The games of the current bout.
pub struct WarmBout<'a> {
    guest: &'a dyn WarmGuest,
    limits: Limits,
    notes: Notes,
    games: Vec<(Slot<'a>, Duration)>,
    /// The process's CPU time after the last round, without compiling.
    cpu_so_far: Duration,
    /// This round's calls: each one's game, how long it took by the clock, and what it printed.
    calls: Vec<(usize, Duration, Option<Box<Printed>>)>,
}

impl<'a> WarmBout<'a> {
    pub fn new(guest: &'a dyn WarmGuest, limits: Limits, notes: Notes) -> Self {
        let cpu_so_far = os::process_cpu_time().saturating_sub(guest.compiling_time());
        Self { guest, limits, notes, games: Vec::new(), cpu_so_far, calls: Vec::new() }
    }

    /// Answers for several games at once, or gives up. A bout starts with round 1.
    pub fn play_round(&mut self, frame: &[u8]) -> Option<RoundReply> {
        let (Round { number }, mut requests) = wire::open(frame)?;
        if number == 1 {
            self.games.clear();
            self.guest.forget_games();
        }
        let mut responses = Vec::with_capacity(self.games.len());
        let started = Instant::now();
        let mut ended = started;
        while let Some((index, frame)) = wire::next_of_round(&mut requests) {
            let (request, view) = wire::open::<Request>(frame)?;
            while self.games.len() <= index {
                self.games.push((Slot::new(self.guest, self.limits, self.notes), Duration::ZERO));
            }
            let (response, printed) = self.obey(index, request, view)?;
            responses.push(response);
            let before = std::mem::replace(&mut ended, Instant::now());
            self.calls.push((index, ended - before, printed));
        }
        let usage = self.account(&responses, ended - started)?;
        Some(RoundReply { number, responses, usage, keys_read: 0 })
    }

    /// A notice's printing belongs to an earlier turn than the order's, so it is delivered by itself.
    fn obey(
        &mut self,
        game: usize,
        mut request: Request,
        view: &[u8],
    ) -> Option<(Response, Option<Box<Printed>>)> {
        let (slot, _) = &mut self.games[game];
        self.guest.turn_to(game);
        let (mut response, mut in_notice) = (Response::Done, Vec::new());
        if let notice @ Some(_) = request.notice.take() {
            response = slot.obey(&Request { notice, order: Order::Settle, ..request }, &[])?;
            in_notice = self.guest.take_printing();
        }
        if matches!(response, Response::Done) {
            response = slot.obey(&request, view)?;
        }
        let in_order = self.guest.take_printing();
        let has_printed = !in_notice.is_empty() || !in_order.is_empty();
        Some((response, has_printed.then(|| Printed { in_notice, in_order }.into())))
    }

    /// Shares out the round's CPU time by how long each call took. Reading the CPU's own clock is a
    /// system call, which would cost more than many a turn.
    fn account(&mut self, responses: &[Response], elapsed: Duration) -> Option<Vec<Usage>> {
        let compiling = Some(self.guest.compiling_time()).filter(|&time| time < MOST_COMPILING)?;
        let cpu = os::process_cpu_time().saturating_sub(compiling);
        let used = cpu.saturating_sub(std::mem::replace(&mut self.cpu_so_far, cpu));
        let (mut usage, allowed) = (Vec::new(), self.limits.cpu() / SHARE_OF_THE_LIMIT);
        for ((index, time, printed), response) in self.calls.drain(..).zip(responses) {
            let (_, cpu) = &mut self.games[index];
            *cpu +=
                if used < elapsed { time.mul_f64(used.div_duration_f64(elapsed)) } else { time };
            let is_too_slow = *cpu > allowed;
            if is_too_slow || printed.is_some() || !matches!(response, Response::Action(_)) {
                let cpu_us = cpu.as_micros() as u64;
                usage.push(Usage { game: index as u8, cpu_us, is_too_slow, printed });
            }
        }
        Some(usage)
    }
}
