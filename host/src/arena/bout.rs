//! A bout: several games between the same two entries in the same seats, with one worker for each.
//!
//! The games advance in lockstep, so that one message serves them all. If a worker breaks, they are
//! finished one by one. Each has its own referee throughout, so nothing that was played is taken back.
//! A JVM cannot hold its games apart, so where an entry is in Java they are played one after another.

use super::admitted::Venue;
use super::parallel::Next;
use super::playing::Take;
use super::{Arena, Entry};
use crate::model::{HostError, Record, Seat, Start};
use crate::referee::{self, Player, Referee};
use crate::worker::SharedWorker;

impl Arena {
    /// The most games that these entries should play in one bout, as things stand.
    pub(super) fn largest_bout(&self, entries: [&Entry; 2]) -> usize {
        if take_turns(entries) {
            return self.bout_size;
        }
        if self.launcher.is_none() {
            return 1;
        }
        let largest = |entry: &Entry| match &entry.venue {
            Venue::Host { .. } => usize::MAX,
            Venue::Worker(launcher, program) if launcher.can_share(program) => {
                entry.form.largest_bout(self.limits)
            }
            Venue::Worker(..) => 1,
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
            Table::begin(&starts[index].1, players)
        };

        let mut tables = Vec::new();
        while tables.len() < starts.len() && in_lockstep() {
            tables.push(begin(tables.len())?);
        }
        while in_lockstep() && tables.iter().any(|table| table.referee.to_act().is_some()) {
            for seat in Seat::BOTH {
                play_round(&mut tables, seat, in_lockstep)?;
            }
        }

        let mut tables = tables.into_iter();
        let mut next = Next::Continue;
        for (index, &(number, _)) in starts.iter().enumerate() {
            let table = tables.next();
            if next == Next::Continue && is_wanted(number) {
                let record = table.map_or_else(|| begin(index), Ok)?.finish()?;
                for seat in Seat::BOTH {
                    entries[seat].form.note_game(&record.players[seat], &record.outcome, seat);
                }
                next = take(number, record);
            }
        }
        for seat in Seat::BOTH.into_iter().filter(|&seat| is_broken(seat)) {
            log::debug!("{} broke a bout", entries[seat].profile.entry);
            entries[seat].form.note_break();
        }
        Ok(next)
    }

    /// Plays the numbered `starts` one after another, with the same two players. A JVM serves them
    /// all. Any other worker serves one, unless its entry `keeps_state` after that game.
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
    entries.iter().any(|entry| entry.class.is_some())
}

/// Has `seat` take one action in every game in which it is its turn.
fn play_round(
    tables: &mut [Table],
    seat: Seat,
    in_lockstep: impl Fn() -> bool,
) -> Result<(), HostError> {
    let is_due = |table: &&mut Table| table.referee.to_act() == Some(seat);
    for Table { referee, players } in tables.iter_mut().filter(is_due) {
        referee.show(seat, &mut *players[seat])?;
    }
    for Table { referee, players } in tables.iter_mut().filter(is_due) {
        // After a break each step starts a worker, and they must not all be there at once.
        if !in_lockstep() {
            break;
        }
        referee.step(seat, &mut *players[seat])?;
    }
    Ok(())
}

/// One game of a bout.
struct Table<'a> {
    referee: Referee,
    players: [Box<dyn Player + 'a>; 2],
}

impl<'a> Table<'a> {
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
