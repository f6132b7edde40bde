//! A grade as text, JSON, CSV and Gradescope's results file.

use std::fmt::{self, Display};

use serde::Serialize;
use serde_json::{Value, json};

use super::{csv, percent, table};
use crate::arena::FaultReport;
use crate::assessment::grade::{Grade, PASS_MARK, TrialResult};
use crate::model::{Commit, EntryId, Seed};
use crate::support::text::{Label, counted};

const SEEDS_SHOWN: usize = 10;
const GRADESCOPE_POINTS: f64 = 100.0;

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
    passed: bool,
    seed: Seed,
    rejected: Option<&'a Label>,
    #[serde(flatten)]
    trials: Trials<'a>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Trials<'a> {
    Sizes(Vec<TrialJson<'a>>),
    Opponents(Vec<TrialJson<'a>>),
}

#[derive(Serialize)]
struct TrialJson<'a> {
    #[serde(flatten)]
    heading: Heading,
    games: u32,
    mean_turns: Option<f64>,
    rate: f64,
    rate_low: f64,
    rate_high: f64,
    faults: u32,
    unplayed: u32,
    passed: bool,
    failed_seeds: &'a [Seed],
    first_fault: Option<&'a FaultReport>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Heading {
    Size { size: i32, reached: u32 },
    Opponent { opponent: &'static str, side: &'static str, wins: u32 },
}

impl GradeReport<'_> {
    /// The header of a CSV file of grades like this one.
    pub fn csv_header(&self) -> Vec<String> {
        let columns = |result| {
            ["games", "successes", "rate_low", "rate_high", "mean_turns", "faults"]
                .map(|column| format!("{} {column}", self.title(result)).replace(' ', "_"))
        };
        let fixed = ["entry", "name", "passed", "score", "seed", "note"].map(String::from);
        fixed
            .into_iter()
            .chain(self.grade.trials.iter().flat_map(columns))
            .chain(["commit".into()])
            .collect()
    }

    /// This grade's row of that file.
    pub fn csv_row(&self) -> Vec<String> {
        let grade = self.grade;
        let fault = grade.trials.iter().find_map(|result| result.first_fault.as_ref());
        let note = grade
            .rejected
            .as_ref()
            .map(ToString::to_string)
            .or(fault.map(|first| first.fault.to_string()));

        let fixed = [
            csv::text(&grade.entry),
            csv::text(&grade.name),
            grade.passed().to_string(),
            self.score().to_string(),
            grade.seed.to_string(),
            csv::text(&note.unwrap_or_default()),
        ];
        let columns = |result: &TrialResult| {
            let (rate, turns) =
                (result.rate().rounded(), result.mean_turns().map(|turns| format!("{turns:.1}")));
            [
                result.games.to_string(),
                result.successes.to_string(),
                rate.low.to_string(),
                rate.high.to_string(),
                turns.unwrap_or_default(),
                result.faults.to_string(),
            ]
        };
        let commit = csv::commit(grade.commit.as_ref());
        fixed.into_iter().chain(grade.trials.iter().flat_map(columns)).chain([commit]).collect()
    }

    /// The row of an entry whose turn has not come, so that a file of an interrupted command says so.
    pub fn ungraded_csv_row(entry: &EntryId) -> Vec<String> {
        let note = "not graded yet: this file is not final";
        [&csv::text(entry), "", "", "", "", note].map(String::from).into()
    }

    /// Gradescope's `results.json`, with one test for each trial.
    pub fn gradescope(&self) -> Value {
        let test = |result: &TrialResult| {
            let points = self.points(result);
            json!({
                "name": self.title(result),
                "score": points,
                "max_score": self.points_per_trial(),
                "status": if points > 0.0 { "passed" } else { "failed" },
                "output": format!("{} of {} games\n{}", result.successes, result.games, self.failures(result)),
                "output_format": "text",
            })
        };
        json!({
            "score": self.score(),
            "output": self.headline(),
            "output_format": "text",
            "tests": self.grade.trials.iter().map(test).collect::<Vec<_>>(),
            "extra_data": { "format": "joust-grade", "version": 1, "entry": self.grade.entry, "seed": self.grade.seed },
        })
    }

    fn score(&self) -> f64 {
        self.grade.trials.iter().map(|result| self.points(result)).sum()
    }

    fn points_per_trial(&self) -> f64 {
        GRADESCOPE_POINTS / self.grade.trials.len() as f64
    }

    fn points(&self, result: &TrialResult) -> f64 {
        let earned = result.passed() && !self.grade.called_exit();
        if earned { self.points_per_trial() } else { 0.0 }
    }

    fn title(&self, TrialResult { trial, .. }: &TrialResult) -> String {
        trial.size.map_or_else(
            || format!("{} against {}", self.seats[trial.seat], trial.opponent),
            |size| format!("size {size}"),
        )
    }

    fn headline(&self) -> String {
        let Grade { entry, name, seed, trials, .. } = self.grade;
        let outcome = match &self.grade.rejected {
            Some(reason) => return format!("{entry} FAILED: {reason}"),
            None if self.grade.passed() => "PASSED".into(),
            None if self.grade.called_exit() => "FAILED: it called exit, which scores 0".into(),
            None if trials.iter().any(|result| result.faults > 0) => {
                "FAILED: it must play without a fault".into()
            }
            None => format!(
                "FAILED: it must reach the target in {PASS_MARK}% of the games on every size"
            ),
        };
        let version = self.grade.commit.as_ref().map(|commit| format!(" at {}", commit.short()));
        let version = version.unwrap_or_default();
        format!("{entry} (\"{name}\"){version}, seeds from {seed}: {outcome}")
    }

    /// The seeds to look at, and the first fault.
    fn failures(&self, result: &TrialResult) -> String {
        let mut lines = Vec::new();
        if !result.failed_seeds.is_empty() {
            let shown: Vec<_> =
                result.failed_seeds.iter().take(SEEDS_SHOWN).map(ToString::to_string).collect();
            let more = result.failed_seeds.len() - shown.len();
            let more = if more > 0 { format!(" and {more} more") } else { String::new() };
            let verb = if result.trial.target.is_some() { "failed" } else { "lost" };
            lines.push(format!(
                "{}, seeds {verb}: {}{more}\n",
                self.title(result),
                shown.join(" ")
            ));
        }
        lines.extend(result.first_fault.iter().map(|first| format!("    {first}\n")));
        if result.games > 0 && result.unplayed > 0 {
            lines.push(format!(
                "    {} not played, since so many ran out of time\n",
                counted(result.unplayed, "game")
            ));
        }
        lines.concat()
    }
}

impl Serialize for GradeReport<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Grade { entry, name, commit, seed, rejected, trials } = self.grade;
        let as_json = trials.iter().map(|result| {
            let (trial, rate) = (result.trial, result.rate().rounded());
            let by_opponent = Heading::Opponent {
                opponent: trial.opponent,
                side: self.seats[trial.seat],
                wins: result.successes,
            };
            TrialJson {
                heading: trial
                    .size
                    .map_or(by_opponent, |size| Heading::Size { size, reached: result.successes }),
                games: result.games,
                mean_turns: result.mean_turns().map(|turns| (turns * 1e3).round() / 1e3),
                rate: rate.value,
                rate_low: rate.low,
                rate_high: rate.high,
                faults: result.faults,
                unplayed: result.unplayed,
                passed: result.passed(),
                failed_seeds: &result.failed_seeds,
                first_fault: result.first_fault.as_ref(),
            }
        });
        let by_size = trials.iter().all(|result| result.trial.size.is_some());
        let trials = if by_size { Trials::Sizes } else { Trials::Opponents }(as_json.collect());
        GradeJson {
            entry,
            name,
            commit: commit.as_ref(),
            passed: self.grade.passed(),
            seed: *seed,
            rejected: rejected.as_ref(),
            trials,
        }
        .serialize(serializer)
    }
}

impl Display for GradeReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.headline())?;
        if self.grade.rejected.is_none() {
            let trials = &self.grade.trials;
            let success = if trials.iter().all(|result| result.trial.target.is_some()) {
                "Reached"
            } else {
                "Won"
            };
            let rows = trials.iter().map(|result| {
                let rate = result.rate();
                vec![
                    self.title(result),
                    format!("{} of {}", result.successes, result.games),
                    percent(Some(rate.value)),
                    format!("{} to {}", percent(Some(rate.low)), percent(Some(rate.high))),
                    result.mean_turns().map_or_else(|| "-".into(), |turns| format!("{turns:.1}")),
                    result.faults.to_string(),
                ]
            });
            write!(
                f,
                "{}",
                table(["", success, "Rate", "95% interval", "Mean turns", "Faults"], rows, &[0])
            )?;
            trials.iter().try_for_each(|result| f.write_str(&self.failures(result)))?;
        }
        writeln!(f)
    }
}
