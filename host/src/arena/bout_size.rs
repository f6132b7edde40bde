//! How an entry's games have gone, as far as that says how many should share a worker.
//!
//! This decides only what games cost. They come out the same whatever it says.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::time::Duration;

use crate::model::{FaultKind, Limits, Outcome, Participant, Record, Seat};
use crate::worker::Precedents;

/// How many games an entry must play cleanly alone after one that would have broken a bout.
const PROBATION: u32 = 200;

/// A bout is planned to take this fraction of the time limit, since games differ.
const SHARE_OF_THE_LIMIT: u64 = 4;

/// An entry gets a warm worker after a game alone within this fraction of the limit.
const SHARE_BEFORE_WARMING: u32 = 8;

/// The games over which a heavy one is forgotten.
const FADES_OVER: u64 = 64;

#[derive(Debug)]
pub struct BoutSizer {
    /// How many clean games it has yet to play alone.
    on_probation: AtomicU32,
    /// How many games it has played off probation, since a warm worker of its last broke.
    since_break: AtomicU32,
    /// What its heaviest game of late cost.
    most_cpu_us: AtomicU64,
    /// The faults that it has had alone so often that they need no worker of their own.
    pub precedents: Precedents,
}

impl Default for BoutSizer {
    /// Its first game shows what it costs.
    fn default() -> Self {
        let (since_break, precedents) = (PROBATION.into(), Precedents::default());
        Self { on_probation: 1.into(), since_break, most_cpu_us: 1.into(), precedents }
    }
}

impl BoutSizer {
    /// Whether its next game should share no worker with games that are played at the same time.
    pub fn is_on_probation(&self) -> bool {
        self.on_probation.load(Relaxed) > 0
    }

    /// The most games that are likely to fit into the limits of one.
    pub fn largest_bout(&self, limits: Limits) -> usize {
        if self.is_on_probation() {
            return 1;
        }
        let room_us = limits.cpu().as_micros() as u64 / SHARE_OF_THE_LIMIT;
        (room_us / self.most_cpu_us.load(Relaxed)).max(1) as usize
    }

    pub fn note_game(&self, player: &Participant, outcome: &Outcome, seat: Seat) {
        // A game that the opponent cut short does not show what the entry costs.
        if outcome.fault_of(seat.other()).is_some() && player.printed == 0 {
            return;
        }
        let fade = |most: u64| Some(player.cpu_us.max(most - most / FADES_OVER).max(1));
        self.most_cpu_us.fetch_update(Relaxed, Relaxed, fade).ok();
        let kind = outcome.fault_of(seat).map(|fault| fault.kind);
        if player.printed > 0
            || !player.drawings.is_empty()
            || !matches!(kind, None | Some(FaultKind::Panic | FaultKind::IllegalMove))
        {
            self.note_break();
        } else {
            self.note_clean_game();
        }
    }

    /// The same for an entry with warm workers, which one heavy game does not break. It only has to
    /// play a light one alone before its next bout.
    pub fn note_for_warm_bouts(&self, record: &Record, seat: Seat, limits: Limits) {
        self.since_break.fetch_add((!self.is_on_probation()).into(), Relaxed);
        if Duration::from_micros(record.players[seat].cpu_us) > limits.cpu() / SHARE_BEFORE_WARMING
        {
            self.on_probation.fetch_max(1, Relaxed);
        } else if record.outcome.fault_of(seat.other()).is_none() {
            self.note_clean_game();
        }
    }

    /// Notes that a warm worker has broken. Warming another pays unless that happens often.
    pub fn note_warm_break(&self) {
        if self.since_break.swap(0, Relaxed) < PROBATION {
            self.note_break();
        }
    }

    fn note_clean_game(&self) {
        self.on_probation.fetch_update(Relaxed, Relaxed, |games| games.checked_sub(1)).ok();
    }

    pub fn note_break(&self) {
        self.on_probation.store(PROBATION, Relaxed);
    }
}
