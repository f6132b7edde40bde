//! Hands out shares of games in nearly their order, so that two jobs seldom want one warm worker.
//!
//! Otherwise each job would warm up a worker of its own for every entry.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::support::lock;

/// About what it takes to warm up a worker. For so long, a job would rather wait for one.
const PATIENCE: Duration = Duration::from_secs(1);

/// Games for one job.
pub struct Share {
    pub numbers: Range<usize>,
    /// What tells apart those of its entries that have warm workers.
    pub warm: [Option<usize>; 2],
}

pub struct Agenda<'a> {
    count: usize,
    /// Cuts the share that starts with a game.
    cut: &'a (dyn Fn(usize) -> Share + Sync),
    /// How many shares may be passed over.
    lookahead: usize,
    state: Mutex<State>,
    share_ended: Condvar,
}

struct State {
    /// The first game that is in no share yet.
    uncut: usize,
    waiting: VecDeque<Share>,
    /// The entries that are playing, once for each job that has them.
    busy: Vec<usize>,
    /// How much longer the jobs will wait, between them.
    patience: Duration,
}

/// A share that is being played.
pub struct Claim<'a>(&'a Agenda<'a>, pub Share);

impl<'a> Agenda<'a> {
    pub fn new(
        count: usize,
        cut: &'a (dyn Fn(usize) -> Share + Sync),
        jobs: usize,
        lookahead: usize,
    ) -> Self {
        let (waiting, busy) = Default::default();
        let state = State { uncut: 0, waiting, busy, patience: PATIENCE * jobs as u32 }.into();
        Self { count, cut, lookahead, state, share_ended: Condvar::new() }
    }

    /// The first share that has the fewest entries in other jobs' hands, unless all are claimed.
    pub fn claim(&'a self) -> Option<Claim<'a>> {
        let mut state = lock(&self.state);
        loop {
            let (place, clashes) = self.best(&mut state)?;
            if clashes == 0 || state.patience.is_zero() {
                let share = state.waiting.remove(place)?;
                state.busy.extend(share.warm.iter().flatten());
                return Some(Claim(self, share));
            }
            let (since, longest) = (Instant::now(), state.patience.min(PATIENCE));
            let woken = self.share_ended.wait_timeout(state, longest);
            (state, _) = woken.unwrap_or_else(PoisonError::into_inner);
            state.patience = state.patience.saturating_sub(since.elapsed());
        }
    }

    /// That share's place among those that wait, and how many of its entries are busy.
    fn best(&self, state: &mut State) -> Option<(usize, usize)> {
        let mut best = None;
        for place in 0..=self.lookahead {
            if place == state.waiting.len() && state.uncut < self.count {
                let share = (self.cut)(state.uncut);
                state.uncut = share.numbers.end;
                state.waiting.push_back(share);
            }
            let Some(share) = state.waiting.get(place) else { break };
            let clashes = share.warm.iter().flatten().filter(|it| state.busy.contains(it)).count();
            if best.is_none_or(|(_, fewest)| clashes < fewest) {
                best = Some((place, clashes));
            }
            if clashes == 0 {
                break;
            }
        }
        best
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        let Self(agenda, share) = self;
        for entry in share.warm.iter().flatten() {
            let busy = &mut lock(&agenda.state).busy;
            if let Some(place) = busy.iter().position(|other| other == entry) {
                busy.swap_remove(place);
            }
        }
        if share.warm != [None; 2] {
            agenda.share_ended.notify_all();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The pairs that are claimed, when none is given back and no job waits.
    fn claimed(pairs: &[[Option<usize>; 2]], lookahead: usize) -> Vec<usize> {
        let cut = |first| Share { numbers: first..first + 1, warm: pairs[first] };
        let agenda = Agenda::new(pairs.len(), &cut, 0, lookahead);
        let claims: Vec<_> = std::iter::from_fn(|| agenda.claim()).collect();
        claims.iter().map(|claim| claim.1.numbers.start).collect()
    }

    #[test]
    fn a_job_passes_over_busy_entries_but_leaves_out_no_game() {
        let pairs = [[0, 1], [0, 1], [0, 2], [1, 2], [3, 4]].map(|pair| pair.map(Some));
        assert_eq!(claimed(&pairs, 9), [0, 4, 2, 1, 3]);
        assert_eq!(claimed(&pairs, 0), [0, 1, 2, 3, 4]);
        assert_eq!(claimed(&[[None; 2]; 3], 9), [0, 1, 2]);
    }
}
