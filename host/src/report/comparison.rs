//! The answer to "did my change help?"

use std::cmp::Ordering;
use std::fmt::{self, Display};

use serde::Serialize;

use super::{percent, table};
use crate::assessment::compare::{Comparison, Finding, Question};
use crate::model::{EntryId, GameRef, Tally};
use crate::support::text::counted;

/// A finished comparison. It serializes as the command's JSON and displays as its text.
#[derive(Debug, Serialize)]
pub struct ComparisonReport {
    new: EntryId,
    old: EntryId,
    verdict: Finding,
    /// Whether the most pairs were played before the test could tell.
    capped: bool,
    elo: f64,
    elo_low: f64,
    elo_high: f64,
    pairs: u32,
    games: u32,
    #[serde(flatten)]
    comparison: Comparison,
    #[serde(flatten)]
    question: Question,
    #[serde(skip)]
    seats: [&'static str; 2],
}

impl ComparisonReport {
    /// The report on the entries with these ids.
    pub fn new(
        game: GameRef,
        [new, old]: [EntryId; 2],
        question: Question,
        comparison: Comparison,
    ) -> Self {
        let lead = comparison.pentanomial.lead().rounded();
        Self {
            new,
            old,
            verdict: comparison.finding.unwrap_or(Finding::NoDifference),
            capped: comparison.finding.is_none(),
            elo: lead.value,
            elo_low: lead.low,
            elo_high: lead.high,
            pairs: comparison.pentanomial.pairs(),
            games: comparison.tally.games(),
            comparison,
            question,
            seats: game.seats,
        }
    }
}

impl Display for ComparisonReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { new, old, comparison, question, .. } = self;
        match self.verdict {
            Finding::Stronger => writeln!(f, "{new} is stronger than {old}.")?,
            Finding::Weaker => writeln!(f, "{new} is weaker than {old}.")?,
            Finding::NoDifference if self.capped => {
                let Tally { wins, losses, .. } = comparison.tally;
                let lean = match wins.cmp(&losses) {
                    Ordering::Greater => format!("it leans to {new}, by {wins} to {losses}"),
                    Ordering::Less => format!("it leans to {old}, by {losses} to {wins}"),
                    Ordering::Equal => "it leans neither way".into(),
                };
                writeln!(
                    f,
                    "{new} against {old} is undecided: {lean}. Raise --max-pairs to go on."
                )?;
            }
            Finding::NoDifference => {
                writeln!(
                    f,
                    "No difference found between {new} and {old}: any is likely under {} Elo.",
                    question.margin
                )?;
            }
        }
        let [elo, low, high] =
            [self.elo, self.elo_low, self.elo_high].map(|elo| elo.round() as i64);
        let pairs = counted(self.pairs, "pair");
        writeln!(
            f,
            "{elo:+} Elo (95% interval {low:+} to {high:+}) over {pairs} of games, seed {}.\n",
            question.seed
        )?;

        let by_seat = self.seats.iter().map(|seat| format!("as {seat}")).zip(&comparison.by_seat);
        let by_size =
            comparison.by_size.iter().map(|(size, tally)| (format!("size {size}"), tally));
        let rows = [("all games".into(), &comparison.tally)]
            .into_iter()
            .chain(by_seat)
            .chain(by_size)
            .map(|(title, tally)| {
                let counts = [tally.wins, tally.draws, tally.losses].map(|count| count.to_string());
                [title].into_iter().chain(counts).chain([percent(tally.share())]).collect()
            });
        write!(f, "{}", table([&**new, "Won", "Drawn", "Lost", "Points"], rows, &[0]))?;
        for ((entry, forfeits), first) in
            [new, old].iter().zip(comparison.forfeits).zip(&comparison.first_faults)
        {
            if let Some(first) = first {
                writeln!(
                    f,
                    "\n{entry} forfeited {}. The first:\n    {first}",
                    counted(forfeits, "game")
                )?;
            }
        }
        Ok(())
    }
}
