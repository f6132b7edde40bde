//! Series of seeded Mine-opoly games, played in this process.

use std::ops::Range;

use joust::games::mineopoly::Mineopoly;
use joust::model::{Record, Seat, Seed};
use joust::referee;
use joust::worker::Local;
use joust_plugin_api::abi::mineopoly::MineopolyTable;
use joust_plugin_api::mineopoly::rules;
use joust_strategies::mineopoly::BUILTINS;

/// The sizes that the course plays.
pub const SIZES: [i32; 4] = [14, 20, 26, 32];

/// The first `count` of the seeds that are kept for reporting. Tune on lower ones only.
pub fn held_out(count: i64) -> Range<i64> {
    1_000_000..1_000_000 + count
}

/// The bundled strategy with this id.
pub fn builtin(id: &str) -> MineopolyTable {
    BUILTINS.iter().find(|builtin| builtin.id == id).expect("a bundled strategy").table
}

/// A player in this process, with the default budget.
pub fn player(table: MineopolyTable) -> Local<'static> {
    Local::plain(&Mineopoly, "player", Box::leak(Box::new(table)))
}

/// Plays one game, in which neither strategy may fail.
pub fn play(tables: [MineopolyTable; 2], size: i32, seed: i64) -> Record {
    let start = Mineopoly::start(Seed(seed), size).expect("a valid size");
    let [mut red, mut blue] = tables.map(player);
    let record = referee::play(&start, [&mut red, &mut blue], false).expect("a local game");
    assert_eq!(record.outcome.fault, None, "size {size}, seed {seed}");
    record
}

/// How one strategy fared against another.
#[derive(Debug, Default)]
pub struct Series {
    pub games: u32,
    pub wins: u32,
    /// The games in which it reached the target score.
    pub reached: u32,
    /// The games in which its opponent scored nothing.
    pub shutouts: u32,
    turns: u32,
}

impl Series {
    /// Plays one game for each seed, as red on the even ones and as blue on the odd ones.
    pub fn play(own: MineopolyTable, other: MineopolyTable, size: i32, seeds: Range<i64>) -> Self {
        let mut series = Self::default();
        for seed in seeds {
            let seat = if seed % 2 == 0 { Seat::First } else { Seat::Second };
            let outcome = play(seat.arrange(own, other), size, seed).outcome;
            series.games += 1;
            series.wins += u32::from(outcome.winner == Some(seat));
            series.reached += u32::from(outcome.scores[seat] >= rules::target_score(size));
            series.shutouts += u32::from(outcome.scores[seat.other()] == 0);
            series.turns += outcome.turns;
        }
        series
    }

    /// `count` as a percentage of the games.
    pub fn percent(&self, count: u32) -> f64 {
        100.0 * f64::from(count) / f64::from(self.games)
    }

    pub fn mean_turns(&self) -> f64 {
        f64::from(self.turns) / f64::from(self.games)
    }
}
