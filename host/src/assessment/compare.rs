//! Whether one entry is stronger than another, from as few games as it takes to know.

use std::collections::BTreeMap;

use serde::Serialize;

use super::broken;
use crate::arena::{Arena, Entry, FaultReport, Next, Pairing, Rerun, Sequence};
use crate::model::{HostError, Record, Seat, Seed, Tally};
use crate::stats::sprt::{BOUND, Pentanomial};

/// The games of the first batch. Each later one has as many as all before it.
const FIRST_BATCH: usize = 16;

/// What to test.
#[derive(Clone, Debug, Serialize)]
pub struct Question {
    /// The seed from which every start derives.
    pub seed: Seed,
    /// The board sizes, which take turns. A game with one board has none.
    pub sizes: Vec<i32>,
    /// The smallest difference worth finding, in Elo.
    pub margin: f64,
    /// The most pairs of games to play.
    pub max_pairs: u32,
}

/// What the games say of the new entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Finding {
    /// It leads by the margin rather than by nothing.
    Stronger,
    /// It trails by the margin rather than by nothing.
    Weaker,
    /// Neither was shown.
    NoDifference,
}

/// The games so far, from the new entry's side.
#[derive(Debug, Default, Serialize)]
pub struct Comparison {
    /// What was found, unless the cap came first.
    #[serde(skip)]
    pub finding: Option<Finding>,
    /// The pairs, by their points.
    pub pentanomial: Pentanomial,
    /// All games.
    #[serde(flatten)]
    pub tally: Tally,
    /// The games in each seat.
    pub by_seat: [Tally; 2],
    /// The games on each size.
    pub by_size: BTreeMap<i32, Tally>,
    /// How many games the new and the old entry forfeited.
    pub forfeits: [u32; 2],
    /// The first fault of the new and of the old entry.
    pub first_faults: [Option<FaultReport>; 2],
}

impl Comparison {
    /// Plays pairs of games on one start with seats swapped, and gives `on_pair` the games so far after each.
    pub fn play(
        arena: &Arena,
        [new, old]: [&Entry; 2],
        question: &Question,
        on_pair: impl Fn(Tally) + Sync,
    ) -> Result<Self, HostError> {
        let seat = |game: usize| Seat::BOTH[game % 2];
        let pairing = |game: usize| {
            let (pair, per_round) = (game / 2, question.sizes.len().max(1));
            let size = question.sizes.get(pair % per_round).copied();
            let start =
                arena.game().competition_start(question.seed, (pair / per_round) as u32, size);
            Ok(Pairing { start: start.map_err(broken)?, entries: seat(game).arrange(new, old) })
        };
        let mut comparison = Self::default();
        let mut half_points = [0; 2];
        let (mut first, games) = (0, 2 * question.max_pairs as usize);
        // A bout plays all its games from one seat before any pair is whole. Small batches come
        // first, so that there is soon a score, and few games are played past an early answer.
        while first < games && comparison.finding.is_none() {
            let count = first.max(FIRST_BATCH).min(games - first);
            let pairing = move |nth| pairing(first + nth);
            arena.play_all(Sequence::InOrder, count, pairing, |nth, record| {
                let seat = seat(first + nth);
                let report = Rerun::of(arena, seat.arrange(new, old)).report(&record);
                comparison.add(&record, seat, report);
                half_points[seat] = record.outcome.half_points(seat);
                if seat == Seat::Second {
                    comparison.pentanomial.0[half_points[0] + half_points[1]] += 1;
                    comparison.finding = find(comparison.pentanomial, question.margin);
                    on_pair(comparison.tally);
                }
                Ok::<_, HostError>(Next::stop_if(comparison.finding.is_some()))
            })?;
            first += count;
        }
        Ok(comparison)
    }

    fn add(&mut self, record: &Record, seat: Seat, report: Option<FaultReport>) {
        let by_size = record.start.size().map(|size| self.by_size.entry(size).or_default());
        for tally in [&mut self.tally, &mut self.by_seat[seat]].into_iter().chain(by_size) {
            tally.add(seat, record.outcome.winner);
        }
        if let Some(report) = report {
            let whose = usize::from(report.fault.seat != seat);
            self.forfeits[whose] += 1;
            self.first_faults[whose].get_or_insert(report);
        }
    }
}

/// Two tests run side by side against "no lead": one for a lead of `margin`, and one for as much behind.
fn find(pairs: Pentanomial, margin: f64) -> Option<Finding> {
    let [ahead, behind] = [margin, -margin].map(|lead| pairs.log_likelihood_ratio(0.0, lead));
    if ahead >= BOUND {
        Some(Finding::Stronger)
    } else if behind >= BOUND {
        Some(Finding::Weaker)
    } else if ahead.max(behind) <= -BOUND {
        Some(Finding::NoDifference)
    } else {
        None
    }
}
