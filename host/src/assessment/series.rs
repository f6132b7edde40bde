//! The games of a match between two entries, and what they add up to.

use std::collections::{BTreeMap, HashSet};
use std::hash::BuildHasher;

use crate::model::{Record, Seat, Start, Tally};

/// How many of its losses an entry is shown.
const WORST_LOSSES: usize = 3;

/// Which games a match plays: each seed on each board, from each of the first entry's seats.
pub struct SeriesPlan {
    /// The starts that have the first seed.
    boards: Vec<Start>,
    seeds: u32,
    seats: &'static [Seat],
    openings: bool,
}

impl SeriesPlan {
    /// `seeds` games on each of `boards`, of which there is at least one.
    pub fn new(boards: Vec<Start>, seeds: u32) -> Self {
        Self { boards, seeds, seats: &[Seat::First], openings: false }
    }

    /// The same, with each start played from both seats.
    #[must_use]
    pub fn swapping(self) -> Self {
        Self { seats: &Seat::BOTH, ..self }
    }

    /// The same, with a competition's next opening for each seed.
    #[must_use]
    pub fn with_openings(self) -> Self {
        Self { openings: true, ..self }
    }

    /// How many games there are.
    pub fn games(&self) -> usize {
        self.seeds as usize * self.boards.len() * self.seats.len()
    }

    /// Whether the games differ in more than their seeds and seats.
    pub fn varies_boards(&self) -> bool {
        self.openings || self.boards.len() > 1
    }

    /// The first entry's seat in a game.
    pub fn seat(&self, game: usize) -> Seat {
        self.seats[game % self.seats.len()]
    }

    /// What a game begins from.
    pub fn start(&self, game: usize) -> Result<Start, String> {
        let start = game / self.seats.len();
        let (round, board) = (start / self.boards.len(), &self.boards[start % self.boards.len()]);
        let seed = board.seed().plus(round as u64);
        if !self.openings {
            return Ok(board.with_seed(seed));
        }
        // A competition's first round has no opening.
        let opening = board.game().competition_start(board.seed(), round as u32 + 1, board.size());
        Ok(opening?.with_seed(seed))
    }
}

/// Some of a match's games, from the first entry's side.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    /// How they came out.
    pub tally: Tally,
    /// How many were no exact repeat of an earlier game.
    pub distinct: u32,
    /// The sum of their lengths.
    pub turns: u64,
    /// The sum of the entry's scores less its opponent's.
    pub margin: i64,
}

/// The CPU time of one entry's games, in microseconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct CpuUse {
    /// In all of them.
    pub total: u64,
    /// In the costliest.
    pub most: u64,
}

/// A game that the first entry lost.
pub struct Loss {
    /// Its number in the match.
    pub game: usize,
    /// What it began from.
    pub start: Start,
    /// The entry's seat.
    pub seat: Seat,
    /// The entry's score less its opponent's.
    pub margin: i64,
    /// How many turns were complete.
    pub turns: u32,
    /// Whether the entry forfeited.
    pub forfeit: bool,
}

/// A match's games so far, from the first entry's side.
#[derive(Default)]
pub struct Series {
    /// All games.
    pub all: Totals,
    /// The games in each seat.
    pub by_seat: [Totals; 2],
    /// The games on each size.
    pub by_size: BTreeMap<i32, Totals>,
    /// How many games the first and the second entry forfeited.
    pub forfeits: [u32; 2],
    /// What the first and the second entry used.
    pub cpu: [CpuUse; 2],
    /// Forfeits first, then the widest margins, then the shortest games.
    pub worst_losses: Vec<Loss>,
    /// A hash of each game, where two seeds can give the same one.
    seen: HashSet<u64>,
}

impl Series {
    /// Counts the game with this number, in which the first entry had `seat`.
    pub fn add(&mut self, game: usize, record: &Record, seat: Seat) {
        let outcome = &record.outcome;
        let margin = i64::from(outcome.scores[seat]) - i64::from(outcome.scores[seat.other()]);
        let is_new = self.is_new(record, seat);
        let by_size = record.start.size().map(|size| self.by_size.entry(size).or_default());
        for totals in [&mut self.all, &mut self.by_seat[seat]].into_iter().chain(by_size) {
            totals.tally.add(seat, outcome.winner);
            totals.distinct += u32::from(is_new);
            totals.turns += u64::from(outcome.turns);
            totals.margin += margin;
        }
        for (entry, seat) in [seat, seat.other()].into_iter().enumerate() {
            let (cpu, used) = (&mut self.cpu[entry], record.players[seat].cpu_us);
            *cpu = CpuUse { total: cpu.total + used, most: cpu.most.max(used) };
            self.forfeits[entry] += u32::from(outcome.fault_of(seat).is_some());
        }
        if is_new && outcome.winner == Some(seat.other()) {
            let (start, forfeit) = (record.start.clone(), outcome.fault_of(seat).is_some());
            let loss = Loss { game, start, seat, margin, turns: outcome.turns, forfeit };
            let mildness = |loss: &Loss| (!loss.forfeit, loss.margin, loss.turns);
            let place = self.worst_losses.partition_point(|old| mildness(old) <= mildness(&loss));
            self.worst_losses.insert(place, loss);
            self.worst_losses.truncate(WORST_LOSSES);
        }
    }

    fn is_new(&mut self, record: &Record, seat: Seat) -> bool {
        if !record.game().has_openings {
            return true;
        }
        let game = (record.start.flags(), u8::from(seat), &record.actions);
        self.seen.insert(self.seen.hasher().hash_one(game))
    }
}
