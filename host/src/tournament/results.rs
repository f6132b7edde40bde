//! The index of a run's finished games. It takes 32 bytes a game; the games themselves stay on disk.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::ControlFlow;

use super::{Schedule, Slot};
use crate::model::{FaultKind, Forfeit, Seat};
use crate::store::{RunLog, Shard, StoredGame};
use crate::support::files::FileError;
use crate::support::text::counted;

/// What the standings need to know of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    /// Where [`RunLog::game_at`] finds the whole game, if the run is stored.
    pub offset: u64,
    /// The score of each seat.
    pub scores: [i32; 2],
    /// The CPU time of each seat, in microseconds.
    pub cpu_us: [u32; 2],
    /// How many turns were complete.
    pub turns: u16,
    /// Who won, or `None` for a draw.
    pub winner: Option<Seat>,
    /// Who forfeited, and how.
    pub fault: Option<(Seat, FaultKind)>,
    /// Whether each seat printed.
    pub printed: [bool; 2],
    /// Whether it was forfeited without being played.
    pub conceded: bool,
}

const _: () = assert!(size_of::<Option<Summary>>() == 32);

/// The games of a schedule that have been played.
#[derive(Debug)]
pub struct Results {
    /// What is to be played.
    pub schedule: Schedule,
    /// The games.
    pub games: Index,
}

/// Finished games by their slots.
#[derive(Debug, Default)]
pub struct Index {
    pairs: BTreeMap<[usize; 2], Vec<Option<Summary>>>,
    /// By entry and opponent, since the opponent may turn out to be disqualified.
    first_faults: BTreeMap<[usize; 2], FirstFault>,
    count: usize,
}

/// The first game that an entry forfeited to an opponent, in the order of the schedule.
#[derive(Debug)]
pub struct FirstFault {
    /// Which game it was.
    pub slot: Slot,
    /// What happened.
    pub fault: Forfeit,
    /// Whether it was played without the sandbox.
    pub unconfined: bool,
}

/// Why a run's results are not final.
#[derive(Clone, Copy, Debug)]
pub struct Shortfall {
    /// How many of the whole run's games they lack.
    pub games: usize,
    /// The shard that they are, if they are only one.
    pub shard: Option<Shard>,
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = counted(self.games, "game");
        match self.shard {
            Some(shard) => write!(f, "they are only shard {shard} of a run, and lack {games}"),
            None => write!(f, "they lack {games}"),
        }
    }
}

impl Results {
    /// The games in `log` that `schedule` has.
    pub fn load(schedule: Schedule, log: Option<&RunLog>) -> Result<Self, FileError> {
        let mut games = Index::default();
        if let Some(log) = log {
            log.for_each_game(|offset, game| {
                if let Some(slot) = schedule.slot_of(&game) {
                    games.insert(slot, offset, &game);
                }
                Ok(ControlFlow::Continue(()))
            })?;
        }
        Ok(Self { schedule, games })
    }

    /// A stored run as its latest roster has it.
    pub fn open(log: &RunLog) -> Result<Self, FileError> {
        Self::load(Schedule::of(log)?, Some(log))
    }

    /// Why the results are not final, unless they are.
    pub fn shortfall(&self) -> Option<Shortfall> {
        let games = self.schedule.total_games() - self.games.count;
        let shard = self.schedule.settings.shard;
        if games == 0 && shard.is_none() { None } else { Some(Shortfall { games, shard }) }
    }

    /// The results in `log` without the games that were forfeited by the entries for whose ids
    /// `is_chosen` holds. The schedule notes those games as annulled.
    pub fn annul_forfeits(
        mut self,
        log: &RunLog,
        is_chosen: impl Fn(&str) -> bool,
    ) -> Result<Self, FileError> {
        for (slot, game) in self.games.iter() {
            if let Some((seat, _)) = game.fault
                && is_chosen(&self.schedule.profiles(slot)[seat].entry)
            {
                let id = self.schedule.game_id(slot);
                self.schedule.annulments.annul(id);
            }
        }
        Self::load(self.schedule, Some(log))
    }

    /// The games that are still to be played in this run, or in this shard of it.
    pub fn missing(&self) -> impl Iterator<Item = Slot> {
        let slots =
            |pair| (0..self.schedule.games_per_pair()).map(move |number| Slot { pair, number });
        self.schedule.pairs().flat_map(slots).filter(|&slot| self.games.get(slot).is_none())
    }
}

impl Index {
    /// A finished game.
    pub fn get(&self, slot: Slot) -> Option<&Summary> {
        self.pairs.get(&slot.pair)?.get(slot.number)?.as_ref()
    }

    /// Every finished game, in the order of the schedule.
    pub fn iter(&self) -> impl Iterator<Item = (Slot, &Summary)> {
        self.pairs.keys().flat_map(|&pair| self.of_pair(pair))
    }

    /// The finished games of one pair, in the order of the schedule.
    pub fn of_pair(&self, pair: [usize; 2]) -> impl Iterator<Item = (Slot, &Summary)> {
        let games = self.pairs.get(&pair).into_iter().flatten().enumerate();
        games.filter_map(move |(number, game)| Some((Slot { pair, number }, game.as_ref()?)))
    }

    /// The first game that an entry forfeited to an opponent who `counts`. Both are roster indices.
    pub fn first_fault(&self, entry: usize, counts: impl Fn(usize) -> bool) -> Option<&FirstFault> {
        let mut faults = self.first_faults.range([entry, 0]..[entry + 1, 0]);
        faults.find(|&(&[_, opponent], _)| counts(opponent)).map(|(_, first)| first)
    }

    /// The same games in other slots, without the words of any fault.
    pub(super) fn moved(&self, new_slot: impl Fn(Slot) -> Option<Slot>) -> Self {
        let mut moved = Self::default();
        for (slot, &game) in self.iter() {
            if let Some(slot) = new_slot(slot) {
                moved.add(slot, game);
            }
        }
        moved
    }

    /// Says whether the slot was free.
    fn add(&mut self, slot: Slot, game: Summary) -> bool {
        let games = self.pairs.entry(slot.pair).or_default();
        if games.len() <= slot.number {
            games.resize(slot.number + 1, None);
        }
        let is_free = games[slot.number].is_none();
        if is_free {
            games[slot.number] = Some(game);
            self.count += 1;
        }
        is_free
    }

    /// Adds a game, unless its slot has one.
    pub(super) fn insert(&mut self, slot: Slot, offset: u64, game: &StoredGame) {
        let (outcome, players) = (&game.record.outcome, game.record.players.each_ref());
        let summary = Summary {
            offset,
            scores: outcome.scores,
            cpu_us: players.map(|player| player.cpu_us.try_into().unwrap_or(u32::MAX)),
            turns: outcome.turns as u16,
            winner: outcome.winner,
            fault: outcome.fault.as_ref().map(|fault| (fault.seat, fault.kind)),
            printed: players.map(|player| player.printed > 0),
            conceded: outcome.fault.as_ref().is_some_and(|fault| fault.conceded),
        };
        if self.add(slot, summary)
            && let Some(fault) = &outcome.fault
        {
            let key = [fault.seat, fault.seat.other()].map(|seat| slot.seated()[seat]);
            if self.first_faults.get(&key).is_none_or(|first| slot < first.slot) {
                let first = FirstFault { slot, fault: fault.clone(), unconfined: game.unconfined };
                self.first_faults.insert(key, first);
            }
        }
    }
}
