//! A grade as text, JSON and Gradescope's results file.

use std::fmt::{self, Display};

use serde::Serialize;
use serde_json::{Value, json};

use super::{percent, table};
use crate::arena::FaultReport;
use crate::assessment::grade::{Grade, LateResult, PartResult};
use crate::assessment::part::Part;
use crate::entry::Lateness;
use crate::model::{Commit, EntryId, Seed};
use crate::support::decimal::Decimal;
use crate::support::text::{Label, counted};

const SEEDS_SHOWN: usize = 10;

/// A grade, with the names of its game's seats.
pub struct GradeReport<'a> {
    /// The grade.
    pub grade: &'a Grade,
    /// What each seat is called.
    pub seats: [&'static str; 2],
}

#[derive(Serialize)]
struct GradeJson<'a> {
    entry: &'a EntryId,
    name: &'a Label,
    commit: Option<&'a Commit>,
    passed: Option<bool>,
    score: Option<Decimal>,
    max_score: Decimal,
    seed: Seed,
    rejected: Option<&'a Label>,
    held: Option<&'a Label>,
    decided: bool,
    days_late: u32,
    late_penalty: Decimal,
    late_work: &'a [LateResult],
    #[serde(flatten)]
    parts: Parts<'a>,
}

/// The parts, under the name that their kind of test has.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Parts<'a> {
    Sizes(Vec<PartJson<'a>>),
    Opponents(Vec<PartJson<'a>>),
    #[serde(rename = "parts")]
    Own(Vec<PartJson<'a>>),
}

#[derive(Serialize)]
struct PartJson<'a> {
    name: &'a Label,
    opponent: &'a str,
    side: &'static str,
    size: Option<i32>,
    target: Option<i32>,
    #[serde(flatten)]
    successes: Successes,
    games: u32,
    mean_turns: Option<f64>,
    rate: f64,
    rate_low: f64,
    rate_high: f64,
    faults: u32,
    unplayed: u32,
    rate_needed: f64,
    passed: bool,
    score: Decimal,
    max_score: Decimal,
    failed_seeds: &'a [Seed],
    first_fault: Option<&'a FaultReport>,
    opponent_fault: Option<&'a FaultReport>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Successes {
    Reached(u32),
    Wins(u32),
}

impl GradeReport<'_> {
    /// Gradescope's `results.json`, with one test for each part.
    pub fn gradescope(&self) -> Value {
        let test = |result: &PartResult| {
            json!({
                "name": result.part.name,
                "score": self.grade.points(result),
                "max_score": result.terms.points,
                "status": if self.grade.earns(result) { "passed" } else { "failed" },
                "output": format!("{} of {} games, and {}% are needed\n{}", result.played.successes, result.played.games, result.terms.rate, failures(result)),
                "output_format": "text",
            })
        };
        json!({
            "score": self.grade.score(),
            "output": self.headline(),
            "output_format": "text",
            "tests": self.grade.parts.iter().map(test).collect::<Vec<_>>(),
            "extra_data": { "format": "joust-grade", "version": 1, "entry": self.grade.entry, "seed": self.grade.seed },
        })
    }

    /// One line with the entry, its commit, the seed and the verdict.
    pub fn headline(&self) -> String {
        let Grade { entry, name, seed, .. } = self.grade;
        let outcome = self.verdict();
        if !self.grade.has_played() {
            return format!("{entry} {outcome}");
        }
        let version = self.grade.commit.as_ref().map(|commit| format!(" at {}", commit.short()));
        let version = version.unwrap_or_default();
        let late = self.grade.lateness.map(|Lateness { days, percent }| {
            let (days, penalty) = (counted(days, "day"), self.grade.penalty());
            format!("; {days} late, which costs {percent}%, or {penalty} of its points")
        });
        let late = late.unwrap_or_default();
        format!("{entry} (\"{name}\"){version}, seeds from {seed}: {outcome}{late}")
    }

    /// "PASSED", "DECIDED", or "FAILED" or "HELD" with the reason.
    pub fn verdict(&self) -> String {
        if let Some(reason) = &self.grade.held {
            return format!("HELD: {reason}");
        }
        if let Some(score) = self.grade.decided {
            return format!("DECIDED: the staff give it {score} of {}", self.grade.max_score());
        }
        let parts = &self.grade.parts;
        let Some(failed) = parts.iter().find(|result| !result.passed()) else {
            return "PASSED".into();
        };
        let rate = failed.terms.rate;
        let is_uniform = parts.iter().all(|result| result.terms.rate == rate);
        let name = &failed.part.name;
        let place = match failed.part {
            _ if self.grade.is_of_own_test => format!("in the part \"{name}\""),
            Part { target: Some(_), size: Some(_), .. } if is_uniform => "on every size".into(),
            _ if name.starts_with(self.seats[failed.part.seat]) => format!("as {name}"),
            _ => format!("on {name}"),
        };
        let reason = match (&self.grade.rejected, failed.part.target) {
            (Some(reason), _) => reason.to_string(),
            _ if self.grade.called_exit() => "it called exit, which scores 0".into(),
            _ if parts.iter().any(|result| result.played.faults > 0) => {
                "it must play without a fault".into()
            }
            (_, Some(_)) => format!("it must reach the target in {rate}% of the games {place}"),
            (_, None) => format!("it must win {rate}% of the games {place}"),
        };
        format!("FAILED: {reason}")
    }
}

/// The seeds to look at, and the first fault.
fn failures(PartResult { part, played, .. }: &PartResult) -> String {
    let mut lines = Vec::new();
    if !played.failed_seeds.is_empty() {
        let shown = played.failed_seeds.iter().take(SEEDS_SHOWN).map(ToString::to_string);
        let shown = shown.collect::<Vec<_>>().join(" ");
        let more = played.failed_seeds.len().saturating_sub(SEEDS_SHOWN);
        let more = if more > 0 { format!(" and {more} more") } else { String::new() };
        let verb = if part.target.is_some() { "failed" } else { "lost" };
        lines.push(format!("{}, seeds {verb}: {shown}{more}\n", part.name));
    }
    lines.extend(played.first_fault.iter().map(|first| format!("    {first}\n")));
    if played.unplayed > 0 {
        let games = counted(played.unplayed, "game");
        lines.push(format!("    {games} not played, since so many ran out of time\n"));
    }
    lines.concat()
}

impl Serialize for GradeReport<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Grade {
            entry,
            name,
            commit,
            seed,
            rejected,
            held,
            decided,
            parts,
            is_of_own_test,
            lateness,
            late_work,
        } = self.grade;
        let as_json = parts.iter().map(|result| {
            let PartResult { part, terms, played } = result;
            let rate = played.rate().rounded();
            let successes =
                if part.target.is_some() { Successes::Reached } else { Successes::Wins };
            PartJson {
                name: &part.name,
                opponent: &part.opponent,
                side: self.seats[part.seat],
                size: part.size,
                target: part.target,
                successes: successes(played.successes),
                games: played.games,
                mean_turns: played.mean_turns().map(|turns| (turns * 1e3).round() / 1e3),
                rate: rate.value,
                rate_low: rate.low,
                rate_high: rate.high,
                faults: played.faults,
                unplayed: played.unplayed,
                rate_needed: (f64::from(terms.rate) * 100.0).round() / 1e4,
                passed: result.passed(),
                score: self.grade.points(result),
                max_score: terms.points,
                failed_seeds: &played.failed_seeds,
                first_fault: played.first_fault.as_ref(),
                opponent_fault: played.opponent_fault.as_ref(),
            }
        });
        let kind = match is_of_own_test {
            true => Parts::Own,
            false if parts.iter().all(|result| result.part.size.is_some()) => Parts::Sizes,
            false => Parts::Opponents,
        };
        GradeJson {
            entry,
            name,
            commit: commit.as_ref(),
            passed: held.is_none().then(|| self.grade.passed()),
            score: self.grade.score(),
            max_score: self.grade.max_score(),
            seed: *seed,
            rejected: rejected.as_ref(),
            held: held.as_ref(),
            decided: decided.is_some(),
            days_late: lateness.unwrap_or_default().days,
            late_penalty: self.grade.penalty(),
            late_work,
            parts: kind(as_json.collect()),
        }
        .serialize(serializer)
    }
}

impl Display for GradeReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.headline())?;
        if self.grade.has_played() {
            let parts = &self.grade.parts;
            let success = match parts.iter().filter(|result| result.part.target.is_some()).count() {
                0 => "Won",
                targets if targets == parts.len() => "Reached",
                _ => "Succeeded",
            };
            let rows = parts.iter().map(|result| {
                let (played, rate) = (&result.played, result.played.rate());
                vec![
                    result.part.name.to_string(),
                    format!("{} of {}", played.successes, played.games),
                    percent(Some(rate.value)),
                    format!("{}%", result.terms.rate),
                    format!("{} to {}", percent(Some(rate.low)), percent(Some(rate.high))),
                    played.mean_turns().map_or_else(|| "-".into(), |turns| format!("{turns:.1}")),
                    played.faults.to_string(),
                    format!("{} of {}", self.grade.points(result), result.terms.points),
                ]
            });
            let header =
                ["", success, "Rate", "Needed", "95% interval", "Mean turns", "Faults", "Points"];
            f.write_str(&table(header, rows, &[0]))?;
            let most = self.grade.max_score();
            if let Some(score) = self.grade.score().filter(|&score| score != most) {
                writeln!(f, "Score: {score} of {most}")?;
            }
            if parts.iter().any(|result| result.terms.rate == Decimal::default()) {
                writeln!(f, "Where 0% is needed, the points are for playing without a fault.")?;
            }
            parts.iter().try_for_each(|result| f.write_str(&failures(result)))?;
        }
        writeln!(f)
    }
}
