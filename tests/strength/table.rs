//! Measures the figures in `docs/reference/strength.md`: `cargo bench --bench strength [-- GAME]`.

mod hauler;
mod series;
mod sparring;

use std::time::Duration;

use joust::games::musketeers::Musketeers;
use joust::model::{Seat, Seed};
use joust::referee;
use joust::worker::Local;
use joust_plugin_api::abi::mineopoly::MineopolyTable;
use joust_plugin_api::abi::musketeers::MusketeersTable;
use joust_plugin_api::musketeers::Position;
use joust_strategies::{mineopoly, musketeers};
use nix::time::ClockId;

use self::hauler::HAULERS;
use self::series::{SIZES, Series, builtin, held_out};
use self::sparring::PARTNERS;

fn main() {
    println!("| Player | Against | Games | Measure | Result |");
    println!("| --- | --- | --: | --- | --- |");
    let only = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    assert!(
        matches!(only.as_deref(), None | Some("mineopoly" | "musketeers")),
        "the games are mineopoly and musketeers"
    );
    if only.as_deref() != Some("musketeers") {
        println!("| **Mine-opoly** | | | | **size 14 / 20 / 26 / 32** |");
        mineopoly_rows();
    }
    if only.as_deref() != Some("mineopoly") {
        println!("| **Three Musketeers** | | | | **as musketeers / as guards** |");
        musketeers_rows();
    }
}

fn mineopoly_rows() {
    let random = ("`random`", builtin("random"));
    for strategy in mineopoly::BUILTINS {
        let pairing = Pairing::play((&format!("`{}`", strategy.id), strategy.table), random, 1000);
        pairing.print("target reached, %", |series| series.percent(series.reached));
        pairing.print("mean turns", Series::mean_turns);
        if strategy.id == "champion" {
            pairing.print_cpu();
        }
    }
    for (name, hauler) in HAULERS {
        Pairing::play((&format!("`champion`, autominer {name}"), hauler), random, 200)
            .print("mean turns", Series::mean_turns);
    }
    let [sprinter, ..] = PARTNERS;
    Pairing::play(sprinter, random, 1000).print("mean turns", Series::mean_turns);

    let [miner, blocker] = [("`miner`", builtin("miner")), ("`blocker`", builtin("blocker"))];
    Pairing::play(blocker, miner, 1000)
        .print("opponent held to 0, %", |series| series.percent(series.shutouts));
    for opponent in [miner, blocker].into_iter().chain(PARTNERS) {
        // The closest duel needs more games to tell which side of 95% it is on.
        let games = if opponent.0 == "undercutter" { 2000 } else { 400 };
        let pairing = Pairing::play(("`champion`", builtin("champion")), opponent, games);
        pairing.print("won, %", |series| series.percent(series.wins));
        if opponent.0 == miner.0 {
            pairing.print_cpu();
        }
    }
}

/// A series between two strategies on each size, with the CPU time that it took.
struct Pairing {
    heading: String,
    by_size: [(Series, Duration); 4],
}

impl Pairing {
    fn play(own: (&str, MineopolyTable), other: (&str, MineopolyTable), games: i64) -> Self {
        let by_size = SIZES.map(|size| {
            let before = cpu_time();
            let series = Series::play(own.1, other.1, size, held_out(games));
            (series, cpu_time().saturating_sub(before))
        });
        Self { heading: format!("{} | {} | {games}", own.0, other.0), by_size }
    }

    fn print(&self, measure: &str, figure: impl Fn(&Series) -> f64) {
        print_row(&self.heading, measure, self.by_size.iter().map(|(series, _)| figure(series)));
    }

    fn print_cpu(&self) {
        let per_game = |(series, cpu): &(Series, Duration)| (*cpu / series.games).as_secs_f64();
        let figures = self.by_size.iter().map(|timed| 1000.0 * per_game(timed));
        print_row(&self.heading, "CPU a game, ms", figures);
    }
}

fn musketeers_rows() {
    for agent in musketeers::BUILTINS {
        let games = if agent.id == "perfect" { 200 } else { 10_000 };
        for other in musketeers::BUILTINS.iter().filter(|other| other.id != "perfect") {
            let won = Seat::BOTH.map(|seat| {
                let wins = |&seed: &i64| agent_wins(agent.table, other.table, seat, seed);
                100.0 * held_out(games).filter(wins).count() as f64 / games as f64
            });
            print_row(&format!("`{}` | `{}` | {games}", agent.id, other.id), "won, %", won);
        }
    }
}

fn agent_wins(own: MusketeersTable, other: MusketeersTable, seat: Seat, seed: i64) -> bool {
    let [mut first, mut second] = seat
        .arrange(own, other)
        .map(|table| Local::plain(&Musketeers, "agent", Box::leak(Box::new(table))));
    let start = Musketeers::start(Seed(seed), Position::START);
    let record = referee::play(&start, [&mut first, &mut second], false).expect("a local game");
    assert_eq!(record.outcome.fault, None, "seed {seed}");
    record.outcome.winner == Some(seat)
}

fn print_row(heading: &str, measure: &str, figures: impl IntoIterator<Item = f64>) {
    let figures: Vec<_> = figures.into_iter().map(|figure| format!("{figure:.1}")).collect();
    println!("| {heading} | {measure} | {} |", figures.join(" / "));
}

fn cpu_time() -> Duration {
    ClockId::CLOCK_THREAD_CPUTIME_ID.now().expect("a thread has a CPU clock").into()
}
