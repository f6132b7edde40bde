//! A bout: several games between the same two entries in the same seats, with one worker for each.
//!
//! The games advance in lockstep, so that one message serves them all. If a worker breaks, they are
//! finished one by one. Each has its own referee throughout, so nothing that was played is taken back.
//! Where a worker can be reused only in series, they are played one after another.

use super::admitted::Runner;
use super::parallel::Next;
use super::playing::Take;
use super::{Arena, Entry};
use crate::model::{HostError, Record, Seat, Start};
use crate::referee::{self, Player, Referee};
use crate::worker::{Reuse, SharedWorker};

impl Arena {
    /// The most games that these entries should play in one bout, as things stand.
    pub(super) fn largest_bout(&self, entries: [&Entry; 2]) -> usize {
        if take_turns(entries) {
            return self.bout_size;
        }
        if self.launcher.is_none() {
            return 1;
        }
        let largest = |entry: &Entry| match &entry.runner {
            Runner::Host { .. } => usize::MAX,
            Runner::Worker(launcher, program) if launcher.can_share(&**program) => {
                entry.bout_sizer.largest_bout(self.limits)
            }
            Runner::Worker(..) => 1,
        };
        entries.map(largest).into_iter().fold(self.bout_size, usize::min)
    }

    /// Plays a game from each of the numbered `starts`, and hands those that are still wanted to
    /// `take` in that order, until it says to stop.
    pub(super) fn play_bout(
        &self,
        entries: [&Entry; 2],
        starts: &[(usize, Start)],
        is_wanted: &dyn Fn(usize) -> bool,
        take: Take,
    ) -> Result<Next, HostError> {
        if take_turns(entries) {
            let wanted = starts.iter().filter(|(number, _)| is_wanted(*number));
            return self.play_series(entries, wanted.cloned().map(Ok), |_| false, take);
        }
        let mut shared = [None, None];
        if starts.len() > 1 {
            let [first, second] = entries.map(|entry| &entry.profile.entry);
            log::debug!("{first} and {second} play a bout of {}", starts.len());
            shared = entries.map(|entry| entry.shared_worker(starts.len(), self.limits));
        }
        let is_broken = |seat: Seat| shared[seat].as_ref().is_some_and(SharedWorker::is_broken);
        let in_lockstep = || starts.len() > 1 && !Seat::BOTH.into_iter().any(is_broken);
        let begin = |index: usize| {
            let place = |seat: Seat| shared[seat].clone().map(|worker| (worker, index as u8));
            let players = Seat::BOTH.map(|seat| entries[seat].player_in(place(seat), self.limits));
            BoutGame::begin(&starts[index].1, players)
        };

        let mut games = Vec::new();
        while games.len() < starts.len() && in_lockstep() {
            games.push(begin(games.len())?);
        }
        while in_lockstep() && games.iter().any(|game| game.referee.to_act().is_some()) {
            for seat in Seat::BOTH {
                play_round(&mut games, seat, in_lockstep)?;
            }
        }

        let mut games = games.into_iter();
        let mut next = Next::Continue;
        for (index, &(number, _)) in starts.iter().enumerate() {
            let game = games.next();
            if next == Next::Continue && is_wanted(number) {
                let record = game.map_or_else(|| begin(index), Ok)?.finish()?;
                for seat in Seat::BOTH {
                    entries[seat].bout_sizer.note_game(
                        &record.players[seat],
                        &record.outcome,
                        seat,
                    );
                }
                next = take(number, record);
            }
        }
        for seat in Seat::BOTH.into_iter().filter(|&seat| is_broken(seat)) {
            log::debug!("{} broke a bout", entries[seat].profile.entry);
            entries[seat].bout_sizer.note_break();
        }
        Ok(next)
    }

    /// Plays the numbered `starts` one after another, with the same two players. A worker that can
    /// be reused serves them all. Any other serves one, unless its entry `keeps_state` after that game.
    pub(super) fn play_series(
        &self,
        entries: [&Entry; 2],
        starts: impl Iterator<Item = Result<(usize, Start), HostError>>,
        keeps_state: impl Fn(usize) -> bool,
        take: Take,
    ) -> Result<Next, HostError> {
        let [mut first, mut second] = entries.map(|entry| entry.player(self.limits));
        for start in starts {
            let (number, start) = start?;
            let record = referee::play(&start, [&mut *first, &mut *second], keeps_state(number))?;
            if take(number, record) == Next::Stop {
                return Ok(Next::Stop);
            }
        }
        Ok(Next::Continue)
    }
}

/// Whether the games of a bout between them must be played one after another.
fn take_turns(entries: [&Entry; 2]) -> bool {
    let reuse = |entry: &Entry| match &entry.runner {
        Runner::Worker(_, program) => program.reuse(),
        Runner::Host { .. } => Reuse::default(),
    };
    entries.into_iter().map(reuse).any(|reuse| reuse.in_series && !reuse.in_lockstep)
}

/// Has `seat` take one action in every game in which it is its turn.
fn play_round(
    games: &mut [BoutGame],
    seat: Seat,
    in_lockstep: impl Fn() -> bool,
) -> Result<(), HostError> {
    let is_due = |game: &&mut BoutGame| game.referee.to_act() == Some(seat);
    for BoutGame { referee, players } in games.iter_mut().filter(is_due) {
        referee.show(seat, &mut *players[seat])?;
    }
    for BoutGame { referee, players } in games.iter_mut().filter(is_due) {
        // After a break each step starts a worker, and they must not all be there at once.
        if !in_lockstep() {
            break;
        }
        referee.step(seat, &mut *players[seat])?;
    }
    Ok(())
}

/// One game of a bout.
struct BoutGame<'a> {
    referee: Referee,
    players: [Box<dyn Player + 'a>; 2],
}

impl<'a> BoutGame<'a> {
    fn begin(start: &Start, players: [Box<dyn Player + 'a>; 2]) -> Result<Self, HostError> {
        let [mut first, mut second] = players;
        let mut referee = Referee::new(start);
        referee.begin(&mut [&mut *first, &mut *second])?;
        Ok(Self { referee, players: [first, second] })
    }

    fn finish(self) -> Result<Record, HostError> {
        let [mut first, mut second] = self.players;
        self.referee.finish(&mut [&mut *first, &mut *second], false)
    }
}
