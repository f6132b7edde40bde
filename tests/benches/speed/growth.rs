//! What the most entries and the most rounds cost, apart from their games.

use std::hint::black_box;
use std::time::Instant;

use joust::games::mineopoly::Mineopoly;
use joust::games::musketeers::Musketeers;
use joust::model::{GameRef, Seed};
use joust::stats::ratings::bradley_terry;
use joust::store::MOST_ROUNDS;

use crate::measure::Target::AtMost;
use crate::measure::{medians, report};

const ENTRIES: usize = 2000;

pub fn largest_runs() {
    // Level entries need no search for their ratings, only the intervals.
    let [ranked, level] = medians(3, [&|| ratings(|a, b| a > b), &|| ratings(|a, b| a != b)]);
    let from = format!("{ranked:.1} s against {level:.1} s");
    report("Rating 2000 unequal entries over 2000 level ones", ranked / level, &AtMost(3.0), &from);

    let [openings, seeds] = medians(3, [&|| starts(&Musketeers), &|| starts(&Mineopoly)]);
    let from = format!("{openings:.3} s against {seeds:.3} s");
    report("100,000 openings over 100,000 seeds", openings / seeds, &AtMost(3.0), &from);
}

fn ratings(beats: fn(usize, usize) -> bool) -> f64 {
    let row = |a| (0..ENTRIES).map(|b| f64::from(beats(a, b))).collect();
    let points: Vec<Vec<f64>> = (0..ENTRIES).map(row).collect();
    let started = Instant::now();
    black_box(bradley_terry(&points));
    started.elapsed().as_secs_f64()
}

fn starts(game: GameRef) -> f64 {
    let started = Instant::now();
    for round in 0..MOST_ROUNDS {
        black_box(game.competition_start(Seed(1), round, None).unwrap());
    }
    started.elapsed().as_secs_f64()
}
