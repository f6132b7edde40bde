//! The summary with which a match of several games ends.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::Serialize;

use super::{percent, table};
use crate::assessment::series::{Loss, Series, Totals};
use crate::model::{EntryId, GameRef, Limits, Seat, Seed, Tally};
use crate::stats::Estimate;
use crate::support::text::counted;

/// A finished match, from the first entry's side. It serializes as JSON and displays as text.
#[derive(Debug, Serialize)]
pub struct Summary {
    entries: [EntryId; 2],
    #[serde(flatten)]
    all: Subtotal,
    by_seat: [Option<Subtotal>; 2],
    by_size: BTreeMap<i32, Subtotal>,
    forfeits: [u32; 2],
    /// None where entries play inside the host, which does not measure them.
    cpu: Option<Cpu>,
    worst_losses: Vec<LossRow>,
    #[serde(skip)]
    seats: [&'static str; 2],
}

#[derive(Debug, Serialize)]
struct Subtotal {
    games: u32,
    distinct_games: u32,
    #[serde(flatten)]
    tally: Tally,
    win_rate: f64,
    win_rate_low: Option<f64>,
    win_rate_high: Option<f64>,
    mean_turns: f64,
    mean_margin: f64,
}

#[derive(Debug, Serialize)]
#[expect(clippy::struct_field_names, reason = "JSON names carry their unit")]
struct Cpu {
    limit_seconds: f64,
    mean_seconds: [f64; 2],
    most_seconds: [f64; 2],
}

#[derive(Debug, Serialize)]
struct LossRow {
    game: usize,
    seed: Seed,
    size: Option<i32>,
    seat: Seat,
    margin: i64,
    turns: u32,
    forfeit: bool,
    reproduce: String,
}

impl Summary {
    /// The summary of at least one game. `limits` are those that the entries were measured against.
    pub fn new(
        game: GameRef,
        entries: [EntryId; 2],
        series: &Series,
        limits: Option<Limits>,
        command: impl Fn(&Loss) -> String,
    ) -> Self {
        let games = f64::from(series.all.tally.games());
        let loss_row = |loss: &Loss| LossRow {
            game: loss.game,
            seed: loss.start.seed(),
            size: loss.start.size(),
            seat: loss.seat,
            margin: loss.margin,
            turns: loss.turns,
            forfeit: loss.forfeit,
            reproduce: command(loss),
        };
        Self {
            entries,
            all: Subtotal::of(series.all),
            by_seat: series
                .by_seat
                .map(|seat| (seat.tally.games() > 0).then(|| Subtotal::of(seat))),
            by_size: series
                .by_size
                .iter()
                .map(|(&size, &games)| (size, Subtotal::of(games)))
                .collect(),
            forfeits: series.forfeits,
            cpu: limits.map(|limits| Cpu {
                limit_seconds: limits.cpu().as_secs_f64(),
                mean_seconds: series.cpu.map(|cpu| (cpu.total as f64 / games).round() / 1e6),
                most_seconds: series.cpu.map(|cpu| cpu.most as f64 / 1e6),
            }),
            worst_losses: series.worst_losses.iter().map(loss_row).collect(),
            seats: game.seats,
        }
    }

    /// How many games were different, if most were repeats.
    pub fn few_distinct_games(&self) -> Option<u32> {
        self.all.win_rate_low.is_none().then_some(self.all.distinct_games)
    }

    fn swaps(&self) -> bool {
        self.by_seat.iter().all(Option::is_some)
    }

    fn write_table(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = vec![self.all.cells("all games".into())];
        if let [Some(first), Some(second)] = &self.by_seat {
            let seats = [first, second].into_iter().zip(self.seats);
            rows.extend(seats.map(|(row, seat)| row.cells(format!("as {seat}"))));
        }
        if self.by_size.len() > 1 {
            rows.extend(self.by_size.iter().map(|(size, row)| row.cells(format!("size {size}"))));
        }
        let titles = ["Won", "Drawn", "Lost", "Win rate", "95% interval", "Turns", "Margin"];
        write!(f, "{}", table([&*self.entries[0]].into_iter().chain(titles), rows, &[0]))
    }

    fn write_costs(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.cpu.is_some() || self.forfeits != [0; 2] {
            writeln!(f)?;
        }
        for (nth, entry) in self.entries.iter().enumerate() {
            if let Some(Cpu { limit_seconds, mean_seconds, most_seconds }) = &self.cpu {
                writeln!(
                    f,
                    "{entry} used {:.1} ms of CPU a game, and at most {:.1} ms: {} of the limit.",
                    1e3 * mean_seconds[nth],
                    1e3 * most_seconds[nth],
                    percent(Some(most_seconds[nth] / limit_seconds))
                )?;
            }
            if self.forfeits[nth] > 0 {
                writeln!(f, "{entry} forfeited {}.", counted(self.forfeits[nth], "game"))?;
            }
        }
        Ok(())
    }

    fn write_losses(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(worst) = self.worst_losses.first() else { return Ok(()) };
        let losses = if self.worst_losses.len() == 1 { "loss" } else { "losses" };
        writeln!(f, "\nThe worst {losses} of {}:", self.entries[0])?;
        for loss in &self.worst_losses {
            write!(f, "  seed {}", loss.seed)?;
            if let Some(size) = loss.size.filter(|_| self.by_size.len() > 1) {
                write!(f, ", size {size}")?;
            }
            if self.swaps() {
                write!(f, ", as {}", self.seats[loss.seat])?;
            }
            let by = if loss.forfeit { "forfeit".into() } else { (-loss.margin).to_string() };
            writeln!(f, ": by {by} after {}", counted(loss.turns, "turn"))?;
        }
        writeln!(f, "To watch the worst: {} --html game.html", worst.reproduce)
    }
}

impl Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = Seat::BOTH.map(|seat| {
            let entry = &self.entries[seat];
            if self.swaps() { entry.to_string() } else { format!("{entry} ({})", self.seats[seat]) }
        });
        let (games, Tally { wins, draws, losses }) = (self.all.games, self.all.tally);
        let games = counted(games, "game");
        writeln!(f, "\n{games}: {first} won {wins}, {second} won {losses}, {draws} drawn\n")?;
        self.write_table(f)?;
        self.write_costs(f)?;
        self.write_losses(f)
    }
}

impl Subtotal {
    fn of(Totals { tally, distinct, turns, margin }: Totals) -> Self {
        let games = tally.games();
        let rate = Estimate::rate(tally.wins, games).rounded();
        // A game that is played again is no new evidence.
        let interval = (distinct > games / 2).then_some(rate);
        let mean = |sum: f64| (1e2 * sum / f64::from(games)).round() / 1e2 + 0.0;
        Self {
            games,
            distinct_games: distinct,
            tally,
            win_rate: rate.value,
            win_rate_low: interval.map(|rate| rate.low),
            win_rate_high: interval.map(|rate| rate.high),
            mean_turns: mean(turns as f64),
            mean_margin: mean(margin as f64),
        }
    }

    fn cells(&self, title: String) -> Vec<String> {
        let Tally { wins, draws, losses } = self.tally;
        let interval = match (self.win_rate_low, self.win_rate_high) {
            (Some(low), high) => format!("{:.1} to {}", 100.0 * low, percent(high)),
            (None, _) => "-".into(),
        };
        vec![
            title,
            wins.to_string(),
            draws.to_string(),
            losses.to_string(),
            percent(Some(self.win_rate)),
            interval,
            format!("{:.1}", self.mean_turns),
            format!("{:+.1}", self.mean_margin),
        ]
    }
}
