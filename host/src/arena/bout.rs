//! A bout: several games between the same two entries in the same seats, with one worker for each.
//!
//! The games advance in lockstep, so that one message serves them all. If a worker breaks, they are
//! finished one by one. Each has its own referee throughout, so nothing that was played is taken back.
//! Where a worker can be reused only in series, they are played one after another, and a warm opponent
//! has a bout for each.

use super::parallel::Next;
use super::playing::Take;
use super::{Arena, Entry};
use crate::model::{HostError, Record, Seat, Start};
use crate::referee::{self, Player, Referee};
use crate::worker::{Reuse, SharedWorker};

/// What plays an entry's side of a bout, as things stand.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    /// Something that can play up to so many games at once, and is started for them.
    AtOnce(usize),
    /// A warm worker, even for one game.
    Warm,
    /// One worker, game after game.
    InSeries,
}

impl Side {
    fn most_at_once(self) -> usize {
        match self {
            Self::AtOnce(games) => games,
            Self::Warm => usize::MAX,
            Self::InSeries => 1,
        }
    }
}

/// The player in each seat that plays in series, between its games.
type Kept<'a> = [Option<Box<dyn Player + 'a>>; 2];

impl Arena {
    /// The most games that these entries should play in one bout, as things stand.
    pub(super) fn largest_bout(&self, entries: [&Entry; 2]) -> usize {
        let sides = entries.map(|entry| self.side(entry));
        if sides.contains(&Side::InSeries) {
            return self.bout_size;
        }
        sides.map(Side::most_at_once).into_iter().fold(self.bout_size, usize::min)
    }

    fn side(&self, entry: &Entry) -> Side {
        let is_cleared = self.bout_size > 1 && !entry.bout_sizer.is_on_probation();
        match entry.reuse() {
            None => Side::AtOnce(if self.launcher.is_some() { usize::MAX } else { 1 }),
            Some(Reuse { stays_warm: true, .. }) if is_cleared => Side::Warm,
            Some(Reuse { in_lockstep: true, stays_warm: false, .. }) => {
                Side::AtOnce(entry.bout_sizer.largest_bout(self.limits))
            }
            Some(Reuse { in_series: true, .. }) => Side::InSeries,
            Some(_) => Side::AtOnce(1),
        }
    }

    /// Plays a game from each of the numbered `starts`, and hands those that are still wanted to
    /// `take` in that order, until it says to stop.
    pub(super) fn play_bout(
        &self,
        entries: [&Entry; 2],
        mut starts: &[(usize, Start)],
        is_wanted: &dyn Fn(usize) -> bool,
        take: Take,
    ) -> Result<Next, HostError> {
        let mut kept = [None, None];
        while let Some((&(first, _), later)) = starts.split_first() {
            if !is_wanted(first) {
                starts = later;
                continue;
            }
            // One that has passed its probation goes on in lockstep.
            let sides = entries.map(|entry| self.side(entry));
            let count = sides.map(Side::most_at_once).into_iter().fold(starts.len(), usize::min);
            let (now, later) = starts.split_at(count);
            if self.play_at_once(entries, sides, &mut kept, now, is_wanted, take)? == Next::Stop {
                return Ok(Next::Stop);
            }
            starts = later;
        }
        Ok(Next::Continue)
    }

    fn play_at_once<'a>(
        &self,
        entries: [&'a Entry; 2],
        sides: [Side; 2],
        kept: &mut Kept<'a>,
        starts: &[(usize, Start)],
        is_wanted: &dyn Fn(usize) -> bool,
        take: Take,
    ) -> Result<Next, HostError> {
        if starts.len() > 1 {
            let [first, second] = entries.map(|entry| &entry.profile.entry);
            log::debug!("{first} and {second} play a bout of {}", starts.len());
        }
        let shared = Seat::BOTH.map(|seat| {
            kept[seat].take_if(|_| sides[seat] != Side::InSeries);
            let is_shared = starts.len() > 1 || sides[seat] == Side::Warm;
            is_shared.then(|| entries[seat].shared_worker(starts.len(), self.limits))?
        });
        let is_broken = |seat: Seat| shared[seat].as_ref().is_some_and(SharedWorker::is_broken);
        let in_lockstep = || starts.len() > 1 && !Seat::BOTH.into_iter().any(is_broken);
        let begin = |index: usize, kept: &mut Kept<'a>| {
            let place = |seat: Seat| shared[seat].clone().map(|worker| (worker, index as u8));
            let players = Seat::BOTH.map(|seat| {
                kept[seat]
                    .take()
                    .unwrap_or_else(|| entries[seat].player_in(place(seat), self.limits))
            });
            BoutGame::begin(&starts[index].1, players)
        };

        let mut games = Vec::new();
        while games.len() < starts.len() && in_lockstep() {
            games.push(begin(games.len(), kept)?);
        }
        // One that a warm worker has dropped waits until the others are over.
        let has_left = |index| shared.iter().flatten().any(|worker| worker.has_dropped(index));
        let mut is_going = true;
        while is_going && in_lockstep() {
            is_going = false;
            for seat in Seat::BOTH {
                is_going |= play_round(&mut games, seat, in_lockstep, has_left)?;
            }
        }

        let mut games = games.into_iter();
        let mut next = Next::Continue;
        for (index, &(number, _)) in starts.iter().enumerate() {
            let game = games.next();
            if next == Next::Continue && is_wanted(number) {
                let (record, players) = game.map_or_else(|| begin(index, kept), Ok)?.finish()?;
                for (seat, player) in Seat::BOTH.into_iter().zip(players) {
                    kept[seat] = Some(player).filter(|_| sides[seat] == Side::InSeries);
                    let sizer = &entries[seat].bout_sizer;
                    if entries[seat].reuse().is_some_and(|reuse| reuse.stays_warm) {
                        sizer.note_for_warm_bouts(&record, seat, self.limits);
                    } else {
                        sizer.note_game(&record.players[seat], &record.outcome, seat);
                    }
                }
                next = take(number, record);
            }
        }
        for seat in Seat::BOTH.into_iter().filter(|&seat| is_broken(seat)) {
            log::debug!("{} broke a bout", entries[seat].profile.entry);
            match sides[seat] {
                Side::Warm => entries[seat].bout_sizer.note_warm_break(),
                _ => entries[seat].bout_sizer.note_break(),
            }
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

/// Has `seat` take one action in every game in which it is its turn, and says whether there was one.
fn play_round(
    games: &mut [BoutGame],
    seat: Seat,
    in_lockstep: impl Fn() -> bool,
    has_left: impl Fn(usize) -> bool,
) -> Result<bool, HostError> {
    let mut due = Vec::with_capacity(games.len());
    for (index, game) in games.iter_mut().enumerate() {
        if game.referee.to_act() == Some(seat) && !has_left(index) {
            game.referee.show(seat, &mut *game.players[seat])?;
            due.push(game);
        }
    }
    // After a break each step starts a worker, and they must not all be there at once.
    for BoutGame { referee, players } in due.iter_mut().take_while(|_| in_lockstep()) {
        referee.step(seat, &mut *players[seat])?;
    }
    Ok(!due.is_empty())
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

    fn finish(self) -> Result<(Record, [Box<dyn Player + 'a>; 2]), HostError> {
        let [mut first, mut second] = self.players;
        let record = self.referee.finish(&mut [&mut *first, &mut *second], false)?;
        Ok((record, [first, second]))
    }
}
