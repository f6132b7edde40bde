//! A grade as a student's page shows it.

use std::collections::{BTreeMap, BTreeSet};

use crate::arena::{Isolation, Rerun};
use crate::assessment::grade::{Grade, PartResult};
use crate::assessment::stored::Sheet;
use crate::entry::Source;
use crate::model::{EntryId, Forfeit, GameRef, Limits, Seed};
use crate::report::grade::GradeReport;
use crate::store::Roster;
use crate::support::decimal::Decimal;
use crate::support::files::FileError;
use crate::support::text::Label;

const SEEDS_SHOWN: usize = 200;

/// What the grades say of one student.
pub enum Grading {
    /// Why there is no score yet.
    Held(Label),
    Done(GradeCard),
}

pub struct GradeCard {
    pub score: Decimal,
    pub max_score: Decimal,
    pub passed: bool,
    pub verdict: String,
    /// That of each part's first game.
    pub seed: Seed,
    /// Whether staff gave the score, so that the parts need not add up to it.
    pub is_decided: bool,
    /// Whether it was earned by another version than the one that played in the run.
    pub is_of_other_version: bool,
    /// Whether it was earned although no version played in the run.
    pub is_without_run: bool,
    /// None if it could not play.
    pub parts: Vec<Part>,
}

/// One part of the test.
pub struct Part {
    pub title: String,
    /// In percent.
    pub rate_needed: Decimal,
    pub games: u32,
    pub successes: u32,
    pub unplayed: u32,
    pub faults: u32,
    pub first_fault: Option<(Seed, Forfeit)>,
    pub earned: bool,
    pub points: [Decimal; 2],
    /// The first of the failed seeds.
    pub seeds: Vec<Seed>,
    pub seeds_left_out: usize,
    /// The command that plays the first failure again, in the student's own project.
    pub command: Option<String>,
}

/// The cards of those on the sheet, by their ids.
pub fn cards(
    game: GameRef,
    sheet: &Sheet,
    roster: &Roster,
) -> Result<BTreeMap<EntryId, Grading>, FileError> {
    let graded: BTreeMap<_, _> = sheet.profiles().map(|one| (&one.entry, one)).collect();
    let card = |grade: Grade| {
        let Some(score) = grade.score() else {
            return (grade.entry, Grading::Held(grade.held.unwrap_or_default()));
        };
        let report = GradeReport { grade: &grade, seats: game.seats };
        let played = roster.find(&grade.entry).map(|index| &roster.entries[index].revision);
        let profile = graded.get(&grade.entry);
        let mut parts = Vec::new();
        if let Some(profile) = profile.filter(|_| grade.has_played()) {
            let own = profile.source.in_own_folder();
            let part = |result| part(game, &report, result, &own, sheet.limits);
            parts.extend(grade.parts.iter().map(part));
        }
        let card = GradeCard {
            score,
            is_decided: grade.decided.is_some(),
            max_score: grade.max_score(),
            passed: grade.passed(),
            verdict: report.verdict(),
            seed: grade.seed,
            is_of_other_version: played.is_some() && played != profile.map(|one| &one.revision),
            is_without_run: played.is_none() && profile.is_some(),
            parts,
        };
        (grade.entry, Grading::Done(card))
    };
    let cards: BTreeMap<_, _> = sheet.grades()?.into_iter().map(card).collect();
    for id in roster.ids().filter(|&id| !cards.contains_key(id) && !roster.staff.contains(id)) {
        log::warn!("{id} has no grade, so its feedback shows none");
    }
    let in_run: BTreeSet<_> = roster.ids().collect();
    for id in cards.keys().filter(|id| !in_run.contains(id)) {
        log::warn!("{id} has a grade but is not in the run, so it gets no feedback");
    }
    Ok(cards)
}

fn part(
    game: GameRef,
    report: &GradeReport,
    result: &PartResult,
    own: &Source,
    limits: Limits,
) -> Part {
    let PartResult { part, terms, played } = result;
    let first_fault = played.first_fault.as_ref().map(|first| (first.seed, first.fault.clone()));
    let first_failure = first_fault.as_ref().map(|(seed, _)| seed).or(played.failed_seeds.first());
    let command = first_failure.and_then(|&seed| {
        let start = part.start(game, seed).ok()?;
        let opponent = part.opponent_for_students(game);
        let sources = part.seat.arrange(own, &opponent);
        let rerun = Rerun { sources, revisions: None, limits, isolation: Isolation::Confined };
        Some(rerun.command(&start))
    });
    Part {
        title: part.name.to_string(),
        rate_needed: terms.rate,
        games: played.games,
        successes: played.successes,
        unplayed: played.unplayed,
        faults: played.faults,
        first_fault,
        earned: report.grade.earns(result),
        points: [report.grade.points(result), terms.points],
        seeds: played.failed_seeds.iter().take(SEEDS_SHOWN).copied().collect(),
        seeds_left_out: played.failed_seeds.len().saturating_sub(SEEDS_SHOWN),
        command,
    }
}
